"""Which hand holds a tool.

Tools come in through fixed ports, so the left hand's is mostly left of the other. The evidence is added up over a whole
track, and so a tool that reaches across keeps its side.
"""

import re

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats

Indices = NDArray[np.int64]

LEFT, NEITHER, RIGHT = -1, 0, 1
ALONE = 0.15  # the weight of a lone tool's place in the picture, where its order among two tools has 1
HABIT = 0.8  # the most evidence that the usual side of a label adds to each box; below 1, so a tool can change hands
FIRST_GUESS = 4.0  # seconds of it with which a track starts
ENCOUNTER = 0.12  # image widths; two tools of one kind that come closer may be taken for each other
SWAP = 4.0  # seconds of evidence that it takes to believe so
_LOOSE = {"bag", "clip", "drain", "gauze", "mesh", "needle", "specimen", "sponge", "suture", "swab", "thread", "trocar"}


def named_side(label: str) -> int | None:
    """What the label itself says: LEFT or RIGHT, NEITHER for a thing that no hand steers, or nothing."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", label)]
    if words and words[-1].removesuffix("s") in _LOOSE:
        return NEITHER
    if "angle" in words or "angled" in words:  # a right-angle dissector
        return None
    return LEFT if "left" in words else RIGHT if "right" in words else None


def find_sides(labels: list[str], track: Indices, row: Indices, label: Indices, centre: Floats, rate: float) -> Indices:
    """Each box's side. Boxes are in order of `track` and then of `row`, with their centres in image widths."""
    named = [named_side(name) for name in labels]
    is_held = np.array([side != NEITHER for side in named])[label]
    evidence, weight = _evidence(row, centre[:, 0], is_held)
    is_apart = _apart_from_twin(row, label, centre)
    usual = np.bincount(label, evidence * weight) / np.maximum(np.bincount(label, weight), 1)
    habit = (3 * usual).clip(-HABIT, HABIT)[label] * ~is_apart
    # Two tools of one kind may be taken for each other when they meet, so each meeting starts a new piece of a track.
    is_first = np.diff(track, prepend=-1) != 0
    piece = np.cumsum(is_first | np.diff(is_apart, prepend=False)) - 1
    sums = np.bincount(piece, (evidence + habit) * weight / rate)
    sums[piece[is_first]] += FIRST_GUESS * habit[is_first]
    decided = [side for part in np.split(sums, piece[is_first][1:]) for side in _decide(part.tolist())]
    sides: Indices = np.array(decided)[piece]
    for index, side in enumerate(named):
        if side is not None:
            sides[label == index] = side
    return sides


def _evidence(row: Indices, across: Floats, is_held: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """From -1 for left to 1 for right, and its weight."""
    others = np.bincount(row, is_held)[row] - is_held
    their_place = (np.bincount(row, across * is_held)[row] - across * is_held) / np.maximum(others, 1)
    lead = np.where(others > 0, (across - their_place) / 0.05, (across - 0.5) / 0.2)
    return lead.clip(-1, 1), np.where(others > 0, 1, ALONE)


def _apart_from_twin(row: Indices, label: Indices, centre: Floats) -> NDArray[np.bool_]:
    """Whether another tool of the same kind is in view, and too far away for a mix-up."""
    order = np.lexsort((centre[:, 0], label, row))
    are_alike = (np.diff(row[order]) == 0) & (np.diff(label[order]) == 0)
    are_apart = are_alike & (np.linalg.norm(np.diff(centre[order], axis=0), axis=1) > ENCOUNTER)
    is_apart = np.empty(len(row), bool)
    is_apart[order] = np.r_[are_apart, False] | np.r_[False, are_apart]
    return is_apart


def _decide(sums: list[float]) -> list[int]:
    """The sides of one track's pieces that agree best with their evidence, where each change costs SWAP."""
    leads = []  # by how much the best choice so far that ends on the right beats the best that ends on the left
    lead = 0.0
    for evidence in sums:
        lead = min(max(lead, -SWAP), SWAP) + evidence
        leads.append(lead)
    side = RIGHT if lead >= 0 else LEFT
    sides = []
    for lead in reversed(leads):
        side = -side if side * lead < -SWAP else side
        sides.append(side)
    return sides[::-1]
