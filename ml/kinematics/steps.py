"""Instrument motion on a regular grid of steps.

Each step takes the latest sample at its first instant. That makes steps alike at any recording rate, and
means that none depends on a later sample.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats, Hand, Motion, Side
from ml.segmentation.sequences import Indices

RATE = 15  # steps a second
LONG_BREAK = 1.0  # seconds; a label carries on over a shorter one
SIDES: tuple[Side, ...] = ("left", "right", "single")
ROUNDING = 1e-6  # seconds


@dataclass(frozen=True)
class HandSteps:
    position: Floats  # (steps, 3), metres
    velocity: Floats  # (steps, 3), m/s
    axes: Floats | None  # (steps, 3, 3): each row is one of the instrument's own axes
    turning: Floats | None  # (steps, 3), rad/s about those axes
    grip: Floats | None  # (steps, 1)
    gripping: Floats | None  # (steps, 1), grip units a second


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


def read_steps(motion: Motion, inputs: Sequence[str]) -> Steps:
    """The steps in which every hand in `inputs` was recorded."""
    sides = [side for side in SIDES if f"{side} position" in inputs]
    spans = _shared_spans([motion.hands[side] for side in sides], motion.duration)
    firsts = np.floor((spans[:, 0] + ROUNDING) * RATE).astype(np.int64)
    counts = np.ceil((spans[:, 1] - ROUNDING) * RATE).astype(np.int64) - firsts
    grid = np.repeat(firsts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
    opens, closes = np.repeat(spans, counts, axis=0).T
    start = np.maximum(grid / RATE, opens)
    opening = np.diff(opens, prepend=-np.inf) > 0
    hands = [
        _read_hand(motion.hands[side], start, opening, f"{side} orientation" in inputs, f"{side} grip" in inputs)
        for side in sides
    ]
    return Steps(start, np.minimum((grid + 1) / RATE, closes), hands)


def _shared_spans(hands: Sequence[Hand], duration: float) -> Floats:
    """(spans, 2): the start and end of each stretch in which no hand has a long break."""
    edges = np.concatenate([_spans(hand) for hand in hands]).clip(max=duration).ravel()
    order = np.argsort(edges, kind="stable")
    hands_present = np.cumsum(np.where(order % 2 == 0, 1, -1))
    opens = np.flatnonzero(hands_present == len(hands))
    spans = np.column_stack([edges[order[opens]], edges[order[opens + 1]]])
    lasting: Floats = spans[spans[:, 1] > spans[:, 0] + 10 * ROUNDING]
    return lasting


def _spans(hand: Hand) -> Floats:
    first, stop = np.array([(run.start, run.stop) for run in hand.runs()]).T
    start = hand.time[first]
    last = hand.time[stop - 1]
    end = 2 * last - hand.time[np.maximum(stop - 2, first)]  # the last sample lasts as long as the one before
    long = start[1:] - end[:-1] > LONG_BREAK
    return np.column_stack([start[np.r_[True, long]], end[np.r_[long, True]]])


def _read_hand(
    hand: Hand, times: Floats, opening: NDArray[np.bool_], with_orientation: bool, with_grip: bool
) -> HandSteps:
    usable = np.isfinite(hand.position[:, 0])
    rows = np.flatnonzero(usable)
    now = rows[np.searchsorted(hand.time[rows], times + ROUNDING, side="right") - 1]
    later, earlier = _pairs(now, usable, opening)
    seconds = (hand.time[later] - hand.time[earlier])[:, None]
    per_second = np.divide(1, seconds, out=np.zeros_like(seconds), where=seconds > 0)
    axes = turning = grip = gripping = None
    if with_orientation and hand.orientation is not None:
        axes = _axes(hand.orientation[now])
        turning = _turn(hand.orientation[earlier], hand.orientation[later]) * per_second
    if with_grip and hand.grip is not None:
        grip = hand.grip[now, None]
        gripping = (hand.grip[later, None] - hand.grip[earlier, None]) * per_second
    velocity = (hand.position[later] - hand.position[earlier]) * per_second
    return HandSteps(hand.position[now], velocity, axes, turning, grip, gripping)


def _pairs(now: Indices, usable: NDArray[np.bool_], opening: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """For each step, the latest two rows to take a rate from. They never lie on two sides of a break.

    An `opening` step, the first of all or after a long break, starts from rest.
    """
    run_start = np.maximum.accumulate(np.where(usable, 0, np.arange(len(usable)) + 1))
    before = np.where(opening, now, np.maximum(np.roll(now, 1), run_start[now]))
    latest = np.maximum.accumulate(np.where((before < now) | opening, np.arange(len(now)), 0))
    return now[latest], before[latest]


def _axes(quaternions: Floats) -> Floats:
    w, x, y, z = quaternions.T
    rows = [
        [0.5 - y * y - z * z, x * y + w * z, x * z - w * y],
        [x * y - w * z, 0.5 - x * x - z * z, y * z + w * x],
        [x * z + w * y, y * z - w * x, 0.5 - x * x - y * y],
    ]
    axes: Floats = 2 * np.array(rows).transpose(2, 0, 1)
    return axes


def _turn(earlier: Floats, later: Floats) -> Floats:
    """The small rotation between two orientations, as a vector in the instrument's own axes."""
    vector = earlier[:, :1] * later[:, 1:] - later[:, :1] * earlier[:, 1:]
    vector -= np.cross(earlier[:, 1:], later[:, 1:])
    same_sign = np.sum(earlier * later, axis=1, keepdims=True) >= 0  # q and -q are one orientation
    turn: Floats = np.where(same_sign, 2, -2) * vector
    return turn
