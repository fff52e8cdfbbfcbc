"""Instrument motion as features for the sequence model.

Each hand is read at regular ticks, taking the latest sample at each. That makes the features alike at any
recording rate, and means that no tick depends on a later sample.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats, Hand, Motion, Side
from ml.segmentation.sequences import Features, Indices

RATE = 5  # steps a second
TICKS = 3  # in a step
LONG_BREAK = 1.0  # seconds; a label carries on over a shorter one
CENTRING = 120 * RATE  # steps over which the working position is averaged
SIDES: tuple[Side, ...] = ("left", "right", "single")

# Speeds are compressed from about these values up, so that slow, careful motion isn't lost beside fast.
SLOW_SPEED = 0.005  # m/s
SLOW_TURN = 0.3  # rad/s


@dataclass(frozen=True)
class HandSteps:
    """One hand at every tick. Arrays are (steps, TICKS, ...)."""

    position: Floats  # 3, metres
    velocity: Floats  # 3, m/s
    axes: Floats | None  # 3 x 3: each row is one of the instrument's own axes
    turning: Floats | None  # 3, rad/s about the instrument's own axes
    grip: Floats | None  # 1
    gripping: Floats | None  # 1, grip units a second


@dataclass(frozen=True)
class Steps:
    start: Floats  # (steps,), seconds
    end: Floats
    hands: list[HandSteps]


def inputs_of(motion: Motion) -> list[str]:
    """What `motion` offers a model, such as "left position" and "left grip"."""
    inputs = []
    for side in SIDES:
        hand = motion.hands.get(side)
        if hand is not None and np.isfinite(hand.position[:, 0]).any():
            signals = {"position": hand.position, "orientation": hand.orientation, "grip": hand.grip}
            inputs += [f"{side} {name}" for name, signal in signals.items() if signal is not None]
    return inputs


def read_steps(motion: Motion, inputs: Sequence[str], *, online: bool) -> Steps:
    """The steps in which every hand in `inputs` was recorded.

    Offline, a step is described by its own samples. Online its label must hold from its first instant, so it
    is described by the samples up to that instant.
    """
    sides = [side for side in SIDES if f"{side} position" in inputs]
    spans = _shared_spans([motion.hands[side] for side in sides], motion.duration)
    firsts = np.floor(spans[:, 0] * RATE + 1e-6).astype(np.int64)
    counts = np.ceil(spans[:, 1] * RATE - 1e-6).astype(np.int64) - firsts
    grid = np.repeat(firsts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
    opens, closes = np.repeat(spans, counts, axis=0).T
    ticks = (grid[:, None] - online + np.arange(1, TICKS + 1) / TICKS) / RATE
    ticks = np.maximum(ticks, opens[:, None]) + 1e-6
    hands = [
        _read_hand(motion.hands[side], ticks, f"{side} orientation" in inputs, f"{side} grip" in inputs)
        for side in sides
    ]
    return Steps(np.maximum(grid / RATE, opens), np.minimum((grid + 1) / RATE, closes), hands)


def _shared_spans(hands: Sequence[Hand], duration: float) -> Floats:
    """(spans, 2): the start and end of each stretch in which no hand has a long break."""
    recorded = np.concatenate([_spans(hand) for hand in hands]).clip(max=duration)
    order = np.argsort(recorded.ravel(), kind="stable")
    times = recorded.ravel()[order]
    present = np.cumsum(np.where(order % 2 == 0, 1, -1))
    opens = np.flatnonzero(present == len(hands))
    spans = np.column_stack([times[opens], times[opens + 1]])
    return spans[spans[:, 1] > spans[:, 0] + 1e-5]


def _spans(hand: Hand) -> Floats:
    first, stop = np.array([(run.start, run.stop) for run in hand.runs()]).T
    start = hand.time[first]
    last = hand.time[stop - 1]
    end = 2 * last - hand.time[np.maximum(stop - 2, first)]  # the last sample lasts as long as the one before
    long = start[1:] - end[:-1] > LONG_BREAK
    return np.column_stack([start[np.r_[True, long]], end[np.r_[long, True]]])


def _read_hand(hand: Hand, ticks: Floats, with_orientation: bool, with_grip: bool) -> HandSteps:
    usable = np.isfinite(hand.position[:, 0])
    rows = np.flatnonzero(usable)
    now = rows[np.searchsorted(hand.time[rows], ticks.ravel(), side="right") - 1]
    later, earlier = _pairs(now, usable)
    seconds = (hand.time[later] - hand.time[earlier])[:, None]
    per_second = np.divide(1, seconds, out=np.zeros_like(seconds), where=seconds > 0)

    def by_step(values: Floats) -> Floats:
        return values.reshape(*ticks.shape, *values.shape[1:])

    axes = turning = grip = gripping = None
    if with_orientation and hand.orientation is not None:
        axes = by_step(_axes(hand.orientation[now]))
        turning = by_step(_turn(hand.orientation[earlier], hand.orientation[later]) * per_second)
    if with_grip and hand.grip is not None:
        grip = by_step(hand.grip[now, None])
        gripping = by_step((hand.grip[later, None] - hand.grip[earlier, None]) * per_second)
    velocity = (hand.position[later] - hand.position[earlier]) * per_second
    return HandSteps(by_step(hand.position[now]), by_step(velocity), axes, turning, grip, gripping)


def _pairs(now: Indices, usable: np.typing.NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """For each tick, the latest two rows to take a rate from. They never lie on two sides of a break."""
    run_start = np.maximum.accumulate(np.where(usable, 0, np.arange(len(usable)) + 1))
    before = np.maximum(np.r_[now[:1], now[:-1]], run_start[now])
    latest = np.maximum.accumulate(np.where(before < now, np.arange(len(now)), 0))
    return now[latest], before[latest]


def _axes(quaternions: Floats) -> Floats:
    w, x, y, z = quaternions.T
    rows = [
        [0.5 - y * y - z * z, x * y + w * z, x * z - w * y],
        [x * y - w * z, 0.5 - x * x - z * z, y * z + w * x],
        [x * z + w * y, y * z - w * x, 0.5 - x * x - y * y],
    ]
    return 2 * np.array(rows).transpose(2, 0, 1)


def _turn(earlier: Floats, later: Floats) -> Floats:
    """The small rotation between two orientations, as a vector in the instrument's own axes."""
    vector = earlier[:, :1] * later[:, 1:] - later[:, :1] * earlier[:, 1:]
    vector -= np.cross(earlier[:, 1:], later[:, 1:])
    same_sign = np.sum(earlier * later, axis=1, keepdims=True) >= 0  # q and -q are one orientation
    return np.where(same_sign, 2, -2) * vector


def default_features(steps: Steps, *, online: bool) -> Features:
    vectors = []
    others = []
    for hand in steps.hands:
        position = hand.position[:, -1]
        velocity = hand.velocity.mean(axis=1)
        vectors += [100 * (position - _running_mean(position, online)), _compress(velocity / SLOW_SPEED)]
        others.append(_log_size(hand.velocity / SLOW_SPEED))
        if hand.axes is not None and hand.turning is not None:
            axes = hand.axes[:, -1]
            turning = _compress(hand.turning.mean(axis=1) / SLOW_TURN)
            vectors += [*axes.transpose(1, 0, 2), np.einsum("sa,sax->sx", turning, axes)]
            others += [turning, _compress(np.einsum("sax,sx->sa", axes, velocity) / SLOW_SPEED)]
            others.append(_log_size(hand.turning / SLOW_TURN))
        if hand.grip is not None and hand.gripping is not None:
            others += [hand.grip[:, -1], hand.gripping.mean(axis=1)]
    if len(steps.hands) > 1:
        between = 100 * (steps.hands[0].position[:, -1] - steps.hands[1].position[:, -1])
        vectors.append(between)
    return Features(steps.start, steps.end, np.hstack(vectors + others, dtype=np.float32), len(vectors))


def paper_features(steps: Steps, *, online: bool) -> Features:
    """Position, velocity and grip, standardised over the trial, or online over the trial so far."""
    signals = [signal for hand in steps.hands for signal in (hand.position, hand.velocity, hand.grip)]
    values = np.hstack([signal[:, -1] for signal in signals if signal is not None])
    values = values - values[:1]  # keeps the variance below exact for a signal far from zero
    whole = 2 * len(values) + 2
    mean = _running_mean(values, online, whole)
    variance = _running_mean(values**2, online, whole) - mean**2
    standard = (values - mean) / np.sqrt(np.maximum(variance, 1e-12))
    return Features(steps.start, steps.end, standard.astype(np.float32))


def _running_mean(values: Floats, online: bool, window: int = CENTRING) -> Floats:
    """The mean of the `window` steps around each step, or online of those up to it."""
    count = len(values)
    totals = np.vstack([np.zeros((1, values.shape[1])), np.cumsum(values, axis=0)])
    stop = np.arange(1, count + 1)
    if not online:
        stop = np.minimum(np.maximum(stop + window // 2, window), count)
    first = np.maximum(stop - window, 0)
    mean: Floats = (totals[stop] - totals[first]) / (stop - first)[:, None]
    return mean


def _compress(vectors: Floats) -> Floats:
    """The same directions, with arcsinh of the lengths."""
    length = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    compressed: Floats = vectors * np.arcsinh(length) / length
    return compressed


def _log_size(ticks: Floats) -> Floats:
    size: Floats = np.log(0.2 + np.linalg.norm(ticks, axis=2).mean(axis=1, keepdims=True))
    return size
