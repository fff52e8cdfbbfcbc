"""Tremor: prediction against statsmodels on real pointing recordings, and speed."""

import json
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from statsmodels.tsa.arima.model import ARIMA
from threadpoolctl import threadpool_limits

from benchmarks.figures import Figure, datasets, seconds_for
from ml.kinematics.layout import Layout
from ml.kinematics.motion import Floats, Hand, Motion
from ml.kinematics.reading import read_motion
from ml.simulation.steadiness import simulate_hold, write_hold
from ml.tremor.arma import fit_arma
from ml.tremor.generalising import average_models, by_axis, fit_model
from ml.tremor.modelling import FAMILIES, model_tremor, score_family
from ml.tremor.preparation import Prepared, prepare
from ml.tremor.resampling import resample_motion
from ml.tremor.results import DEFAULT_ORDER, MAX_ORDER, Score, TremorModel
from ml.tremor.scoring import HeldOut, split_halves
from ml.tremor.steadiness import measure_steadiness
from ml.tremor.streaming import TremorPredictor

LAYOUT = Layout(["skip", "x", "y", "z", "skip"], "mm", 250)
MICROMETRE = 1e-6  # statsmodels' optimiser fails on numbers as small as metres are here


def figures() -> Iterator[Figure]:
    motions = [read_motion(path, LAYOUT) for path in sorted(datasets().glob("tremor/*_pointing/*.txt"))]
    recordings = [_prepare(motion) for motion in motions]
    halves = [split_halves(recording) for recording in recordings]
    with threadpool_limits(1):
        yield from _against_statsmodels(halves)
        for family in FAMILIES:
            if family != "arma":
                scores = [score_family(*pair, family, DEFAULT_ORDER) for pair in halves]
                yield Figure(f"gain over the last value, {family}, order 6", _mean_gain(scores), "%")
        yield from _generalised(motions, recordings, halves)
    yield from _speed()


def _prepare(motion: Motion) -> Prepared:
    return prepare(resample_motion(motion).hands["single"])


def _mean_gain(scores: Sequence[Score]) -> float:
    return float(np.mean(np.array([score.improvement_pct for score in scores], dtype=float)))


def _against_statsmodels(halves: Sequence[tuple[list[Floats], HeldOut]]) -> Iterator[Figure]:
    fitted: list[Any] = []
    axes = [axis for first, _ in halves for axis in by_axis(first)]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs = seconds_for(lambda: fitted.extend(ARIMA(axis / MICROMETRE, order=(6, 0, 6)).fit() for [axis] in axes))
        their_scores = []
        for index, (_, held_out) in enumerate(halves):
            [piece] = held_out.pieces
            results = zip(fitted[3 * index : 3 * index + 3], piece.T / MICROMETRE, strict=True)
            errors = np.column_stack([result.apply(axis).resid for result, axis in results]) * MICROMETRE
            their_scores.append(held_out.score(DEFAULT_ORDER, lambda _, errors=errors: errors))  # type: ignore[misc]
    ours = seconds_for(lambda: [fit_arma(axis, DEFAULT_ORDER) for axis in axes])
    our_scores = [score_family(*pair, "arma", DEFAULT_ORDER) for pair in halves]
    converged = mean(bool(result.mle_retvals["converged"]) for result in fitted)
    yield Figure("gain over the last value, statsmodels ARIMA(6, 0, 6)", _mean_gain(their_scores), "%")
    yield Figure("gain over the last value, arma, order 6", _mean_gain(our_scores), "%", _mean_gain(their_scores))
    yield Figure("statsmodels' fits that converge", 100 * converged, "%")
    yield Figure("fitting an axis, statsmodels", 1000 * theirs / len(axes), "ms")
    yield Figure("fitting an axis", 1000 * ours / len(axes), "ms")
    yield Figure("fitting an axis, against statsmodels", theirs / ours, "times", 100)


def _generalised(
    motions: Sequence[Motion], recordings: Sequence[Prepared], halves: Sequence[tuple[list[Floats], HeldOut]]
) -> Iterator[Figure]:
    """Each subject has one pointing recording."""
    models = [fit_model(recording) for recording in recordings]
    averages = [average_models(models[:index] + models[index + 1 :]) for index in range(len(models))]
    scores = [held_out.score_axes(average.axes) for average, (_, held_out) in zip(averages, halves, strict=True)]
    yield Figure("gain of the generalised model, each subject left out", _mean_gain(scores), "%")
    yield Figure("generalised models that needed repair", sum(score.repaired for score in scores), "models")
    gains = [_streamed_gain(average, motion) for average, motion in zip(averages, motions, strict=True)]
    yield Figure("the same, sample by sample from 250 Hz, whole recordings", mean(gains), "%")
    yield Figure("delay of the filter at 250 Hz", 1000 * TremorPredictor(averages[0], 250).delay, "ms")


def _streamed_gain(model: TremorModel, motion: Motion) -> float:
    predictor = TremorPredictor(model, 250)
    pushed = ((predictor.push(position), predictor.filtered) for position in motion.hands["single"].position)
    predicted, filtered = np.array([pair for pair in pushed if pair[0] is not None]).swapaxes(0, 1)
    return float(100 * (1 - np.linalg.norm(filtered[1:] - predicted[:-1]) / np.linalg.norm(np.diff(filtered, axis=0))))


def _simulated(seconds: float) -> Motion:
    return Motion({"single": Hand(*simulate_hold(seed=1, amplitude=20e-6, seconds=seconds, rate=1000))}, seconds)


def _sweep_ar_and_arma(motion: Motion) -> list[Score]:
    halves = split_halves(_prepare(motion))
    with threadpool_limits(1):
        return [score_family(*halves, family, order) for family in FAMILIES[:2] for order in range(1, MAX_ORDER + 1)]


def _speed() -> Iterator[Figure]:
    minute = _simulated(60)
    yield Figure(
        "60 s at 1 kHz: AR and ARMA, orders 1 to 40", seconds_for(lambda: _sweep_ar_and_arma(minute)), "s", 3, True
    )
    yield Figure("60 s at 1 kHz: all four predictors", seconds_for(lambda: model_tremor(_prepare(minute))), "s")
    predictor = TremorPredictor(fit_model(_prepare(minute)), 1000)
    positions = minute.hands["single"].position
    pushing = seconds_for(lambda: [predictor.push(position) for position in positions])
    yield Figure("predicting sample by sample at 1 kHz", 1e6 * pushing / len(positions), "us a sample")
    with tempfile.TemporaryDirectory() as folder:
        write_hold(Path(folder, "hold.csv"), seed=1, amplitude=20e-6, seconds=60, rate=1000)
        command = [sys.executable, "-m", "maneuvra", "analyze", "tremor", f"{folder}/hold.csv", "--json"]
        whole = seconds_for(lambda: json.loads(subprocess.check_output([*command, "--sweep"])))
        yield Figure("60 s at 1 kHz: `analyze tremor --sweep`, with its start", whole, "s")
    hours = _simulated(4 * 3600)
    yield Figure(
        "4 hours at 1 kHz: to 40 Hz, and steadiness", seconds_for(lambda: measure_steadiness(_prepare(hours))), "s"
    )
