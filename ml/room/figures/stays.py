"""When each person was in the room, and by which door they came and went."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ml.room.tracks import RoomTracks
from ml.room.zones import Floor

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]

BLINK = 2.0  # seconds unseen over which a track is still taken as measured
SHORTEST_ABSENCE = 4.0  # seconds; nobody leaves and comes back faster
LONGEST_HIDDEN = 30.0  # seconds for which someone who vanishes away from the doors still counts as present
SHORTEST_STAY = 1.0  # seconds; anything briefer is a false detection
AT_DOOR = 0.3  # metres from a door's zone
NEAR_DOOR = 1.5  # metres; this far off, they must also be walking towards it
APPROACH_SECONDS = 2.0
APPROACH = 0.4  # metres walked in that time
SAME_SPOT = 0.5  # metres
BEYOND_WALL = (0.1, 0.5)  # metres, for coming in and for going out: a camera may see through an open door


@dataclass(frozen=True, eq=False)
class Stay:
    """One person's unbroken time in the room, with a row for each moment."""

    person: int
    time: Floats
    position: Floats  # (rows, 2), metres
    measured: Flags  # False while they are hidden, and the position is a guess
    end: float  # of the last moment

    @property
    def start(self) -> float:
        return float(self.time[0])


@dataclass(frozen=True)
class Passage:
    time: float
    person: int
    door: str
    entering: bool


@dataclass(frozen=True, eq=False)
class Presence:
    stays: list[Stay]
    passages: list[Passage]  # in order of time
    loose_ends: int  # stays that begin or end at no door while the cameras run
    share_outside: float  # of all positions
    step: float
    covered: list[tuple[float, float]]


@dataclass(frozen=True)
class _End:
    """The first or the last moment of a run of sightings."""

    time: float
    person: int
    position: Floats
    door: str | None
    inwards: Floats  # (2,): to where they were a little later, or a little earlier

    @property
    def is_walking(self) -> bool:
        return bool(np.hypot(*self.inwards) >= APPROACH)


def latch(distance: Floats, enter: float, leave: float) -> Flags:
    """True from where `distance` falls below `enter` until it rises above `leave`, so that jitter flips nothing."""
    decided = (distance < enter) | (distance > leave)
    latest = np.maximum.accumulate(np.where(decided, np.arange(len(distance)), 0))
    return np.asarray(distance[latest] < (enter + leave) / 2)


def find_presence(tracks: RoomTracks, floor: Floor, seen: Flags | None = None) -> Presence:
    """`seen`: for each row, whether a camera saw the person then. By default all were."""
    seen = np.ones(len(tracks.time), dtype=bool) if seen is None else seen
    beyond = floor.distance(tracks.position)
    order = np.lexsort((~seen, tracks.time, tracks.person))
    stays: list[Stay] = []
    starts: list[_End] = []
    ends: list[_End] = []
    for rows in np.split(order, np.flatnonzero(np.diff(tracks.person[order])) + 1) if len(order) else []:
        rows = rows[np.diff(tracks.time[rows], prepend=-np.inf) > tracks.step / 2]  # merged tracks may overlap
        rows = rows[latch(beyond[rows], *BEYOND_WALL)]
        for stay, first, last in _stays_of(tracks, floor, rows, seen[rows]):
            stays.append(stay)
            span_start, span_end = tracks.covered[_span(tracks, stay.start)]
            starts += [first] if first.time > span_start + BLINK else []
            ends += [last] if last.time < span_end - BLINK else []
    starts, ends = _without_handovers(starts, ends, tracks.step)
    passages = [
        Passage(round(end.time, 3), end.person, end.door, entering)
        for entering, group in ((True, starts), (False, ends))
        for end in group
        if end.door is not None
    ]
    return Presence(
        stays=stays,
        passages=sorted(passages, key=lambda passage: passage.time),
        loose_ends=len(starts) + len(ends) - len(passages),
        share_outside=float((beyond > BEYOND_WALL[1]).mean()) if len(beyond) else 0.0,
        step=tracks.step,
        covered=tracks.covered,
    )


def _span(tracks: RoomTracks, time: float) -> int:
    """The span of recording that holds this moment."""
    return max(sum(start <= time + tracks.step for start, _ in tracks.covered) - 1, 0)


def _stays_of(tracks: RoomTracks, floor: Floor, rows: Rows, seen: Flags) -> list[tuple[Stay, _End, _End]]:
    """`rows`: one person's, in order of time."""
    if not seen.any():
        return []
    step, person = tracks.step, int(tracks.person[rows[0]])
    breaks = np.cumsum(np.diff(tracks.time[rows], prepend=-np.inf) > 1.5 * step)[seen]
    time, position = tracks.time[rows[seen]], tracks.position[rows[seen]]
    is_kept = np.diff(breaks) == 0  # the tracker held on to them from this sighting to the next
    last = np.append(np.flatnonzero(~is_kept | (np.diff(time) > BLINK + step)), len(time) - 1)
    first = np.append(0, last[:-1] + 1)
    starts = _ends(person, time, position, first, APPROACH_SECONDS, floor)
    ends = _ends(person, time, position, last, -APPROACH_SECONDS, floor)
    absences = [
        run + 1
        for run, (end, start) in enumerate(zip(ends[:-1], starts[1:], strict=True))
        if _span(tracks, end.time) != _span(tracks, start.time) or _was_away(end, start, is_kept[last[run]])
    ]
    stays = []
    for low, high in pairwise([0, *absences, len(first)]):
        start, end = starts[low], ends[high - 1]
        if end.time - start.time + step < SHORTEST_STAY:
            continue
        own = slice(first[low], last[high - 1] + 1)
        moments = start.time + step * np.arange(round((end.time - start.time) / step) + 1)
        path = np.column_stack([np.interp(moments, time[own], axis) for axis in position[own].T])
        run = np.searchsorted(time[first], moments + step / 2) - 1
        # A run's first moment is a break too, so that no step spans a gap of a single moment.
        measured = (moments < time[last][run] + step / 2) & (np.diff(run, prepend=run[0]) == 0)
        stays.append((Stay(person, moments, path, measured, float(moments[-1] + step)), start, end))
    return stays


def _ends(person: int, time: Floats, position: Floats, rows: Rows, inwards: float, floor: Floor) -> list[_End]:
    inner = np.searchsorted(time, time[rows] + inwards, "right" if inwards > 0 else "left") - (inwards > 0)
    doors: list[str | None] = [None] * len(rows)
    nearest = np.full(len(rows), np.inf)
    for door in floor.doors:
        distance = door.distance(position[rows])
        is_heading = (distance <= NEAR_DOOR) & (door.distance(position[inner]) - distance >= APPROACH)
        for index in np.flatnonzero(((distance <= AT_DOOR) | is_heading) & (distance < nearest)):
            doors[index], nearest[index] = door.name, distance[index]
    return [
        _End(float(time[row]), person, position[row], door, position[other] - position[row])
        for row, other, door in zip(rows, inner, doors, strict=True)
    ]


def _was_away(end: _End, start: _End, is_kept: bool) -> bool:
    """Whether someone unseen between these two moments had left, and was not just hidden."""
    gap = start.time - end.time
    if gap <= LONGEST_HIDDEN:
        return gap >= SHORTEST_ABSENCE and end.is_walking and end.door is not None and start.door is not None
    return not is_kept or (end.door is not None and start.door is not None)


def _without_handovers(starts: list[_End], ends: list[_End], step: float) -> tuple[list[_End], list[_End]]:
    """Where one track ends and another takes over on the spot, as after a split, nobody has passed a door."""
    starts = sorted(starts, key=lambda start: start.time)
    times = np.array([start.time for start in starts])
    taken: set[int] = set()
    left = []
    for end in ends:
        wait = 2.5 * step if end.is_walking else LONGEST_HIDDEN
        heirs = (
            index
            for index in range(*np.searchsorted(times, [end.time, end.time + wait]))
            if index not in taken and _takes_over(starts[index], end, step)
        )
        if (heir := next(heirs, None)) is None:
            left.append(end)
        else:
            taken.add(heir)
    return [start for index, start in enumerate(starts) if index not in taken], left


def _takes_over(start: _End, end: _End, step: float) -> bool:
    """Two who pass each other in a doorway are on one spot too, but walk in opposite directions."""
    is_opposed = end.is_walking and start.is_walking and end.inwards @ start.inwards > 0
    return start.person != end.person and not is_opposed and math.dist(start.position, end.position) < SAME_SPOT + step
