"""The generalised model: one ARMA model averaged over a group's recordings, which needs no calibration."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.progress import Progress, ignore_progress
from ml.tremor.arma import fit_arma
from ml.tremor.preparation import Prepared
from ml.tremor.results import DEFAULT_ORDER, Arma, Generalised, Score, TremorModel, check_order
from ml.tremor.scoring import hold_out, training_pieces
from ml.tremor.stability import stabilise


def generalise(
    people: Mapping[str, Sequence[Prepared]], order: int = DEFAULT_ORDER, progress: Progress = ignore_progress
) -> Generalised:
    """The average over each person's recordings, and its score with each person left out."""
    models: dict[str, list[TremorModel]] = {}
    for name, recordings in people.items():
        models[name] = [fit_model(recording, order) for recording in recordings]
        progress(len(models) / len(people))
    gains = {}
    for name, recordings in people.items():
        if others := [model for other, own in models.items() if other != name for model in own]:
            average = average_models(others)
            scores = [score_model(average, recording).improvement_pct for recording in recordings]
            if found := [score for score in scores if score is not None]:
                gains[name] = fmean(found)
    return Generalised(average_models([model for own in models.values() for model in own]), gains)


def fit_model(prepared: Prepared, order: int = DEFAULT_ORDER) -> TremorModel:
    """A model of a whole recording, to be averaged or to be scored on another."""
    check_order(order)
    x, y, z = (fit_arma(axis, order) for axis in by_axis(training_pieces(prepared)))
    return TremorModel(x, y, z)


def by_axis(pieces: Sequence[Floats]) -> list[list[Floats]]:
    return [[np.ascontiguousarray(piece[:, axis]) for piece in pieces] for axis in range(3)]


def average_models(models: Sequence[TremorModel]) -> TremorModel:
    """The mean of all axes' coefficients, so that it fits a sensor that is turned any way. Each axis keeps its noise.

    Above the second order, the mean of stable models need not be stable. It is then repaired, and says so.
    """
    measured = [axis for model in models for axis in model.axes if axis.noise > 0]
    if not measured:
        raise BadInputError("There is no recording to average.")
    if len({(len(axis.ar), len(axis.ma)) for axis in measured}) > 1:
        raise BadInputError("Only models of one order can be averaged.")
    negated, unstable = stabilise(-np.mean([axis.ar for axis in measured], axis=0))
    ma, non_invertible = stabilise(np.mean([axis.ma for axis in measured], axis=0))
    noises = np.mean([[axis.noise for axis in model.axes] for model in models], axis=0).tolist()
    x, y, z = (Arma((-negated).tolist(), ma.tolist(), noise, unstable or non_invertible) for noise in noises)
    return TremorModel(x, y, z)


def score_model(model: TremorModel, prepared: Prepared) -> Score:
    """`prepared` must be a recording that the model was not made from."""
    return hold_out(prepared).score_axes(model.axes)
