"""Thins motion to what a plot can show, keeping its peaks."""

from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats, Hand, Motion
from ml.kinematics.runs import Indices
from ml.kinematics.vectors import lengths

_SPEED_SECONDS = 1 / 30  # speed is taken over about this long: at 1 kHz, a single step is mostly noise
_MIN_POINTS = 16


@dataclass(frozen=True)
class HandSignals:
    """Rows in order of time, in seconds, m/s and metres. A row of None is a break."""

    time: list[float]
    speed: list[float | None]
    grip: list[float | None] | None
    x: list[float | None]
    y: list[float | None]
    z: list[float | None]


@dataclass(frozen=True)
class Signals:
    hands: dict[str, HandSignals]


def plot_signals(motion: Motion, start: float, end: float, points: int) -> Signals:
    """At most `points` rows for each hand, from the sample before `start` to the one after `end`."""
    points = max(points, _MIN_POINTS)
    return Signals({side: _plot_hand(hand, start, end, points) for side, hand in motion.hands.items()})


def _plot_hand(hand: Hand, start: float, end: float, points: int) -> HandSignals:
    first, stop = np.searchsorted(hand.time, [start, end]).tolist()
    in_view = start <= hand.time[-1] and hand.time[0] <= end and start <= end
    window = slice(max(first - 1, 0), stop + 1) if in_view else slice(0, 0)
    time, position = hand.time[window], hand.position[window]
    grip = None if hand.grip is None else hand.grip[window]
    speed = _measure_speed(time, position)
    rows = _choose_rows(time, [speed] if grip is None else [speed, grip], points)
    x, y, z = (_to_list(axis) for axis in position[rows].T)
    return HandSignals(
        time[rows].tolist(), _to_list(speed[rows]), None if grip is None else _to_list(grip[rows]), x, y, z
    )


def _measure_speed(time: Floats, position: Floats) -> Floats:
    """Central differences, which shorten towards a break instead of crossing it."""
    count = len(time)
    if count < 2:
        return np.full(count, np.nan)
    step = float(np.median(np.diff(time[:10_000])))
    reach = min(max(1, round(_SPEED_SECONDS / 2 / step)), count // 2)
    speed = np.empty(count)
    speed[reach:-reach] = lengths(position[2 * reach :] - position[: -2 * reach])
    speed[reach:-reach] /= time[2 * reach :] - time[: -2 * reach]

    breaks = np.concatenate([[-1], np.flatnonzero(np.isnan(position[:, 0])), [count]])
    near = np.zeros(count, dtype=bool)
    for shift in range(-reach, reach + 1):
        near[np.clip(breaks + shift, 0, count - 1)] = True
    rows = np.flatnonzero(near)
    following = np.searchsorted(breaks, rows)
    before = np.maximum(rows - reach, breaks[following - 1] + 1).clip(max=rows)
    after = np.minimum(rows + reach, breaks[following] - 1).clip(min=rows)
    with np.errstate(invalid="ignore"):
        speed[rows] = lengths(position[after] - position[before]) / (time[after] - time[before])
    return speed


def _choose_rows(time: Floats, signals: list[Floats], points: int) -> Indices:
    """Both ends, the longest breaks with their neighbours, and each signal's extremes in each of many buckets."""
    count = len(time)
    if count <= points:
        return np.arange(count)
    breaks = np.flatnonzero(np.isnan(signals[0][1:-1])) + 1
    longest = breaks[np.argsort(time[breaks - 1] - time[breaks + 1], kind="stable")[: points // 8]]
    chosen = [np.array([0, count - 1]), longest - 1, longest, longest + 1]

    buckets = (points - 2 - 3 * len(longest)) // (2 * len(signals))
    size = -(-count // buckets)
    for signal in signals:
        grid = np.pad(signal, (0, -count % size), "edge").reshape(-1, size)
        for extreme in (np.fmax, np.fmin):
            columns = np.argmax(grid == extreme.reduce(grid, axis=1)[:, None], axis=1)
            chosen.append(columns + size * np.arange(len(grid)))
    return np.unique(np.concatenate(chosen))


def _to_list(values: Floats) -> list[float | None]:
    return [value if value == value else None for value in values.round(8).tolist()]
