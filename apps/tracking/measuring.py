"""A case's room figures. They are worked out on request, so they follow its zones, phases and edits."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

import numpy as np

from apps.annotations.models import Timeline
from apps.annotations.timelines import segments_of
from apps.cases.models import Case, Track
from apps.tracking.editing import Edited
from ml.room.figures.stays import Presence, find_presence
from ml.room.figures.summing import RoomFigures, room_figures
from ml.room.zones import Floor
from ml.segmentation.segments import Segment


@dataclass(frozen=True)
class CameraBoxes:
    camera: UUID
    time: list[float]  # on the case's clock
    person: list[int]
    box: list[list[float]]  # left, top, right and bottom, as shares of the picture


@dataclass(frozen=True)
class StaffBoxes:
    cameras: list[CameraBoxes]


@lru_cache(maxsize=2)
def presence(edited: Edited, floor: Floor) -> Presence:
    return find_presence(edited.roster.tracks, floor, edited.roster.seen)


def case_figures(case: Case, edited: Edited, floor: Floor) -> RoomFigures:
    timeline = Timeline.objects.current().filter(case=case, track__kind=Track.Kind.PHASE).first()
    return _figures(edited, floor, tuple(segments_of(timeline)) if timeline else ())


@lru_cache(maxsize=2)
def _figures(edited: Edited, floor: Floor, phases: tuple[Segment, ...]) -> RoomFigures:
    return room_figures(presence(edited, floor), floor, roles=edited.roster.roles, phases=phases)


def staff_boxes(edited: Edited, start: float, end: float) -> StaffBoxes:
    evidence = edited.evidence.between(start, end)
    people = edited.roster.relabel(evidence.person, evidence.time)
    cameras = []
    for index, (camera, *size) in enumerate(edited.tracking.cameras):
        own = evidence.camera == index
        shares = (evidence.box[own] / np.tile(size, 2)).round(4).tolist()
        cameras.append(CameraBoxes(UUID(camera), evidence.time[own].round(3).tolist(), people[own].tolist(), shares))
    return StaffBoxes(cameras)
