"""What either method finds, and how it becomes a room's tracks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.room.clock import Clock
from ml.room.scene import View
from ml.room.tracks import Boxes, RoomTracks


@dataclass(frozen=True)
class Followed:
    """People are numbered from 0 in any order, and -1 is nobody."""

    people: list[Indices]  # for each view, the person of each sighting
    person: Indices  # (rows,)
    moment: Indices
    position: Floats  # (rows, 2)


def as_tracks(found: Followed, views: Sequence[View], clock: Clock, warnings: list[str]) -> RoomTracks:
    number = _numbers(found)
    person = number[found.person]
    order = np.lexsort((person, found.moment))
    people, boxes = {}, {}
    for view, labels in zip(views, found.people, strict=True):
        people[view.name] = number[labels]
        rows = np.flatnonzero(people[view.name])
        box = view.sightings.box[rows]
        boxes[view.name] = Boxes(view.sightings.time[rows] + view.offset, people[view.name][rows], box)
    covered = list(zip(clock.covered.start.tolist(), clock.covered.end.tolist(), strict=True))
    time = clock.time(found.moment[order])
    return RoomTracks(time, person[order], found.position[order], clock.step, covered, people, boxes, warnings)


def _numbers(found: Followed) -> Indices:
    """From 1, in order of first appearance. The last entry, which -1 picks, is 0."""
    known, first = np.unique(found.person[np.argsort(found.moment, kind="stable")], return_index=True)
    number = np.zeros(max(labels.max(initial=-1) for labels in found.people) + 2, np.int64)
    number[known[np.argsort(first)]] = np.arange(1, len(known) + 1)
    return number
