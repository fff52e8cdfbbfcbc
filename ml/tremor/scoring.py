"""Scores one-step predictions against the last value, on samples that were not fitted."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ml.errors import UnsuitableRecordingError
from ml.kinematics.motion import Floats
from ml.tremor.arma import prediction_errors
from ml.tremor.preparation import SHORTEST, Prepared
from ml.tremor.results import MAX_ORDER, RATE, Arma, Score

WARM_UP = MAX_ORDER  # samples at a piece's start that no predictor is scored on, so that all meet the same ones
FEWEST = 5 * RATE  # samples to fit to, and to score on
MOST = 120 * RATE  # more would only take longer

Errors = Callable[[Floats], Floats]
"""From a piece to its errors, (samples, 3). They end with the piece, and begin no later than WARM_UP."""


@dataclass(frozen=True)
class HeldOut:
    """Pieces to score on. Each is led in by samples that predictors may read, but are not scored on."""

    pieces: list[Floats]
    leads: list[int]

    def errors(self, of: Errors) -> Floats:
        pairs = zip(self.pieces, self.leads, strict=True)
        return np.concatenate([of(piece)[lead - len(piece) :] for piece, lead in pairs])

    @property
    def seconds(self) -> float:
        return (sum(map(len, self.pieces)) - sum(self.leads)) / RATE

    @cached_property
    def last_value_rmse(self) -> float:
        return _rms_length(self.errors(lambda piece: np.diff(piece, axis=0)))

    def score(self, order: int, of: Errors, *, repaired: bool = False) -> Score:
        if self.last_value_rmse == 0:
            return Score(order, None, None, problem="Nothing moves, so there is nothing to predict.")
        rmse = _rms_length(self.errors(of))
        return Score(order, rmse, 100 * (1 - rmse / self.last_value_rmse), repaired)

    def score_axes(self, axes: Sequence[Arma]) -> Score:
        return self.score(len(axes[0].ar), axis_errors(axes), repaired=any(axis.repaired for axis in axes))


def axis_errors(axes: Sequence[Arma]) -> Errors:
    return lambda piece: np.column_stack([prediction_errors(*pair) for pair in zip(axes, piece.T, strict=True)])


def hold_out(prepared: Prepared) -> HeldOut:
    """All of a recording that was not fitted, up to MOST samples."""
    pieces = _between(prepared.signals, 0, MOST)
    return HeldOut(pieces, [WARM_UP] * len(pieces))


def training_pieces(prepared: Prepared) -> list[Floats]:
    return _enough(_between(prepared.signals, 0, MOST), FEWEST)


def split_halves(prepared: Prepared) -> tuple[list[Floats], HeldOut]:
    """The first half to fit to and the second to score on, each up to MOST samples from the middle."""
    signals = _enough(prepared.signals, 2 * FEWEST)
    ends = np.cumsum([len(signal) for signal in signals])
    middle = int(ends[-1]) // 2
    first = _between(signals, middle - MOST, middle)
    # The piece that is cut in two keeps its past, as a predictor would that had been running.
    lead = min(middle - int(ends[ends <= middle].max(initial=0)), MOST)
    second = _between(signals, middle - lead, middle + MOST)
    return first, HeldOut(second, [max(lead, WARM_UP)] + [WARM_UP] * (len(second) - 1))


def _between(signals: Sequence[Floats], start: int, stop: int) -> list[Floats]:
    """The samples from `start` to `stop`, counted through all pieces, less scraps that are too short to use."""
    firsts = np.cumsum([0, *map(len, signals[:-1])]).tolist()
    cut = (signal[max(start - first, 0) : max(stop - first, 0)] for signal, first in zip(signals, firsts, strict=True))
    return [piece for piece in cut if len(piece) >= SHORTEST]


def _enough(signals: list[Floats], fewest: int) -> list[Floats]:
    if (count := sum(map(len, signals))) < fewest:
        raise UnsuitableRecordingError(
            f"Modelling tremor needs {fewest / RATE:g} s without ends and dropouts; this has {count / RATE:.1f} s."
        )
    return signals


def _rms_length(vectors: Floats) -> float:
    return math.sqrt(np.vdot(vectors, vectors) / len(vectors))
