"""Dynamic time warping of one stretch of time onto another, and where the first falls behind."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ml.kinematics.motion import Floats

RATE = 15  # of the own stretch's steps, a second
FEWEST_STEPS, MOST_STEPS = 8, 500  # so a long phase is aligned as quickly as a short one, in longer steps
FINER = 4  # steps of the reference for each own one, which lets its pace change gradually
FASTEST = 3  # times the even pace, or the true one, whichever is faster
MOST_ADVANCE = 12 * FINER
STIFFNESS = 0.03  # the cost of a step in which the reference stands still, where a poor match costs about 1

MAX_LOSSES = 3
LOSING_PACE = 0.7  # of the even pace, or the true one, whichever is slower
LEAST_LOSS_S, LEAST_LOSS_SHARE = 0.5, 0.05

Stretch = tuple[float, float]


@dataclass(frozen=True)
class Warp:
    """Moments that match, each on its own case's clock, joined by straight lines. The reference never runs back."""

    own: list[float]
    reference: list[float]


@dataclass(frozen=True)
class TimeLoss:
    """A stretch in which the person fell behind."""

    start: float
    end: float
    reference_seconds: float  # what the reference takes for the same part


def grids(own: Stretch, reference: Stretch) -> tuple[Floats, Floats]:
    """The times at which the two are compared, ends included."""
    steps = min(max(ceil(RATE * (own[1] - own[0])), FEWEST_STEPS), MOST_STEPS)
    return np.linspace(*own, steps + 1), np.linspace(*reference, FINER * steps + 1)


def cheapest_warp(cost: Floats, own: Floats, reference: Floats) -> tuple[Warp, float]:
    """`cost`: (own, reference), how unlike each pair of moments is. Also gives the warp's total cost.

    Each own moment gets one moment of the reference, so that the person's video can play at its true pace.
    """
    slower = (own[-1] - own[0]) / (reference[-1] - reference[0])
    most = min(ceil(FASTEST * FINER * max(slower, 1)), MOST_ADVANCE)
    advances = np.arange(most, -1, -1)
    bending = STIFFNESS * (np.sqrt(advances / FINER) - 1) ** 2
    totals = np.full((len(own), most + len(reference)), np.inf)  # padded, for advances from before the start
    totals[0, most] = cost[0, 0]
    origins = sliding_window_view(totals, len(reference), axis=1)  # (own, advances, reference)
    for row in range(1, len(own)):
        totals[row, most:] = cost[row] + (origins[row - 1] + bending[:, None]).min(axis=0)

    columns = [len(reference) - 1]
    for row in range(len(own) - 2, -1, -1):
        columns.append(columns[-1] - advances[np.argmin(origins[row, :, columns[-1]] + bending)])
    return Warp(own.tolist(), reference[columns[::-1]].tolist()), float(totals[-1, -1])


def find_losses(warp: Warp) -> list[TimeLoss]:
    """The stretches in which the reference has to wait most, in order of time. An even slowness has none."""
    own, reference = np.array(warp.own), np.array(warp.reference)
    seconds = own[-1] - own[0]
    pace = LOSING_PACE * min((reference[-1] - reference[0]) / seconds, 1)
    waited = pace * own - reference
    least = max(LEAST_LOSS_S, LEAST_LOSS_SHARE * seconds)
    losses = []
    unsearched = [(0, len(own))]
    while unsearched:
        first, stop = unsearched.pop()
        part = waited[first:stop]
        last = first + int(np.argmax(part - np.minimum.accumulate(part)))
        start = first + int(np.argmin(waited[first : last + 1]))
        loss = TimeLoss(float(own[start]), float(own[last]), float(reference[last] - reference[start]))
        if _lost(loss) >= least:
            losses.append(loss)
            unsearched += [(first, start + 1), (last, stop)]
    return sorted(sorted(losses, key=_lost)[-MAX_LOSSES:], key=lambda loss: loss.start)


def _lost(loss: TimeLoss) -> float:
    return loss.end - loss.start - loss.reference_seconds
