"""Splits one hand's travel into idle time and separate movements."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import minimum_filter1d

from ml.kinematics.grid import RATE, Grid
from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask, find_runs
from ml.kinematics.smoothness import log_dimensionless_jerk, sparc
from ml.kinematics.spans import Spans
from ml.kinematics.travel import Travel
from ml.kinematics.vectors import dots, lengths

MOVING_M_PER_S = 0.005
TURNING_RAD_PER_S = 0.35
MIN_REST_S = 0.5  # a shorter stop between two movements is part of the work
MIN_MOVEMENT_M = 0.002
DIP_STEPS = 13  # a dip in speed is the lowest of this many steps, which a ripple of noise is not


@dataclass(frozen=True)
class Movements:
    """In order of time. The scores are NaN for a movement whose start or end was not recorded."""

    time: Floats  # when each was half done
    sparc: Floats
    log_dimensionless_jerk: Floats


def find_idle(grid: Grid, tip: Travel, wrist: Travel | None) -> Spans:
    """The time in which the tip does not move and the wrist does not turn, as it does to drive a needle."""
    still = grid.tracked & (tip.speed < MOVING_M_PER_S)
    if wrist is not None:
        still &= wrist.speed < TURNING_RAD_PER_S
    first, stop = find_runs(still)
    rests = (grid.time[stop] - grid.time[first] >= MIN_REST_S) | _meets_break(grid, first, stop)
    return Spans(grid.time[first[rests]], grid.time[stop[rests]])


def find_movements(grid: Grid, tip: Travel) -> Movements:
    """A movement lasts until the tip stops or turns straight back."""
    # A quick reversal can pass through rest between two steps.
    reverses = np.append(False, dots(tip.velocity[1:], tip.velocity[:-1]) < 0)
    first, stop = find_runs((tip.speed >= MOVING_M_PER_S) & ~reverses)
    travelled = np.concatenate([[0], np.cumsum(tip.speed * grid.seconds)])
    far_enough = travelled[stop] - travelled[first] >= MIN_MOVEMENT_M
    first, stop = first[far_enough], stop[far_enough]
    time = grid.time[np.searchsorted(travelled, (travelled[first] + travelled[stop]) / 2) - 1]

    scores = np.full((2, len(first)), np.nan)
    whole = ~_meets_break(grid, first, stop)
    if whole.any():
        speed = lengths(tip.velocity)
        first, stop = (edge[whole] for edge in _from_rest_to_rest(speed, reverses, first, stop))
        scores[0, whole] = sparc(speed, RATE, first, stop)
        velocity = np.where(grid.tracked[:, None], tip.velocity, np.nan)
        scores[1, whole] = log_dimensionless_jerk(velocity, first, stop)
    return Movements(time, scores[0], scores[1])


def _meets_break(grid: Grid, first: Indices, stop: Indices) -> Mask:
    tracked = np.pad(grid.tracked, 1)
    meets: Mask = ~tracked[first] | ~tracked[stop + 1]
    return meets


def _from_rest_to_rest(speed: Floats, reverses: Mask, first: Indices, stop: Indices) -> tuple[Indices, Indices]:
    """Widens movements to the nearest dip in speed, since much of their jerk is at their slow ends."""
    dips = np.flatnonzero(reverses | (speed == minimum_filter1d(speed, DIP_STEPS)))
    dips = np.concatenate([[-1], dips, [len(speed)]])
    before = dips[np.searchsorted(dips, first, "right") - 1] + 1
    after = dips[np.searchsorted(dips, stop - 1)]
    previous_stop = np.append(0, stop[:-1])
    next_first = np.append(first[1:], len(speed))
    return np.clip(before, previous_stop, first), np.clip(after, stop, next_first)
