"""The default method: follow people on the floor, cut the tracks where in doubt, and join them with hindsight."""

from collections.abc import Sequence

import numpy as np

from ml.kinematics.runs import Indices
from ml.progress import Progress, between
from ml.room.aligning import Alignment, align
from ml.room.claiming import claim, merge_twins
from ml.room.clock import Clock, stretches
from ml.room.cutting import cut_at_changes, cut_at_collisions, cut_at_gaps
from ml.room.followed import Followed
from ml.room.following import follow
from ml.room.joining import join
from ml.room.looks import Looks, learn_looks
from ml.room.observations import Observations
from ml.room.paths import Paths, renumber, smooth
from ml.room.presence import Floor, drop_brief, drop_false, drop_fixtures, find_visits, moments_inside
from ml.room.scene import View
from ml.room.viewpoints import Viewpoint

KNOT = 0.2  # seconds; paths need no finer
FRAGMENT = 0.7  # seconds of sightings, in all cameras together, that make a track worth joining...
VISIT = 1.5  # ...that make a visit to the room...
PERSON = 3.0  # ...and that make a person
PILOT = 300.0  # seconds of the recording from which the cameras are aligned and looks are learnt


def follow_on_floor(
    views: Sequence[View],
    viewpoints: Sequence[Viewpoint],
    seen: Observations,
    looks: Looks | None,
    clock: Clock,
    progress: Progress,
) -> Followed:
    """Takes the observations and the looks that `learn_room` gives."""
    brevity = min(float(clock.covered.lengths.sum()) / (2 * PERSON), 1)  # a short clip can't show anyone for long

    def paths(track: Indices) -> Paths:
        return smooth(seen, track, max(clock.step, KNOT))

    def real(track: Indices, seconds: float) -> Indices:
        return drop_fixtures(seen, drop_false(seen, track, brevity * seconds), viewpoints)

    track = follow(seen, looks, between(progress, 0.05, 0.6))
    track = merge_twins(seen, track, paths(track))
    progress(0.7)
    track = cut_at_gaps(seen, cut_at_collisions(seen, track, paths(track)))
    track = real(track if looks is None else cut_at_changes(seen, track, looks), FRAGMENT)
    if (track < 0).all():
        people = _by_view(views, seen, track)
        return Followed(people, np.empty(0, np.intp), np.empty(0, np.intp), np.empty((0, 2)))
    fragments = paths(track)
    floor = Floor.under(fragments, viewpoints)
    track = join(seen, track, fragments, floor, looks)
    progress(0.8)
    joined = paths(track)
    track = claim(seen, track, joined, looks)
    # A stray box near the path of someone hidden would pull it aside.
    track[drop_brief(seen, cut_at_gaps(seen, track), brevity * FRAGMENT / 2) < 0] = -1
    progress(0.9)
    visit = drop_brief(seen, find_visits(seen, track, joined, floor, clock), brevity * VISIT)
    track = real(np.where(visit < 0, -1, track), PERSON)
    visit = renumber(np.where(track < 0, -1, visit))
    visits = paths(visit)
    visitor = np.empty(len(visits), np.intp)
    visitor[visit[visit >= 0]] = track[visit >= 0]
    stay, moment = moments_inside(visits, visitor, floor, clock)
    return Followed(_by_view(views, seen, track), visitor[stay], moment, visits.at(stay, clock.time(moment))[:, :2])


def learn_room(views: Sequence[View], seen: Observations, clock: Clock) -> tuple[Observations, Looks | None]:
    """Follows people by position alone through a part of the recording, to align the cameras and to learn looks."""
    sample = np.flatnonzero(stretches(seen.time, PILOT))
    pilot, alignment = seen[sample], Alignment.unknown(len(views))
    for _ in range(2):
        track = drop_false(pilot, follow(alignment.apply(pilot)), PERSON)
        alignment = align(pilot, track, max(clock.step, KNOT))
    track = cut_at_gaps(pilot, track)
    looks = learn_looks(views, pilot, np.arange(len(pilot)), track)
    if looks is not None:  # tracks that held two people made everyone seem more alike
        looks = learn_looks(views, seen, sample, cut_at_changes(pilot, track, looks))
    return alignment.apply(seen), looks


def _by_view(views: Sequence[View], seen: Observations, track: Indices) -> list[Indices]:
    people, camera = [np.full(len(view.sightings), -1) for view in views], seen.camera
    for index, found in enumerate(people):
        found[seen.row[camera == index]] = track[camera == index]
    return people
