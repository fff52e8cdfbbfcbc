"""Sets a person's maneuver in step with a reference's, by whatever both of them have. See docs/feedback.md."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ml.kinematics.motion import Floats, Hand, Motion, Side
from ml.kinematics.plots import Signals, plot_signals
from ml.kinematics.runs import Indices
from ml.kinematics.warping import FINER, Warp, cheapest_warp, grids
from ml.segmentation.segments import Segment

Clue = Literal["motion", "segments"]

MIN_COVERED = 0.5  # of a stretch, for a signal to be aligned on
LEAST_EXTENT = 0.002  # metres; an instrument that stays within this shows only its noise
HEADING = 0.5  # the weight of the direction of travel, against that of the place
EVENNESS = 2.0
SEGMENTS = 2.0  # the weight of differing labels, which are surer than the motion
PATH_POINTS = 1000
OTHER_SIDE: dict[Side, Side] = {"left": "right", "right": "left", "single": "single"}


@dataclass(frozen=True)
class Take:
    """One occurrence, with what its case has recorded. Times are on that case's clock."""

    start: float
    end: float
    dominant_hand: str | None = None
    motion: Motion | None = None
    finer: Sequence[Segment] = field(default_factory=list)  # in order of time


@dataclass(frozen=True)
class PathOverlay:
    """Both people's paths in the person's own space, by the person's own sides."""

    own: Signals
    reference: Signals  # on the reference's clock
    mirrored: bool  # because their dominant hands differ


@dataclass(frozen=True)
class PairAlignment:
    warp: Warp
    clues: list[Clue]  # none where time is stretched evenly
    overlay: PathOverlay | None


def align(own: Take, reference: Take) -> PairAlignment:
    times = grids((own.start, own.end), (reference.start, reference.end))
    mirrored = {own.dominant_hand, reference.dominant_hand} == {"left", "right"}
    mine, theirs = _hands(own, swapped=False), _hands(reference, swapped=mirrored)
    places = _shared_places(mine, theirs, times)
    unlike = _unlike_segments(own.finer, reference.finer, times)
    if not places and unlike is not None:
        warp, _ = cheapest_warp(unlike, *times)
        return PairAlignment(_even_within(warp, labels_at(own.finer, times[0])), ["segments"], None)
    if not places:
        return PairAlignment(Warp([own.start, own.end], [reference.start, reference.end]), [], None)

    features = _describe([place for place, _ in places.values()], reach=1)
    tried = []
    # No recorder says which of its axes runs from left to right, so the mirror is the one that fits best.
    for mirror in 1 - 2 * np.eye(3) if mirrored else np.ones((1, 3)):
        cost = _distances(features, _describe([place * mirror for _, place in places.values()], reach=FINER))
        tried.append((cheapest_warp(cost, *times)[1] / len(cost), cost, mirror))
    misfit, cost, mirror = min(tried, key=lambda one: one[0])
    # Paths that are little alike at best can be matched in many wrong ways, so they are held nearer to an even pace.
    uneven = np.abs(np.subtract.outer(*(np.linspace(0, 1, len(grid)) for grid in times)))
    warp, _ = cheapest_warp(cost + EVENNESS * misfit**2 * uneven + (0 if unlike is None else SEGMENTS * unlike), *times)
    matches = np.searchsorted(times[1], warp.reference)
    moved = {side: _onto(theirs[side], mirror, pair, matches) for side, pair in places.items()}
    overlay = PathOverlay(_plot({side: mine[side] for side in places}, own), _plot(moved, reference), mirrored)
    return PairAlignment(warp, ["motion"] if unlike is None else ["motion", "segments"], overlay)


def _shared_places(
    own: dict[Side, Hand], reference: dict[Side, Hand], times: tuple[Floats, Floats]
) -> dict[Side, tuple[Floats, Floats]]:
    places = {}
    for side in own:
        if side in reference:
            mine, theirs = _resample(own[side], times[0]), _resample(reference[side], times[1])
            if mine is not None and theirs is not None:
                places[side] = mine, theirs
    return places


def _hands(take: Take, *, swapped: bool) -> dict[Side, Hand]:
    hands = {}
    for side, hand in take.motion.hands.items() if take.motion else ():
        first, stop = np.searchsorted(hand.time, [take.start, take.end]).tolist()
        rows = slice(max(first - 1, 0), stop + 1)
        hands[OTHER_SIDE[side] if swapped else side] = Hand(hand.time[rows], hand.position[rows])
    return hands


def _resample(hand: Hand, grid: Floats) -> Floats | None:
    """(grid, 3): the mean place around each time, and NaN in a break. None where too little was recorded."""
    time, values = hand.time, hand.position
    if len(time) < 2:
        return None
    half = (grid[1] - grid[0]) / 2
    first, stop = np.searchsorted(time, [grid - half, grid + half])
    known = np.isfinite(values[:, :1])
    running = np.cumsum(np.pad(np.hstack([known, np.where(known, values, 0)]), ((1, 0), (0, 0))), axis=0)
    sums = running[stop] - running[first]
    between = np.column_stack([np.interp(grid, time, channel, np.nan, np.nan) for channel in values.T])
    means: Floats = np.divide(sums[:, 1:], sums[:, :1], out=between, where=sums[:, :1] > 1)
    return means if np.isfinite(means[:, 0]).mean() >= MIN_COVERED else None


def _describe(hands: list[Floats], reach: int) -> Floats:
    """(times, channels): each tip's place within the box that it travels in, and its heading.

    Neither depends on the robot's origin, on the size of the movements, or on where the person lingered.
    """
    place = np.hstack(hands)
    low, high = np.nanmin(place, axis=0), np.nanmax(place, axis=0)
    place = (place - (low + high) / 2) / max(float(np.linalg.norm(high - low)) / 2, LEAST_EXTENT)
    padded = np.pad(place, ((reach, reach), (0, 0)), "edge")
    travel = np.nan_to_num(padded[2 * reach :] - padded[: -2 * reach])
    speed = np.linalg.norm(travel, axis=1, keepdims=True)
    return np.hstack([place, HEADING * travel / (speed + speed.mean() / 2 + 1e-3)])


def _distances(own: Floats, reference: Floats) -> Floats:
    """(own, reference). A moment that was not recorded fits any other about as well as a usual best match."""
    squares = (own**2).sum(axis=1)[:, None] + (reference**2).sum(axis=1) - 2 * own @ reference.T
    distances: Floats = np.sqrt(squares.clip(min=0))
    best = np.fmin.reduce(distances, axis=1)
    best = best[np.isfinite(best)]
    return np.nan_to_num(distances, nan=float(best.mean()) if len(best) else 0)


def _unlike_segments(
    own: Sequence[Segment], reference: Sequence[Segment], times: tuple[Floats, Floats]
) -> Floats | None:
    """They tell something only where the two have several labels in common."""
    mine, theirs = labels_at(own, times[0]), labels_at(reference, times[1])
    if len(set(mine) & set(theirs) - {""}) < 2:
        return None
    unlike: Floats = np.not_equal.outer(mine, theirs).astype(np.float64)
    return unlike


def _even_within(warp: Warp, labels: list[str]) -> Warp:
    """Labels cannot tell where in a segment its time was lost, so only the moments at their edges are kept."""
    rows = [row for row in range(len(labels)) if row in (0, len(labels) - 1) or labels[row] != labels[row - 1]]
    return Warp([warp.own[row] for row in rows], [warp.reference[row] for row in rows])


def labels_at(segments: Sequence[Segment], times: Floats) -> list[str]:
    times = times.clip(times[0] + 1e-6, times[-1] - 1e-6)  # not those of the neighbouring maneuvers
    rows = np.searchsorted([segment.start for segment in segments], times, "right") - 1
    return [
        segments[row].label if row >= 0 and time < segments[row].end else ""
        for row, time in zip(rows, times, strict=True)
    ]


def _onto(hand: Hand, mirror: Floats, places: tuple[Floats, Floats], matches: Indices) -> Hand:
    """The reference's hand, moved so that on average it lies on the person's. Each arm may have its own origin."""
    mine, theirs = places
    apart = mine - theirs[matches] * mirror
    if np.isnan(apart).all():
        apart = np.nanmean(mine, axis=0, keepdims=True) - np.nanmean(theirs, axis=0) * mirror
    return Hand(hand.time, hand.position * mirror + np.nanmean(apart, axis=0))


def _plot(hands: dict[Side, Hand], take: Take) -> Signals:
    return plot_signals(Motion(hands, take.end), take.start, take.end, PATH_POINTS)
