"""From a recording to its amplitudes. A sine's RMS is its amplitude over the root of two."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import welch

from ml.errors import UnsuitableRecordingError
from ml.kinematics.cleaning import clean_motion
from ml.kinematics.layout import Layout
from ml.kinematics.motion import Hand
from ml.kinematics.reading import read_motion
from ml.kinematics.spans import Spans
from ml.simulation.steadiness import simulate_hold
from ml.tremor.preparation import prepare
from ml.tremor.resampling import resample_motion
from ml.tremor.steadiness import measure_steadiness

RMS = 20e-6 / np.sqrt(2)


def sine(time, hertz=9.0, amplitude=20e-6):
    """Along x, about a point far from the origin."""
    return np.outer(amplitude * np.sin(2 * np.pi * hertz * time + 0.3), [1, 0, 0]) + 0.05


def seconds(count, rate):
    return np.arange(round(count * rate)) / rate


def at_40_hz(time, position):
    return resample_motion(clean_motion(time, {"single": Hand(time, position)})).hands["single"]


def measure(time, position, **options):
    return measure_steadiness(prepare(at_40_hz(time, position)), **options)


@pytest.mark.parametrize("rate", [40, 44.1, 50, 60, 100, 119.88, 250, 1000])
def test_a_9_hz_sine_of_20_micrometres_is_recovered_from_any_rate(rate):
    time = seconds(30, rate)
    found = measure(time, sine(time) + np.outer(time, [1e-4, -5e-5, 0]))
    assert (found.peak_hz, found.moving) == (9.0, False)
    assert [found.rms, found.band_rms, found.axis_rms.x] == pytest.approx([RMS] * 3, rel=0.005)
    assert found.axis_rms.y == found.axis_rms.z == pytest.approx(0, abs=1e-9)
    assert found.band_over_time.values == pytest.approx([RMS] * len(found.band_over_time.values), rel=0.01)


@given(st.floats(6.8, 13.2), st.floats(48, 1200), st.floats(0, 0.2))
def test_any_tremor_in_the_band_keeps_its_size_under_uneven_steps(hertz, rate, jitter):
    time = seconds(12, rate)
    time[1:] += np.random.default_rng(0).uniform(-jitter, jitter, len(time) - 1) / rate
    found = measure(time, sine(time, hertz))
    assert found.band_rms == pytest.approx(RMS, rel=0.02)
    assert found.peak_hz == pytest.approx(hertz, abs=0.06)


@pytest.mark.parametrize("hertz", [31, 49, 50, 111])
def test_faster_vibration_is_not_folded_into_the_band(hertz):
    time = seconds(30, 1000)
    assert measure(time, sine(time, hertz)).band_rms < 0.005 * RMS


def test_the_paper_keeps_the_middle_45_of_60_seconds_and_a_chosen_range_is_kept_whole():
    time = seconds(60, 1000)
    hand = at_40_hz(time, sine(time, amplitude=np.where(time < 7, 200e-6, 20e-6)))
    whole = prepare(hand)
    assert (whole.pieces[0].start, whole.seconds) == (7.5, 45)
    assert measure_steadiness(whole).rms == pytest.approx(RMS, rel=0.005)
    early = prepare(hand, Spans.of([(1, 6)]), trim=False)
    assert (early.seconds, measure_steadiness(early).rms) == (5, pytest.approx(10 * RMS, rel=0.005))


def test_deliberate_movement_leaves_the_band_amplitude_and_no_overall_rms():
    time = seconds(30, 250)
    circle = 0.02 * np.column_stack([np.cos(4 * time), np.sin(4 * time), 0 * time])
    for path in (circle, np.outer(time, [0.002, 0, 0])):
        found = measure(time, sine(time) + path)
        assert (found.moving, found.rms, found.axis_rms, found.peak_hz) == (True, None, None, 9.0)
        assert found.band_rms == pytest.approx(RMS, rel=0.01)
    assert measure(time, sine(time) + circle, moving=False).rms == pytest.approx(0.02, rel=0.01)


def test_a_large_tremor_is_not_taken_for_deliberate_movement():
    time = seconds(30, 250)
    assert measure(time, sine(time, amplitude=0.002)).rms == pytest.approx(100 * RMS, rel=0.01)


@pytest.mark.parametrize("fault", ["zeros", "empty", "lost rows", "stuck"])
def test_a_dropout_splits_the_recording_and_changes_no_figure(fault):
    time, position = simulate_hold(seed=3, amplitude=20e-6, seconds=60)
    clean = measure(time, position)
    out = (time >= 30) & (time < 30.1 if fault == "lost rows" else time < 31)
    if fault == "lost rows":
        time, position = time[~out], position[~out]
    else:
        position[out] = {"zeros": 0, "empty": np.nan, "stuck": position[out][0]}[fault]
    prepared = prepare(at_40_hz(time, position))
    found = measure_steadiness(prepared)
    assert len(prepared.pieces) == 2
    assert [found.rms, found.band_rms] == pytest.approx([clean.rms, clean.band_rms], rel=0.03)
    curve = found.band_over_time
    assert curve.values[round((30.1 - curve.start) / curve.step)] is None


def test_a_sensor_that_is_set_to_a_new_origin_is_not_movement():
    time = seconds(40, 250)
    position = sine(time) + (time >= 20)[:, None] * 0.03
    assert measure(time, position).rms == pytest.approx(RMS, rel=0.01)


def test_a_slow_stream_gets_no_number_even_when_it_is_logged_faster():
    time = seconds(30, 30)
    logged = seconds(30, 200)
    for slow in [(time, sine(time)), (logged, sine(np.floor(logged * 30) / 30))]:
        with pytest.raises(UnsuitableRecordingError, match="too slow to measure tremor: it has 30 "):
            at_40_hz(*slow)


def test_too_little_or_no_signal_is_refused():
    time = seconds(30, 250)
    with pytest.raises(UnsuitableRecordingError, match="hardly ever changes"):
        at_40_hz(time, sine(time, amplitude=0))
    with pytest.raises(UnsuitableRecordingError, match="too short"):
        at_40_hz(time[:500], sine(time[:500]))
    with pytest.raises(UnsuitableRecordingError, match="too short"):
        prepare(at_40_hz(time, sine(time)), Spans.of([(29, 50)]))


def test_the_spectrum_is_welchs():
    prepared = prepare(at_40_hz(*simulate_hold(seed=1, amplitude=20e-6, seconds=60)))
    [signal] = prepared.signals
    _, density = welch(signal, 40, "blackman", 100, 80, 400, detrend="linear", axis=0)
    found = measure_steadiness(prepared).spectrum.values
    assert found[1:-1] == pytest.approx(np.sqrt(density.sum(axis=1))[1:-1], rel=1e-4)


def test_hours_are_drawn_in_few_points_that_keep_a_burst():
    time = seconds(3600, 40)
    found = measure(time, sine(time, amplitude=np.where(abs(time - 1000) < 2, 100e-6, 20e-6))).band_over_time
    assert len(found.values) <= 2000
    assert max(found.values) == pytest.approx(5 * RMS, rel=0.01)
    assert found.start + np.argmax(found.values) * found.step == pytest.approx(1000, abs=2)


def test_real_pointing_is_a_hold_and_real_tracing_is_movement(datasets):
    files = list(datasets.glob("tremor/*/*.txt"))
    assert len(files) == 18
    for path in files:
        motion = resample_motion(read_motion(path, Layout(["skip", "x", "y", "z", "skip"], "mm", 250)))
        found = measure_steadiness(prepare(motion.hands["single"]))
        assert found.moving == ("tracing" in path.name)
        assert 5e-6 < found.band_rms < 50e-6  # the zeros at each file's end are 10 mm away
