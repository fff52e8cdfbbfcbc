"""Finds the samples that a sensor made up: zeros where it dropped out, and jumps that no hand makes."""

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask, find_runs
from ml.kinematics.vectors import dots, lengths

MAX_COORDINATE = 1e9  # metres: some trackers write a number like -3.7e28 for "not seen"
MIN_JUMP = 0.001  # metres: anything smaller may be noise or tremor
MAX_ACCELERATION = 5.0  # m/s², for going out and straight back
MAX_SPEED = 1.2  # m/s, from one sample to the next
CONTRAST = 5.0  # a jump is also this many times faster than the steps around it, so fast motion is safe
MAX_EXCURSION = 3  # samples
MIN_FLIP = 0.5  # radians
MAX_TURN_RATE = 10.0  # rad/s, for turning away and straight back
_NEIGHBOURS = 7  # steps on each side
_SLOWEST_UPDATE = 1 / 30  # seconds for which a recorder may repeat a slower sensor's last reading


def cover(size: int, starts: Indices, stops: Indices) -> Mask:
    """The mask that is True in each [start, stop)."""
    if not len(starts):
        return np.zeros(size, dtype=bool)
    depth = np.bincount(starts, minlength=size + 1) - np.bincount(stops, minlength=size + 1)
    return np.cumsum(depth[:size]) > 0


def find_dropouts(position: Floats) -> Mask:
    """Runs of x = y = z = 0, unless the instrument really moves to and from the origin."""
    distance = lengths(position)
    unseen = distance > MAX_COORDINATE
    zero: Mask = distance == 0
    if not zero.any() or zero.all():
        return zero | unseen
    real = ~(zero | unseen)
    steps = lengths(np.diff(position, axis=0))[real[1:] & real[:-1]]
    moving = steps[steps > 0]
    starts, stops = find_runs(zero)
    padded = np.pad(distance, 1)
    leaps = np.maximum(padded[starts], padded[stops + 1])
    lone = stops - starts == 1
    if moving.size:  # passing through the origin takes an ordinary step, and coming to rest on it a small one
        false = leaps > np.where(lone, 2 * np.percentile(moving, 99), 1.5 * np.median(moving))
    else:
        false = ~lone | (steps.size > 0)
    return cover(len(position), starts[false], stops[false]) | unseen


def find_jumps(time: Floats, position: Floats, typical_step: float, breaks: Mask) -> tuple[Mask, Mask]:
    """The samples that jump out and back, and the steps that are too fast for a hand.

    `breaks` has one entry for each step, as has the second result. Nothing is judged across a break.
    """
    length = lengths(np.diff(position, axis=0))
    length[breaks] = 0
    elapsed = np.maximum(np.diff(time), typical_step)
    speed = length / elapsed
    sudden = np.flatnonzero((length > MIN_JUMP) & ((2 * speed > MAX_ACCELERATION * elapsed) | (speed > MAX_SPEED)))
    sudden = sudden[_stand_out(speed, sudden)]
    wrong = _find_excursions(position, length, sudden)

    too_fast = np.zeros(len(length), dtype=bool)
    sudden = sudden[~(wrong[sudden] | wrong[sudden + 1])]
    if sudden.size:
        changes = np.concatenate([[-1], np.flatnonzero(length > 0)])
        still_since = time[changes[np.searchsorted(changes, sudden) - 1] + 1]
        took = np.maximum(elapsed[sudden], np.minimum(time[sudden + 1] - still_since, _SLOWEST_UPDATE))
        too_fast[sudden[length[sudden] > MAX_SPEED * took]] = True
        wrong |= _find_stranded(position, length, too_fast, breaks)
    return wrong, too_fast


def find_flips(time: Floats, orientation: Floats) -> Mask:
    """The samples whose orientation turns far away and straight back."""

    def turn(first: Floats, second: Floats) -> Floats:
        return 2 * np.arccos(np.minimum(np.abs(dots(first, second)), 1))

    steps = turn(orientation[:-1], orientation[1:])
    sudden = (steps > MIN_FLIP) & (steps > MAX_TURN_RATE * np.diff(time))
    rows = np.flatnonzero(sudden[:-1] & sudden[1:]) + 1
    returns = 2 * turn(orientation[rows - 1], orientation[rows + 1]) < np.minimum(steps[rows - 1], steps[rows])
    return cover(len(time), rows[returns], rows[returns] + 1)


def _stand_out(speed: Floats, steps: Indices) -> Mask:
    """Whether each of these steps is CONTRAST times as fast as the median of those around it."""
    around = np.pad(speed, _NEIGHBOURS, "reflect")
    bar = speed[steps] / CONTRAST
    slower = np.zeros(len(steps), dtype=np.uint8)
    for shift in range(2 * _NEIGHBOURS + 1):
        slower += around[shift:].take(steps) < bar
    return slower > _NEIGHBOURS


def _find_excursions(position: Floats, length: Floats, sudden: Indices) -> Mask:
    """The few samples between a sudden step and one that undoes it."""
    pairs: list[tuple[int, int]] = []
    for apart in range(1, MAX_EXCURSION + 1):
        out, back = sudden[:-apart], sudden[apart:]
        returns = 2 * lengths(position[back + 1] - position[out]) < np.minimum(length[out], length[back])
        chosen = returns & (back - out <= MAX_EXCURSION)
        pairs += zip(out[chosen].tolist(), back[chosen].tolist(), strict=True)
    wrong = np.zeros(len(position), dtype=bool)
    used = -1
    for out_step, back_step in sorted(pairs):
        if out_step > used:  # or the good samples between two spikes would look like a third
            wrong[out_step + 1 : back_step + 1] = True
            used = back_step
    return wrong


def _find_stranded(position: Floats, length: Floats, too_fast: Mask, breaks: Mask) -> Mask:
    """Stretches beside a jump that are a few samples long, or stand still on a stand-in such as 9999."""
    cuts = np.flatnonzero(too_fast | breaks) + 1
    starts, stops = np.insert(cuts, 0, 0), np.append(cuts, len(position))
    travelled = np.insert(np.cumsum(length), 0, 0)
    stand_in = (travelled[stops - 1] == travelled[starts]) & (np.ptp(position[starts], axis=1) == 0)
    jumps = np.pad(too_fast, 1)
    stranded = (jumps[starts] | jumps[stops]) & ((stops - starts <= MAX_EXCURSION) | stand_in)
    return cover(len(position), starts[stranded], stops[stranded])
