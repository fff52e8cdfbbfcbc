"""Measures a person's work in a case, as a whole and for each maneuver. docs/feedback.md defines the metrics.

Each hand's signals are worked out once. Any number of occurrences then cost a look-up each.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from math import isfinite, isnan
from operator import and_

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.grid import Grid
from ml.kinematics.grip import grip_actions
from ml.kinematics.motion import Floats, Hand, Motion
from ml.kinematics.movements import find_idle, find_movements
from ml.kinematics.performance import HandMetrics, Metrics, Occurrence, Performance
from ml.kinematics.spans import Spans, event_total, spread_total
from ml.kinematics.travel import tip_travel, wrist_travel
from ml.segmentation.segments import Segment

COMPLETE_SHARE = 0.95  # of an occurrence: nobody marks a change of operator to the frame
NO_TIME_S = 1e-6  # less than this is rounding


def measure_performance(
    motion: Motion | None,
    *,
    ranges: Sequence[tuple[float, float]] | None = None,
    maneuvers: Sequence[Segment] = (),
    gestures: Sequence[Segment] = (),
) -> Performance:
    """`ranges` are the person's own time; None is all of it. Without motion there are times but no hands."""
    if ranges is None:
        ends = [segment.end for segment in (*maneuvers, *gestures)]
        ranges = [(0.0, max([motion.duration if motion else 0.0, *ends]))]
    own = _own_time(ranges)
    if not len(own.start):
        return Performance(Metrics(0.0, {}, None, None), [], complete=not maneuvers)

    maneuvers = sorted(maneuvers, key=lambda segment: segment.start)
    timeline = Spans.of([(segment.start, segment.end) for segment in maneuvers])
    own_seconds = own.seconds_in(timeline)
    complete = own_seconds >= COMPLETE_SHARE * timeline.lengths
    kept = np.flatnonzero(own_seconds > NO_TIME_S)
    parts = _trimmed(Spans(timeline.start[kept], timeline.end[kept]), own)

    repeats = _repeated_attempts(gestures, parts, own)
    counted = [count for count in repeats if count is not None]
    whole_and_parts = Spans(np.append(own.start[0], parts.start), np.append(own.end[-1], parts.end))
    whole, *measured = _measure(motion, own, whole_and_parts, [sum(counted) if counted else None, *repeats])
    occurrences = [
        Occurrence(maneuvers[index].label, float(start), float(end), metrics, bool(complete[index]))
        for index, start, end, metrics in zip(kept, parts.start, parts.end, measured, strict=True)
    ]
    return Performance(whole, occurrences, bool(complete.all()))


def _own_time(ranges: Sequence[tuple[float, float]]) -> Spans:
    for start, end in ranges:
        if not (isfinite(start) and isfinite(end) and start <= end):
            raise BadInputError(f"A person's time cannot run from {start} s to {end} s.")
    return Spans.of(ranges).merged()


def _trimmed(parts: Spans, own: Spans) -> Spans:
    """Each part from its first own moment to its last."""
    first_start = own.start[np.searchsorted(own.end, parts.start, "right")]
    last_end = own.end[np.searchsorted(own.start, parts.end) - 1]
    return Spans(np.maximum(parts.start, first_start), np.minimum(parts.end, last_end))


def _repeated_attempts(gestures: Sequence[Segment], parts: Spans, own: Spans) -> list[int | None]:
    """For each part, how often the person went back to the gesture that they returned to most."""
    timed = sorted(((gesture.start + gesture.end) / 2, gesture.label) for gesture in gestures)
    mine = own.contains(np.array([middle for middle, _ in timed]))
    timed = [gesture for gesture, is_mine in zip(timed, mine, strict=True) if is_mine]
    repeats: list[int | None] = []
    for start, end in zip(parts.start.tolist(), parts.end.tolist(), strict=True):
        inside = timed[bisect_left(timed, (start, "")) : bisect_left(timed, (end, ""))]
        visits = Counter(label for label, _ in groupby(label for _, label in inside))
        repeats.append(max(visits.values()) - 1 if visits else None)
    return repeats


def _measure(motion: Motion | None, own: Spans, ranges: Spans, repeats: list[int | None]) -> list[Metrics]:
    seconds = own.seconds_in(ranges)
    hands: dict[str, list[HandMetrics | None]] = {}
    tracked = []
    idle = []
    for side, hand in motion.hands.items() if motion else ():
        grid = Grid(hand, own)
        if len(grid.time):
            hands[side], hand_idle = _measure_hand(hand, grid, ranges, seconds)
            tracked.append(grid.pieces)
            idle.append(hand_idle)
    pause_share, both_hands_share = _measure_together(tracked, idle, ranges)
    return [
        Metrics(
            duration_s=duration,
            hands={side: metrics for side, rows in hands.items() if (metrics := rows[index])},
            both_hands_share=_known(both_hands_share[index]),
            repeated_attempts=repeats[index],
            pause_share=_known(pause_share[index]),
        )
        for index, duration in enumerate(seconds.tolist())
    ]


def _measure_hand(hand: Hand, grid: Grid, ranges: Spans, seconds: Floats) -> tuple[list[HandMetrics | None], Spans]:
    """The hand's metrics in each range in which it was tracked, and its idle time."""
    tip = tip_travel(grid, hand.position)
    wrist = None if hand.orientation is None else wrist_travel(grid, hand.orientation)
    idle = find_idle(grid, tip, wrist)
    movements = find_movements(grid, tip)

    tracked = grid.pieces.seconds_in(ranges)
    tracked_share = _share(tracked, seconds)
    idle_share = _share(idle.seconds_in(ranges), tracked)
    path = spread_total(grid.time, tip.distance, ranges)
    rotation = None if wrist is None else spread_total(grid.time, wrist.distance, ranges)
    actions = None if hand.grip is None else _count(grip_actions(grid, hand.grip), ranges)
    count = _count(movements.time, ranges)
    sparc = _mean(movements.time, movements.sparc, ranges)
    jerk = _mean(movements.time, movements.log_dimensionless_jerk, ranges)
    rows: list[HandMetrics | None] = [None] * len(seconds)
    for index in np.flatnonzero(tracked > NO_TIME_S).tolist():
        rows[index] = HandMetrics(
            path_length_m=float(path[index]),
            idle_share=float(idle_share[index]),
            wrist_rotation_rad=None if rotation is None else float(rotation[index]),
            grip_actions=None if actions is None else int(actions[index]),
            movements=int(count[index]),
            sparc=_known(sparc[index]),
            log_dimensionless_jerk=_known(jerk[index]),
            tracked_share=float(tracked_share[index]),
        )
    return rows, idle


def _measure_together(tracked: list[Spans], idle: list[Spans], ranges: Spans) -> tuple[Floats, Floats]:
    """The shares of pauses and of two-handed work, from the time in which every instrument is tracked."""
    unknown = np.full(len(ranges.start), np.nan)
    if not tracked:
        return unknown, unknown
    all_tracked = reduce(and_, tracked)
    seconds = all_tracked.seconds_in(ranges)
    paused = reduce(and_, idle).seconds_in(ranges)
    if len(tracked) != 2:
        return _share(paused, seconds), unknown
    either_idle = sum((spans & all_tracked).seconds_in(ranges) for spans in idle) - paused
    return _share(paused, seconds), _share(seconds - either_idle, seconds - paused)


def _count(times: Floats, ranges: Spans) -> Floats:
    return event_total(times, np.ones(len(times)), ranges)


def _mean(times: Floats, scores: Floats, ranges: Spans) -> Floats:
    scored = np.isfinite(scores)
    return _ratio(event_total(times[scored], scores[scored], ranges), _count(times[scored], ranges))


def _share(part: Floats, whole: Floats) -> Floats:
    return np.clip(_ratio(part, whole), 0, 1)


def _ratio(part: Floats, whole: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return part / np.where(whole > NO_TIME_S, whole, np.nan)


def _known(value: float) -> float | None:
    return None if isnan(value) else float(value)
