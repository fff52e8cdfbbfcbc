"""All of a room's figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ml.room.figures import traffic
from ml.room.figures.stays import Passage, Presence, Stay, latch
from ml.room.figures.walking import distance_walked
from ml.room.zones import Floor, Zone, ZoneKind
from ml.segmentation.segments import Segment

ZONE_EDGE = 0.2  # metres that someone must be past a zone's edge, either way, to have crossed it
MOST_OUTSIDE = 0.2
NO_DOORS = "This room has no door zones, so no entries or exits are counted. An admin can draw them."
LOOSE_ENDS = (
    "Tracks that begin or end away from every door: {}. They count as no entry or exit. "
    "Merge those that are one person, or have a door's zone drawn where people leave the cameras' sight."
)
OUTSIDE = (
    "{:.0%} of the tracked positions lie outside the room, and are left out. "
    "Unless a camera sees beyond the walls, the room's size or origin does not match the calibrations."
)


@dataclass(frozen=True)
class RoomSpan:
    start: float
    end: float


@dataclass(frozen=True)
class StaffMember:
    id: int
    name: str
    role: str  # empty until someone names it
    visits: list[RoomSpan]
    seconds: float
    distance: float  # metres walked
    zone_seconds: list[float]  # in the order of the zones


@dataclass(frozen=True)
class ZoneUse:
    name: str
    kind: ZoneKind
    seconds: float  # of all people together
    entries: int  # times that someone stepped in


@dataclass(frozen=True)
class RoomFigures:
    start: float
    end: float
    covered: list[RoomSpan]  # when any camera recorded
    people: list[StaffMember]
    headcount: list[traffic.Headcount]
    peak_headcount: int
    mean_headcount: float
    passages: list[Passage]
    doors: list[traffic.DoorCount]
    hours: list[traffic.Period]
    phases: list[traffic.Period]
    zones: list[ZoneUse]
    notices: list[str]


def room_figures(
    presence: Presence, floor: Floor, *, roles: Mapping[int, str] | None = None, phases: Sequence[Segment] = ()
) -> RoomFigures:
    by_person: dict[int, list[Stay]] = {}
    for stay in presence.stays:
        by_person.setdefault(stay.person, []).append(stay)
    roles = {person: role for person, role in (roles or {}).items() if person in by_person}
    names = role_names(roles)
    people, entries = [], np.zeros(len(floor.zones), dtype=int)
    for person, stays in by_person.items():
        uses = [_zone_use(zone, stays) for zone in floor.zones]
        entries += np.array([count for _, count in uses], dtype=int)
        member = StaffMember(
            id=person,
            name=names.get(person, f"Person {person}"),
            role=roles.get(person, ""),
            visits=[RoomSpan(round(stay.start, 3), round(stay.end, 3)) for stay in stays],
            seconds=sum(stay.end - stay.start for stay in stays),
            distance=sum(distance_walked(stay, presence.step) for stay in stays),
            zone_seconds=[moments * presence.step for moments, _ in uses],
        )
        people.append(member)
    covered = [RoomSpan(*span) for span in presence.covered]
    headcount = traffic.headcounts(presence)
    return RoomFigures(
        start=covered[0].start if covered else 0.0,
        end=covered[-1].end if covered else 0.0,
        covered=covered,
        people=people,
        headcount=headcount,
        peak_headcount=max((one.count or 0 for one in headcount), default=0),
        mean_headcount=sum(one.seconds for one in people) / (sum(span.end - span.start for span in covered) or 1),
        passages=presence.passages,
        doors=traffic.count_doors(presence.passages, floor),
        hours=traffic.periods(presence, floor, traffic.hours(presence)),
        phases=traffic.periods(presence, floor, phases),
        zones=[
            ZoneUse(zone.name, zone.kind, sum(one.zone_seconds[index] for one in people), int(entries[index]))
            for index, zone in enumerate(floor.zones)
        ],
        notices=_notices(presence, floor),
    )


def role_names(roles: Mapping[int, str]) -> dict[int, str]:
    """People who share a role are numbered."""
    totals = Counter(roles.values())
    so_far: Counter[str] = Counter()
    names = {}
    for person, role in sorted(roles.items()):
        so_far[role] += 1
        names[person] = f"{role} {so_far[role]}" if totals[role] > 1 else role
    return names


def _zone_use(zone: Zone, stays: list[Stay]) -> tuple[int, int]:
    """Moments inside, and times stepped in."""
    corners = np.array(zone.outline)
    edge = min(ZONE_EDGE, float(np.ptp(corners, axis=0).min()) / 4)  # a narrow zone must keep an inside
    position = np.concatenate([stay.position for stay in stays])
    near = ((position > corners.min(axis=0) - edge) & (position < corners.max(axis=0) + edge)).all(axis=1)
    distance = np.full(len(position), np.inf)
    distance[near] = zone.distance(position[near])
    firsts = np.cumsum([len(stay.time) for stay in stays[:-1]], dtype=int)
    entries = sum(int((np.diff(latch(part, -edge, edge).astype(int)) > 0).sum()) for part in np.split(distance, firsts))
    return int((distance < 0).sum()), entries


def _notices(presence: Presence, floor: Floor) -> list[str]:
    notices = [OUTSIDE.format(presence.share_outside)] if presence.share_outside > MOST_OUTSIDE else []
    if not floor.doors:
        return [*notices, NO_DOORS]
    return [*notices, LOOSE_ENDS.format(presence.loose_ends)] if presence.loose_ends else notices
