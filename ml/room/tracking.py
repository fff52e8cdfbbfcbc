"""Follows the people in a room across its cameras."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.runs import Indices
from ml.progress import Progress, between, ignore_progress
from ml.room.agreement import disagreements
from ml.room.aligning import Alignment, align
from ml.room.claiming import claim, merge_twins
from ml.room.clock import Clock, room_clock, stretches
from ml.room.cutting import cut_at_changes, cut_at_gaps
from ml.room.following import follow
from ml.room.joining import join
from ml.room.levelling import level
from ml.room.looks import Looks, learn_looks
from ml.room.observations import Observations, observe
from ml.room.paper import Followed, follow_as_paper
from ml.room.paper_options import PaperOptions
from ml.room.paths import smooth
from ml.room.placing import place
from ml.room.presence import Floor, drop_false, stays
from ml.room.scene import View
from ml.room.tracks import Boxes, RoomTracks
from ml.room.viewpoints import Viewpoint, find_viewpoint

Method = Literal["default", "paper"]

KNOT = 0.2  # seconds; paths need no finer
FRAGMENT = 0.7  # seconds of sightings, in all cameras together, that make a track worth joining...
PERSON = 3.0  # ...and that make a person
PILOT = 300.0  # seconds of the recording from which the cameras are aligned and looks are learnt


def track_people(
    views: Sequence[View],
    *,
    method: Method = "default",
    paper: PaperOptions = PaperOptions(),  # noqa: B008
    progress: Progress = ignore_progress,
) -> RoomTracks:
    if method not in ("default", "paper"):
        raise BadInputError(f'There is no method "{method}". Use "default" or "paper".')
    if len({view.name for view in views}) < len(views):
        raise BadInputError("Two cameras have the same name.")
    clock = room_clock(views)
    viewpoints = level(views, [find_viewpoint(view) for view in views])
    seen = observe(views, [place(view.sightings, at) for view, at in zip(views, viewpoints, strict=True)])
    warnings = disagreements(views, viewpoints, seen)
    if method == "paper":
        found = follow_as_paper(views, clock, paper, between(progress, 0.2, 1))
    else:
        found = _follow_on_floor(views, viewpoints, seen, clock, between(progress, 0.2, 1))
    progress(1)
    return _as_tracks(found, views, clock, warnings)


def _follow_on_floor(
    views: Sequence[View], viewpoints: list[Viewpoint], seen: Observations, clock: Clock, progress: Progress
) -> Followed:
    people = [np.full(len(view.sightings), -1) for view in views]
    nobody = Followed(people, np.empty(0, np.intp), np.empty(0, np.intp), np.empty((0, 2)))
    spacing = max(clock.step, KNOT)
    brevity = min(float(clock.covered.lengths.sum()) / (2 * PERSON), 1)  # a short clip can't show anyone for long
    seen, looks = _learn_room(views, seen, spacing)
    track = follow(seen, looks, between(progress, 0.05, 0.6))
    track = merge_twins(seen, track, smooth(seen, track, spacing))
    track = cut_at_gaps(seen, track)
    if looks is not None:
        track = cut_at_changes(seen, track, looks)
    track = drop_false(seen, track, brevity * FRAGMENT)
    if (track < 0).all():
        return nobody
    progress(0.7)
    paths = smooth(seen, track, spacing)
    floor = Floor.under(paths, viewpoints)
    track = join(seen, track, paths, floor, looks)
    progress(0.8)
    track = claim(seen, track, smooth(seen, track, spacing), looks)
    track = drop_false(seen, track, brevity * PERSON)
    if (track < 0).all():
        return nobody
    progress(0.9)
    paths = smooth(seen, track, spacing)
    person, moment = stays(seen, track, paths, floor, clock)
    camera = seen.camera
    for index, found in enumerate(people):
        found[seen.row[camera == index]] = track[camera == index]
    return Followed(people, person, moment, paths.at(person, clock.time(moment))[:, :2])


def _learn_room(views: Sequence[View], seen: Observations, spacing: float) -> tuple[Observations, Looks | None]:
    """Follows people by position alone through a part of the recording, to align the cameras and to learn looks."""
    sample = np.flatnonzero(stretches(seen.time, PILOT))
    pilot, alignment = seen[sample], Alignment.unknown(len(views))
    for _ in range(2):
        track = drop_false(pilot, follow(alignment.apply(pilot)), PERSON)
        alignment = align(pilot, track, spacing)
    track = cut_at_gaps(pilot, track)
    looks = learn_looks(views, seen, sample, track)
    if looks is not None:  # tracks that held two people made everyone seem more alike
        looks = learn_looks(views, seen, sample, cut_at_changes(pilot, track, looks[sample]))
    return alignment.apply(seen), looks


def _as_tracks(found: Followed, views: Sequence[View], clock: Clock, warnings: list[str]) -> RoomTracks:
    number = _numbers(found)
    person = number[found.person]
    order = np.lexsort((person, found.moment))
    people, boxes = {}, {}
    for view, labels in zip(views, found.people, strict=True):
        people[view.name] = number[labels]
        rows = np.flatnonzero(people[view.name])
        box = view.sightings.box[rows].astype(np.float64)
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
