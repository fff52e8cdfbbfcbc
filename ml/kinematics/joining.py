"""Puts the recordings of a case on the case's clock."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.cleaning import insert_breaks, shorten_list
from ml.kinematics.motion import Hand, Motion, Side

_MIN_SEAM = 1e-6  # seconds, so that a break's own time fits between two parts


def join_motions(parts: Sequence[tuple[Motion, float]]) -> Motion:
    """Join recordings, each at its offset in seconds, with a break at each seam.

    Where two overlap for one hand, the later in the list wins. Samples before time 0 are not part of the case.
    A hand has orientation or grip only if all of its parts do.
    """
    pieces: dict[Side, list[Hand]] = {}
    for motion, offset in parts:
        for side, hand in motion.hands.items():
            shifted = replace(hand, time=hand.time + offset)
            new = _cut(shifted, int(np.searchsorted(shifted.time, 0)), None)
            if new is not None:
                pieces[side] = [*(rest for old in pieces.get(side, []) for rest in _outside(old, new)), new]
    if not pieces:
        raise BadInputError("No motion lies after the start of the case. Check the recordings' offsets.")

    duration = max(offset + motion.duration for motion, offset in parts)
    left_out = [
        replace(entry, start=max(entry.start + offset, 0.0), end=entry.end + offset)
        for motion, offset in parts
        for entry in motion.left_out
        if entry.end + offset > 0
    ]
    starts = (motion.started_at - offset for motion, offset in parts if motion.started_at is not None)
    hands = {side: _chain(hands) for side, hands in pieces.items()}
    return Motion(hands, duration, shorten_list(left_out), next(starts, None))


def _outside(old: Hand, new: Hand) -> list[Hand]:
    """What remains of `old` before and after `new`."""
    before, after = np.searchsorted(old.time, [new.time[0] - _MIN_SEAM, new.time[-1] + _MIN_SEAM]).tolist()
    return [piece for piece in (_cut(old, 0, before), _cut(old, after, None)) if piece is not None]


def _cut(hand: Hand, start: int, stop: int | None) -> Hand | None:
    """These samples without a break at either end, or None if that leaves none."""
    usable = np.isfinite(hand.position[start:stop, 0])
    if not usable.any():
        return None
    kept = slice(start + int(np.argmax(usable)), start + len(usable) - int(np.argmax(usable[::-1])))
    return Hand(
        time=hand.time[kept],
        position=hand.position[kept],
        orientation=None if hand.orientation is None else hand.orientation[kept],
        grip=None if hand.grip is None else hand.grip[kept],
    )


def _chain(pieces: list[Hand]) -> Hand:
    if len(pieces) == 1:
        return pieces[0]
    pieces = sorted(pieces, key=lambda piece: piece.time[0])
    orientations = [piece.orientation for piece in pieces if piece.orientation is not None]
    grips = [piece.grip for piece in pieces if piece.grip is not None]
    hand = Hand(
        time=np.concatenate([piece.time for piece in pieces]),
        position=np.concatenate([piece.position for piece in pieces]),
        orientation=np.concatenate(orientations) if len(orientations) == len(pieces) else None,
        grip=np.concatenate(grips) if len(grips) == len(pieces) else None,
    )
    return insert_breaks(hand, np.cumsum([len(piece.time) for piece in pieces[:-1]]))
