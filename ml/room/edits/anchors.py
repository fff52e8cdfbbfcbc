"""Carrying an edit over to tracks that were made again, in which people have other numbers and other times."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.room.edits.evidence import Evidence
from ml.room.edits.roster import Edit, Roster

SAMPLES = 64  # boxes, spread over a person's time
LEAST_FOUND = 0.1  # the share of them that must still be tracked
LEAST_AGREEMENT = 0.85  # and of those, the share that must be one person's
MOST_GROWTH = 1.2  # of a person's time, before it may be someone else's too


@dataclass(frozen=True)
class Anchor:
    """One track, or one side of a split."""

    keys: list[int]
    seconds: float  # in the room
    role: str


@dataclass(frozen=True)
class AnchoredEdit:
    edit: Edit
    anchors: list[Anchor]
    span: tuple[float, float]  # that was recorded then
    cut: list[tuple[int, float]]  # of a split: boxes near it, each with the seconds from it to the split


def anchor_edit(edit: Edit, roster: Roster, evidence: Evidence) -> AnchoredEdit:
    """`roster`: as it is before the edit."""
    people = roster.relabel(evidence.person, evidence.time)
    groups = [(person, np.flatnonzero(people == person)) for person in edit.people]
    cut: list[tuple[int, float]] = []
    if edit.kind == "split":
        person, rows = groups[0]
        at = int(np.searchsorted(evidence.time[rows], edit.time))
        groups = [(person, rows[:at]), (person, rows[at:])]
        near = rows[max(at - 8, 0) : at + 8]
        cut = list(zip(evidence.keys(near).tolist(), (edit.time - evidence.time[near]).tolist(), strict=True))
    span = (roster.tracks.covered[0][0], roster.tracks.covered[-1][1])
    anchors = [
        Anchor(evidence.keys(_spread(rows)).tolist(), _seconds(roster, person, span), roster.roles.get(person, ""))
        for person, rows in groups
    ]
    return AnchoredEdit(edit, anchors, span, cut)


def carry_over(anchored: AnchoredEdit, roster: Roster, evidence: Evidence) -> Edit | None:
    """The same edit for these tracks, or None if they have no need of it. Raises `BadInputError` if it is in doubt."""
    edit = anchored.edit
    people = [_find(anchor, roster, evidence) for anchor in anchored.anchors]
    distinct = tuple(dict.fromkeys(people))
    if edit.kind == "split":
        return None if len(distinct) > 1 else Edit("split", distinct, _cut_time(anchored, evidence))
    if edit.kind == "merge" and len(distinct) == 1:
        return None
    for person in distinct:
        own = [anchor for anchor, found in zip(anchored.anchors, people, strict=True) if found == person]
        if _seconds(roster, person, anchored.span) > MOST_GROWTH * sum(anchor.seconds for anchor in own) + 2:
            raise BadInputError(f"That track is now only a part of {roster.name(person)}.")
    if edit.kind == "name" and roster.roles.get(people[0], "") not in ("", edit.role, anchored.anchors[0].role):
        raise BadInputError(f"That track is now one with {roster.name(people[0])}.")
    return replace(edit, people=distinct)


def _spread(rows: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.asarray(rows[np.linspace(0, len(rows) - 1, min(SAMPLES, len(rows))).round().astype(int)])


def _seconds(roster: Roster, person: int, span: tuple[float, float]) -> float:
    """In the room, whether seen or not, so that one more camera changes little."""
    times = np.unique(roster.tracks.time[roster.tracks.person == person])
    return float(((times >= span[0]) & (times < span[1])).sum() * roster.tracks.step)


def _find(anchor: Anchor, roster: Roster, evidence: Evidence) -> int:
    rows = evidence.find(anchor.keys)
    if len(rows) <= LEAST_FOUND * len(anchor.keys):
        raise BadInputError("The detections that it was made on are no longer tracked.")
    people, votes = np.unique(roster.relabel(evidence.person[rows], evidence.time[rows]), return_counts=True)
    if votes.max() < LEAST_AGREEMENT * len(rows):
        first, second = (roster.name(int(person)) for person in people[np.argsort(-votes)[:2]])
        raise BadInputError(f"That track is now partly {first} and partly {second}.")
    return int(people[votes.argmax()])


def _cut_time(anchored: AnchoredEdit, evidence: Evidence) -> float:
    times = [float(time) + lag for key, lag in anchored.cut for time in evidence.time[evidence.find([key])]]
    if not times:
        raise BadInputError("The detections at the moment of the split are no longer tracked.")
    return round(float(np.median(times)), 3)
