"""The predictors, against known coefficients and against statsmodels."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import freqz, lfilter
from statsmodels.tsa.api import ARIMA, VAR, ArmaProcess, AutoReg
from statsmodels.tsa.vector_ar.var_model import is_stable as var_is_stable

from ml.errors import BadInputError, UnsuitableRecordingError
from ml.kinematics.motion import Hand, Motion
from ml.simulation.steadiness import simulate_hold
from ml.tremor.arma import fit_ar, fit_arma, prediction_errors
from ml.tremor.generalising import average_models, fit_model, generalise, score_model
from ml.tremor.modelling import model_tremor
from ml.tremor.multivariate import fit_var
from ml.tremor.preparation import Piece, Prepared, prepare
from ml.tremor.resampling import resample_motion
from ml.tremor.responses import bode
from ml.tremor.results import Arma, TremorModel
from ml.tremor.stability import is_stable, stabilise
from ml.tremor.streaming import TremorPredictor
from ml.tremor.synthesis import generate_tremor

KNOWN = Arma(ar=[0.28, -0.81], ma=[0.5, 0.3], noise=5e-6)  # a resonance at 9 Hz
MODEL = TremorModel(KNOWN, KNOWN, KNOWN)
PROCESS = ArmaProcess.from_coeffs(KNOWN.ar, KNOWN.ma)


def sample(count, seed=0, axes=()):
    normal = np.random.default_rng(seed).standard_normal
    return PROCESS.generate_sample((count, *axes), scale=KNOWN.noise, distrvs=normal, burnin=200)


def recording(*signals):
    return Prepared([Piece(1000.0 * index, signal) for index, signal in enumerate(signals)], drift=0)


def hold(seed, **options):
    time, position = simulate_hold(seed=seed, amplitude=20e-6, **options)
    return prepare(resample_motion(Motion({"single": Hand(time, position)}, time[-1])).hands["single"]), position


def test_known_coefficients_are_recovered_from_one_piece_or_many():
    signal = sample(20_000)
    for pieces in ([signal], np.split(signal, 50)[::-1]):
        found = fit_arma(pieces, 2)
        assert found.ar + found.ma == pytest.approx(KNOWN.ar + KNOWN.ma, abs=0.02)
        assert found.noise == pytest.approx(KNOWN.noise, rel=0.02)
        assert not found.repaired


def test_the_fits_agree_with_statsmodels():
    signals = sample(2000, axes=[3])
    signals[1:, 1] += 0.5 * signals[:-1, 0]
    signal = signals[:, 0].copy()
    assert fit_ar([signal], 5).ar == pytest.approx(AutoReg(signal, 5, trend="n").fit().params, abs=1e-6)
    assert fit_var([signals], 3).lags.swapaxes(1, 2) == pytest.approx(VAR(signals).fit(3, trend="n").coefs, abs=1e-6)
    theirs = ARIMA(signal * 1e6, order=(2, 0, 2), trend="n").fit()
    ours = fit_arma([signal], 2)
    assert ours.ar + ours.ma == pytest.approx(theirs.params[:4], abs=0.01)
    exact = Arma(list(theirs.arparams), list(theirs.maparams), 1)
    assert prediction_errors(exact, signal)[-1000:] * 1e6 == pytest.approx(theirs.resid[-1000:], abs=1e-4)


@given(st.lists(st.floats(-2, 2), min_size=1, max_size=40))
def test_any_polynomial_is_judged_by_its_roots_and_can_be_repaired(coefficients):
    coefficients = np.array(coefficients)
    radius = np.abs(np.roots([1, *coefficients])).max()
    if abs(radius - 1) > 1e-3:
        assert is_stable(coefficients) == (radius < 1)
    repaired, changed = stabilise(coefficients)
    assert changed != is_stable(coefficients)
    assert np.abs(np.roots([1, *repaired])).max() < 1 + 1e-6


def test_an_explosive_or_overdifferenced_signal_never_gives_a_bad_model_unmarked():
    noise = np.random.default_rng(0).standard_normal((400, 3))
    explosive = lfilter([1], [1, -1.02], noise, axis=0)
    for fit in (fit_ar, fit_arma):
        found = fit([explosive[:, 0].copy()], 2)
        assert found.repaired
        assert ArmaProcess(found.denominator, found.numerator).isstationary
    var = fit_var([explosive], 2)
    assert var.repaired
    assert var_is_stable(var.lags.swapaxes(1, 2))
    found = fit_arma([np.diff(noise[:, 0], 2)], 2)
    assert ArmaProcess(found.denominator, found.numerator).isinvertible


def test_an_unstable_average_of_stable_models_is_repaired_and_says_so():
    first, second = (Arma(list(-np.poly([root] * 3)[1:]), [0.0] * 3, 1e-6) for root in (0.9, -0.9))
    assert not is_stable(-np.mean([first.ar, second.ar], axis=0))
    average = average_models([TremorModel(one, one, one) for one in (first, second)]).x
    assert average.repaired
    assert ArmaProcess(average.denominator).isstationary
    assert average_models([MODEL, MODEL]).z.ar == pytest.approx(KNOWN.ar)
    with pytest.raises(BadInputError, match="one order"):
        average_models([MODEL, TremorModel(first, first, first)])


def test_the_error_of_the_right_model_is_its_noise_and_every_order_is_swept():
    found = model_tremor(recording(sample(4000, axes=[3])), order=2)
    variance, next_covariance = PROCESS.acovf(2)
    assert found.scores["arma"].rmse == pytest.approx(KNOWN.noise * np.sqrt(3), rel=0.03)
    assert found.last_value_rmse == pytest.approx(KNOWN.noise * np.sqrt(6 * (variance - next_covariance)), rel=0.08)
    assert (found.fitted_seconds, found.scored_seconds) == (50, 50)
    assert min(vars(found.whiteness).values()) > 0.01
    for family, scores in found.sweep.items():
        assert [score.order for score in scores] == list(range(1, 41))
        assert scores[1] == found.scores[family]
        assert scores[19].rmse == pytest.approx(found.scores["arma"].rmse, rel=0.04)


def test_the_scored_data_has_no_say_in_the_fit():
    first, other = sample(600, axes=[3]), np.random.default_rng(1).normal(0, 1e-5, (600, 3))
    halves = model_tremor(recording(np.concatenate([first, other])), sweep=False)
    second = model_tremor(recording(first), recording(other), sweep=False)
    assert halves.model == second.model == fit_model(recording(first))
    assert (halves.scored_on, second.scored_on) == ("second half", "second recording")
    assert second.scores["arma"] == score_model(second.model, recording(other))
    assert second.scores["arma"].improvement_pct < 10  # on its own data, it gains over 50%


@given(st.lists(st.integers(100, 500), min_size=4, max_size=6), st.integers(1, 12))
def test_no_prediction_reaches_across_a_dropout(sizes, order):
    """Each piece is a sine of its own phase, which is predicted exactly except at a seam."""
    pieces = [np.sin(np.arange(size)[:, None] * [1.4, 1.2, 1.6] + index) for index, size in enumerate(sizes)]
    found = model_tremor(recording(*pieces), order=order + 1, sweep=False)
    assert found.scores["ar"].improvement_pct > 99
    assert found.scores["arma"].improvement_pct > 99


def test_the_wavelet_network_learns_what_no_linear_model_can():
    signal = np.random.default_rng(0).normal(0, 0.3, (4000, 3))
    for now in range(1, len(signal)):
        signal[now] += 1.5 * np.cos(1.5 * signal[now - 1]) - 0.5
    scores = model_tremor(recording(signal * 1e-5), order=1, sweep=False).scores
    assert scores["wavelet"].rmse == pytest.approx(0.3e-5 * np.sqrt(3), rel=0.05)
    assert scores["ar"].rmse > 2 * scores["wavelet"].rmse


def test_a_short_recording_is_refused_or_loses_its_high_orders_and_a_silent_axis_is_harmless():
    with pytest.raises(UnsuitableRecordingError, match="needs 10 s"):
        model_tremor(recording(sample(399, axes=[3])))
    found = model_tremor(recording(sample(400, axes=[3]) * [1, 1, 0]))
    assert (found.sweep["var"][39].rmse, found.sweep["var"][39].problem) == (
        None,
        "The recording is too short for this order.",
    )
    assert [score.rmse for score in found.scores.values()] == pytest.approx([KNOWN.noise * np.sqrt(2)] * 4, rel=0.15)


def test_the_generalised_model_is_scored_with_each_person_left_out():
    people = {str(seed): [hold(seed)[0]] for seed in range(3)}
    general = generalise(people)
    others = average_models([fit_model(people[name][0]) for name in "12"])
    assert general.gains_pct["0"] == score_model(others, people["0"][0]).improvement_pct > 30
    assert generalise({"0": people["0"]}).gains_pct == {}


def test_the_bode_plot_is_the_filters_response():
    response = freqz(PROCESS.ma, PROCESS.ar, worN=[9.0], fs=40)[1][0]
    plot = bode(MODEL)[0]
    at_9_hz = round(9 / plot.gain_db.step)
    assert plot.gain_db.values[at_9_hz] == pytest.approx(20 * np.log10(abs(response)))
    assert plot.phase_degrees.values[at_9_hz] == pytest.approx(np.degrees(np.angle(response)))


def test_synthetic_tremor_has_the_models_variance_and_gives_the_model_back():
    tremor = generate_tremor(MODEL, 600, seed=1)
    assert tremor.std(axis=0) == pytest.approx(KNOWN.noise * np.sqrt(PROCESS.acovf(1)[0]), rel=0.03)
    assert fit_model(recording(tremor), 2).y.ar == pytest.approx(KNOWN.ar, abs=0.03)
    assert np.array_equal(generate_tremor(MODEL, 5, seed=1), tremor[:200])


def stream(model, rate, positions):
    """The predictions and the filtered positions."""
    predictor = TremorPredictor(model, rate)
    pushed = ((predictor.push(position), predictor.filtered) for position in positions)
    return np.array([pair for pair in pushed if pair[0] is not None]).swapaxes(0, 1)


@pytest.mark.parametrize("rate", [40, 60, 250, 1000])
def test_sample_by_sample_it_gains_as_much_as_on_a_whole_recording(rate):
    model = fit_model(hold(1, rate=rate)[0])
    prepared, positions = hold(2, rate=rate)
    predicted, filtered = stream(model, rate, positions)
    assert len(predicted) == 30 * 40
    gain = 100 * (1 - np.linalg.norm(filtered[41:] - predicted[40:-1]) / np.linalg.norm(np.diff(filtered[40:], axis=0)))
    assert gain == pytest.approx(score_model(model, prepared).improvement_pct, abs=2.5)


def test_the_stream_filters_aliases_with_little_delay_and_starts_again_after_a_dropout():
    time = np.arange(2500) / 250
    for hertz, gain in [(9, 1), (31, 0)]:
        _, filtered = stream(MODEL, 250, np.outer(np.sin(2 * np.pi * hertz * time), [1, 1, 1]))
        assert filtered[40:].std() * np.sqrt(2) == pytest.approx(gain, abs=0.01)
    _, ramp = stream(MODEL, 250, np.outer(time, [1, 1, 1]))
    assert (len(ramp) - 1) / 40 - ramp[-1, 0] == pytest.approx(TremorPredictor(MODEL, 250).delay, abs=0.001)
    assert TremorPredictor(MODEL, 250).delay < 0.05
    positions = hold(1)[1][:500]
    resumed = stream(MODEL, 250, [*positions + 0.01, [np.nan] * 3, *positions])
    assert np.array_equal(resumed[:, 80:], stream(MODEL, 250, positions))
