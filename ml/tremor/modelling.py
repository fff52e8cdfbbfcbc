"""The tremor paper's comparison of predictors, on one recording."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
from statsmodels.stats.diagnostic import acorr_ljungbox
from threadpoolctl import threadpool_limits

from ml.errors import UnsuitableRecordingError
from ml.kinematics.motion import Floats
from ml.progress import Progress, ignore_progress
from ml.tremor.arma import fit_ar, fit_arma
from ml.tremor.generalising import by_axis
from ml.tremor.multivariate import fit_var
from ml.tremor.preparation import Prepared
from ml.tremor.responses import bode
from ml.tremor.results import DEFAULT_ORDER, MAX_ORDER, RATE, Axes, Family, Modelling, Score, TremorModel, check_order
from ml.tremor.scoring import HeldOut, axis_errors, hold_out, split_halves, training_pieces
from ml.tremor.wavelets import fit_wavelet_network

FAMILIES: tuple[Family, ...] = get_args(Family)
WHITENESS_LAGS = 20
_WEIGHTS_PER_ORDER: dict[Family, int] = {"ar": 1, "arma": 2, "var": 3, "wavelet": 1}  # for one axis
ROWS_PER_WEIGHT = 2  # at the least


def model_tremor(
    prepared: Prepared,
    second: Prepared | None = None,
    *,
    order: int = DEFAULT_ORDER,
    sweep: bool = True,
    progress: Progress = ignore_progress,
) -> Modelling:
    """Fits to `prepared` and scores on `second`. Without one, fits to the first half and scores on the second."""
    check_order(order)
    pieces, held_out = split_halves(prepared) if second is None else (training_pieces(prepared), hold_out(second))
    if problem := _too_few(pieces, "arma", order):
        raise UnsuitableRecordingError(f"{problem} Choose a lower one.")
    swept: dict[Family, list[Score]] = {family: [] for family in FAMILIES if sweep}
    with threadpool_limits(1):  # these matrices are so small that more threads only wait for each other
        x, y, z = (fit_arma(axis, order) for axis in by_axis(pieces))
        scores = {family: score_family(pieces, held_out, family, order) for family in FAMILIES}
        for each in range(1, MAX_ORDER + 1):
            for family, found in swept.items():
                found.append(score_family(pieces, held_out, family, each))
            progress(each / MAX_ORDER)
    model = TremorModel(x, y, z)
    return Modelling(
        scored_on="second half" if second is None else "second recording",
        fitted_seconds=sum(map(len, pieces)) / RATE,
        scored_seconds=held_out.seconds,
        last_value_rmse=held_out.last_value_rmse,
        scores=scores,
        sweep=swept,
        model=model,
        bode=bode(model),
        whiteness=Axes(*map(_whiteness, held_out.errors(axis_errors(model.axes)).T)),
    )


def score_family(pieces: Sequence[Floats], held_out: HeldOut, family: Family, order: int) -> Score:
    if problem := _too_few(pieces, family, order):
        return Score(order, None, None, problem=problem)
    if family == "var":
        var = fit_var(pieces, order)
        return held_out.score(order, var.errors, repaired=var.repaired)
    if family == "wavelet":
        networks = [fit_wavelet_network(axis, order) for axis in by_axis(pieces)]
        return held_out.score(
            order,
            lambda piece: np.column_stack([one.errors(axis) for one, axis in zip(networks, piece.T, strict=True)]),
            repaired=any(network.linear.repaired for network in networks),
        )
    fit = fit_ar if family == "ar" else fit_arma
    return held_out.score_axes([fit(axis, order) for axis in by_axis(pieces)])


def _too_few(pieces: Sequence[Floats], family: Family, order: int) -> str | None:
    rows = sum(len(piece) - order for piece in pieces)
    return (
        "The recording is too short for this order."
        if rows < ROWS_PER_WEIGHT * _WEIGHTS_PER_ORDER[family] * order
        else None
    )


def _whiteness(errors: Floats) -> float:
    """No degrees of freedom are lost, since these errors were not fitted."""
    return float(acorr_ljungbox(errors, lags=[WHITENESS_LAGS])["lb_pvalue"].iloc[0]) if errors.any() else 1.0
