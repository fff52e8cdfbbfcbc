"""Who is who, after merges, splits and names."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.room.figures.summing import role_names
from ml.room.tracks import RoomTracks

EditKind = Literal["merge", "split", "name"]

APART = 0.8  # metres; two cameras that disagree can make a double of one person nearer than this
LONGEST_APART = 1.0  # seconds


@dataclass(frozen=True)
class Edit:
    kind: EditKind
    people: tuple[int, ...]
    time: float = 0.0  # of a split: from here on it is someone else
    role: str = ""  # of a name; empty takes it back


@dataclass(frozen=True, eq=False)
class Roster:
    tracks: RoomTracks  # with the edited people, so one may have two rows at a moment
    seen: NDArray[np.bool_]  # for each row, whether a camera saw them
    roles: dict[int, str] = field(default_factory=dict)
    moves: tuple[tuple[int, float, int], ...] = ()  # in order: this person, from this time on, is that person

    def name(self, person: int) -> str:
        return role_names(self.roles).get(person, f"Person {person}")

    def relabel(self, person: NDArray[np.integer], time: NDArray[np.float64]) -> NDArray[np.int64]:
        """The edited numbers of people who have the tracker's."""
        edited = person.astype(np.int64)
        for old, since, new in self.moves:
            edited[(edited == old) & (time >= since)] = new
        return edited

    def seen_times(self, person: int) -> NDArray[np.float64]:
        return np.unique(self.tracks.time[(self.tracks.person == person) & self.seen])

    def describe(self, edit: Edit) -> str:
        names = " and ".join(self.name(person) for person in edit.people)
        if edit.kind == "name":
            return f'Named {names} "{edit.role}"' if edit.role else f"Took back the name of {names}"
        return f"Merged {names}" if edit.kind == "merge" else f"Split {names} at {clock(edit.time)}"

    def apply(self, edit: Edit) -> "Roster":
        """Raises `BadInputError` for an edit that cannot be right."""
        for person in edit.people:
            if not (self.tracks.person == person).any():
                raise BadInputError(f"There is no person {person} in this room.")
        if edit.kind == "merge":
            return self._merge(sorted(set(edit.people)))
        if len(edit.people) != 1:
            raise BadInputError(f"Give one person to {edit.kind}.")
        if edit.kind == "split":
            return self._split(edit.people[0], edit.time)
        roles = self.roles | {edit.people[0]: edit.role}
        return replace(self, roles={person: role for person, role in roles.items() if role})

    def _merge(self, people: list[int]) -> "Roster":
        if len(people) < 2:
            raise BadInputError("Give two or more people to merge.")
        for index, first in enumerate(people):
            for second in people[index + 1 :]:
                self._check_not_apart(first, second)
        own = sorted({self.roles[person] for person in people if person in self.roles})
        if len(own) > 1:
            raise BadInputError(f'One is named "{own[0]}" and another "{own[1]}". Take back the wrong name first.')
        roles = {person: role for person, role in self.roles.items() if person not in people}
        merged = replace(self, roles=roles | ({people[0]: own[0]} if own else {}))
        for person in people[1:]:
            merged = merged._move(person, -np.inf, people[0])
        return merged

    def _check_not_apart(self, first: int, second: int) -> None:
        tracks = self.tracks
        ours, theirs = (np.flatnonzero((tracks.person == person) & self.seen) for person in (first, second))
        times, here, there = np.intersect1d(tracks.time[ours], tracks.time[theirs], return_indices=True)
        distance = np.linalg.norm(tracks.position[ours[here]] - tracks.position[theirs[there]], axis=1)
        if (distance > APART).sum() * tracks.step > LONGEST_APART:
            raise BadInputError(
                f"{self.name(first)} and {self.name(second)} are seen {distance.max():.1f} m apart at "
                f"{clock(times[distance.argmax()])}, so they are two people. If a track changes person, split it first."
            )

    def _split(self, person: int, time: float) -> "Roster":
        times = self.seen_times(person)
        if not (len(times) and times[0] < time <= times[-1]):
            raise BadInputError(f"{self.name(person)} is not seen both before and after {clock(time)}.")
        highest = max([int(self.tracks.person.max()), *(max(old, new) for old, _, new in self.moves)])
        return self._move(person, time, highest + 1)  # a number that was merged away is not used again

    def _move(self, old: int, since: float, new: int) -> "Roster":
        person = np.where((self.tracks.person == old) & (self.tracks.time >= since), new, self.tracks.person)
        return replace(self, tracks=replace(self.tracks, person=person), moves=(*self.moves, (old, since, new)))


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(abs(seconds)), 60)
    text = f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    return f"-{text}" if seconds <= -1 else text
