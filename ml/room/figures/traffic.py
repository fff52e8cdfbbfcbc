"""How many people were in the room, and how often its doors were used."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.room.figures.stays import Passage, Presence
from ml.room.zones import Floor
from ml.segmentation.segments import Segment

HOUR = 3600


@dataclass(frozen=True)
class Headcount:
    time: float  # it holds until the next
    count: int | None  # None while no camera records


@dataclass(frozen=True)
class DoorCount:
    door: str
    entries: int
    exits: int


@dataclass(frozen=True)
class Period:
    """An hour of the case's clock, or all the stretches of one phase."""

    name: str
    start: float
    seconds: float  # for which a camera recorded
    entries: int
    exits: int
    per_hour: float  # entries and exits together, for each hour recorded
    mean_headcount: float
    doors: list[DoorCount]


def headcounts(presence: Presence) -> list[Headcount]:
    starts, ends = (np.sort([getattr(stay, edge) for stay in presence.stays]) for edge in ("start", "end"))
    edges = np.ravel(presence.covered)
    times = np.unique(np.concatenate([starts, ends, edges]).round(3))
    after = times + 0.001
    counts = np.searchsorted(starts, after) - np.searchsorted(ends, after)
    counts[np.searchsorted(edges, after) % 2 == 0] = -1
    changes = np.flatnonzero(np.diff(counts, prepend=-1))
    return [Headcount(float(times[at]), None if counts[at] < 0 else int(counts[at])) for at in changes]


def count_doors(passages: Sequence[Passage], floor: Floor) -> list[DoorCount]:
    counts = Counter((passage.door, passage.entering) for passage in passages)
    return [DoorCount(door.name, counts[door.name, True], counts[door.name, False]) for door in floor.doors]


def hours(presence: Presence) -> list[Segment]:
    """Hour 1 begins at 0 on the case's clock."""
    spans = (range(math.floor(start / HOUR), math.ceil(end / HOUR)) for start, end in presence.covered)
    names = {hour: f"Hour {hour + 1}" if hour >= 0 else "Before the start" for span in spans for hour in span}
    return [Segment(hour * HOUR, (hour + 1) * HOUR, name) for hour, name in names.items()]


def periods(presence: Presence, floor: Floor, segments: Sequence[Segment]) -> list[Period]:
    """One for each label that has recorded time, in the order in which they begin."""
    stays = [(stay.start, stay.end) for stay in presence.stays]
    times = np.array([passage.time for passage in presence.passages])
    by_label: dict[str, list[tuple[float, float]]] = {}
    for segment in sorted(segments, key=lambda segment: segment.start):
        by_label.setdefault(segment.label, []).append((segment.start, segment.end))
    found = []
    for label, spans in by_label.items():
        if (seconds := _overlap(presence.covered, spans)) > 0:
            passages = [one for low, high in np.searchsorted(times, spans) for one in presence.passages[low:high]]
            entries = sum(passage.entering for passage in passages)
            period = Period(
                name=label,
                start=spans[0][0],
                seconds=seconds,
                entries=entries,
                exits=len(passages) - entries,
                per_hour=len(passages) / seconds * HOUR,
                mean_headcount=_overlap(stays, spans) / seconds,
                doors=count_doors(passages, floor),
            )
            found.append(period)
    return found


def _overlap(first: Sequence[tuple[float, float]], second: Sequence[tuple[float, float]]) -> float:
    starts, ends = np.reshape(first, (-1, 2)).T
    return sum(float((np.clip(ends, *span) - np.clip(starts, *span)).sum()) for span in second)
