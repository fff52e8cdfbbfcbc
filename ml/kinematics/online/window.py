"""A stream's latest rows, cleaned and read as a file's are."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.cleaning import clean_motion
from ml.kinematics.motion import Floats, Hand, Motion
from ml.kinematics.online.chunks import to_hands
from ml.kinematics.runs import Mask
from ml.kinematics.steps import HandSteps, Steps, inputs_of, read_steps


def clean_rows(rows: Floats, inputs: list[str]) -> Motion | None:
    """None unless they hold all of `inputs`."""
    if not len(rows):
        return None
    hands = to_hands(rows.copy(), inputs)
    for hand in hands.values():
        hand.position[_find_stand_ins(hand.position)] = np.nan
    try:
        with np.errstate(over="ignore", invalid="ignore"):
            motion = clean_motion(rows[:, 0], hands)
    except BadInputError:
        return None
    return motion if set(inputs) <= set(inputs_of(motion)) else None


def steps_between(motion: Motion | None, inputs: list[str], start: float, end: float) -> Steps | None:
    if motion is None:
        return None
    steps = read_steps(motion, inputs)
    first, stop = np.searchsorted(steps.start, [start, end])
    return cut_steps(steps, slice(first, stop)) if first < stop else None


def hold_channels(rows: Floats, motion: Motion, inputs: list[str], before: float) -> None:
    """Writes the cleaned orientation and grip into the earlier rows, so that a held value outlasts the window."""
    for side, recorded in to_hands(rows, inputs).items():
        cleaned: Hand = motion.hands[side]
        final = np.flatnonzero(np.isfinite(cleaned.position[:, 0]) & (cleaned.time < before))
        own = np.searchsorted(recorded.time, cleaned.time[final])
        for raw, held in ((recorded.orientation, cleaned.orientation), (recorded.grip, cleaned.grip)):
            if raw is not None and held is not None:
                raw[own] = held[final]


def cut_steps(steps: Steps, part: slice) -> Steps:
    return _combine(lambda signal: signal[part], steps)


def join_steps(first: Steps, second: Steps) -> Steps:
    return _combine(lambda *signals: np.concatenate(signals), first, second)


def _combine(make: Callable[..., Floats], *parts: Steps) -> Steps:
    """Makes each array from the same one of all `parts`."""

    def signal(holders: Sequence[object], name: str) -> Any:
        arrays = [getattr(holder, name) for holder in holders]
        return None if arrays[0] is None else make(*arrays)

    hands = [
        HandSteps(*(signal(alike, field.name) for field in fields(HandSteps)))
        for alike in zip(*(part.hands for part in parts), strict=True)
    ]
    return Steps(signal(parts, "start"), signal(parts, "end"), hands)


def _find_stand_ins(position: Floats) -> Mask:
    """Runs of one number such as 9999. In a file the jump that leads to one shows it up, but a window may lack that."""
    alike = (position == position[:, :1]).all(axis=1) & (position[:, 0] != 0)
    repeats = alike[1:] & alike[:-1] & (position[1:, 0] == position[:-1, 0])
    found: Mask = np.append(repeats, False) | np.insert(repeats, 0, False)
    return found
