"""Follows the people in a room across its cameras."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ml.errors import BadInputError
from ml.progress import Progress, between, ignore_progress
from ml.room.agreement import disagreements
from ml.room.clock import room_clock
from ml.room.followed import as_tracks
from ml.room.fusing import follow_on_floor, learn_room
from ml.room.levelling import level
from ml.room.missed import missed_boxes
from ml.room.observations import observe
from ml.room.paper import follow_as_paper
from ml.room.paper_options import PaperOptions
from ml.room.scene import View
from ml.room.tracks import RoomTracks
from ml.room.viewpoints import find_viewpoint

Method = Literal["default", "paper"]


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
    seen = observe(views, viewpoints)
    warnings = disagreements(views, viewpoints, seen)
    progress(0.2)
    if method == "paper":
        tracks = as_tracks(follow_as_paper(views, clock, paper, between(progress, 0.2, 1)), views, clock, warnings)
    else:
        seen, looks = learn_room(views, seen, clock)
        found = follow_on_floor(views, viewpoints, seen, looks, clock, between(progress, 0.2, 1))
        del seen, looks  # of a long recording, they are as large as the result
        tracks = as_tracks(found, views, clock, warnings)
        missed = {view.name: missed_boxes(view, at, tracks) for view, at in zip(views, viewpoints, strict=True)}
        tracks = replace(tracks, missed=missed)
    progress(1)
    return tracks
