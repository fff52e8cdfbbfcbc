"""The tremor paper's preparation of a 40 Hz signal: its ends trimmed, and its mean and trend removed."""

from dataclasses import dataclass

import numpy as np

from ml.errors import UnsuitableRecordingError
from ml.kinematics.motion import Floats, Hand
from ml.kinematics.runs import find_runs
from ml.kinematics.spans import Spans
from ml.tremor.results import RATE, SHORTEST_SECONDS, TOO_SHORT

SHORTEST = round(SHORTEST_SECONDS * RATE)  # samples
TRIMMED_SHARE = 0.125  # of the recording, at each end: the paper keeps the middle 45 s of 60
MOST_TRIMMED = 7.5  # seconds
SAME_HOLD_SECONDS = 5.0  # pieces share a trend across a dropout this short,
SAME_HOLD_METRES = 0.001  # if the instrument is still where it was
ROUNDING = 1e-12  # metres: an axis that varies less is not measured at all


@dataclass(frozen=True)
class Piece:
    """An unbroken stretch."""

    start: float  # seconds
    offsets: Floats  # (samples, 3) at RATE: metres from the trend


@dataclass(frozen=True)
class Prepared:
    pieces: list[Piece]
    drift: float  # the RMS speed of the trends that were removed, in metres a second

    @property
    def signals(self) -> list[Floats]:
        return [piece.offsets for piece in self.pieces]

    @property
    def seconds(self) -> float:
        return sum(map(len, self.signals)) / RATE


def prepare(hand: Hand, ranges: Spans | None = None, *, trim: bool = True) -> Prepared:
    """`hand` is from `resample_motion`. Only its samples within `ranges` are used."""
    usable = np.isfinite(hand.position[:, 0])
    if ranges is not None:
        usable &= ranges.merged().contains(hand.time)
    if trim:
        rows = np.flatnonzero(usable)
        spare = max(len(rows) - SHORTEST, 0) // 2
        cut = min(round(len(rows) * TRIMMED_SHARE), round(MOST_TRIMMED * RATE), spare)
        usable[rows[:cut]] = usable[rows[len(rows) - cut :]] = False
    runs = [slice(start, stop) for start, stop in zip(*find_runs(usable), strict=True) if stop - start >= SHORTEST]
    if not runs:
        raise UnsuitableRecordingError(TOO_SHORT)

    pieces = []
    squared_speeds = []
    for hold in _group_holds(hand, runs):
        hold_pieces, velocity = _detrend(hand, hold)
        pieces += hold_pieces
        squared_speeds += [velocity @ velocity] * len(hold)
    drift = np.sqrt(np.average(squared_speeds, weights=[len(piece.offsets) for piece in pieces]))
    return Prepared(pieces, float(drift))


def _group_holds(hand: Hand, runs: list[slice]) -> list[list[slice]]:
    """A trend for each piece would take more of the slow movement away, so dropouts would flatter the hand."""
    holds = [runs[:1]]
    for run in runs[1:]:
        before = holds[-1][-1].stop - 1
        soon = hand.time[run.start] - hand.time[before] <= SAME_HOLD_SECONDS
        if soon and np.linalg.norm(hand.position[run.start] - hand.position[before]) <= SAME_HOLD_METRES:
            holds[-1].append(run)
        else:
            holds.append([run])
    return holds


def _detrend(hand: Hand, runs: list[slice]) -> tuple[list[Piece], Floats]:
    """The pieces about their one straight line, and its velocity."""
    time = np.concatenate([hand.time[run] for run in runs])
    offsets = np.concatenate([hand.position[run] for run in runs])
    time -= time.mean()
    offsets -= offsets[0].copy()
    offsets -= offsets.mean(axis=0)
    velocity = time @ offsets / (time @ time)
    offsets -= np.outer(time, velocity)
    offsets[:, np.abs(offsets).max(axis=0) < ROUNDING] = 0
    parts = np.split(offsets, np.cumsum([run.stop - run.start for run in runs[:-1]], dtype=np.intp))
    return [Piece(float(hand.time[run.start]), part) for run, part in zip(runs, parts, strict=True)], velocity
