"""Boxes for the frames in which a camera briefly lost someone whom it saw before and after."""

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.kinematics.spans import count_within
from ml.room.paths import by_track
from ml.room.scene import View
from ml.room.tracks import Boxes, RoomTracks
from ml.room.viewpoints import Viewpoint

LONGEST = 4.0  # seconds
CHEST = 1.2  # metres


def missed_boxes(view: View, viewpoint: Viewpoint, tracks: RoomTracks) -> Boxes:
    """Each is interpolated, and then moved as the person's track strays from a straight line in the picture."""
    sightings, people = view.sightings, tracks.people[view.name]
    order = by_track(people - 1)
    frame, times = sightings.frame[order], sightings.frame_times + view.offset
    gaps = np.flatnonzero((np.diff(people[order]) == 0) & (np.diff(frame) > 1) & (np.diff(times[frame]) <= LONGEST))
    counts = frame[gaps + 1] - frame[gaps] - 1
    gap = np.repeat(gaps, counts)
    person, time = people[order[gap]], times[frame[gap] + 1 + count_within(counts)]
    before, after = times[frame[gap]], times[frame[gap + 1]]
    share = ((time - before) / (after - before))[:, None]
    box = (1 - share) * sightings.box[order[gap]] + share * sightings.box[order[gap + 1]]

    floor = _positions(tracks, np.tile(person, 3), np.concatenate([before, time, after]))
    first, now, last = np.split(viewpoint.calibration.distort(viewpoint.project(floor, CHEST)), 3)
    box += np.tile(np.nan_to_num(now - (1 - share) * first - share * last), 2)
    centre = (box[:, :2] + box[:, 2:]) / 2 / sightings.image_size
    shown = np.flatnonzero(np.isfinite(now[:, 0]) & (np.abs(centre - 0.5) < 0.5).all(axis=1))
    shown = shown[np.argsort(time[shown], kind="stable")]
    return Boxes(time[shown], person[shown], box[shown].clip(0, np.tile(sightings.image_size, 2)))


def _positions(tracks: RoomTracks, person: Indices, time: Floats) -> Floats:
    """NaN for someone who is out of the room."""
    position = np.full((len(time), 2), np.nan)
    order = np.argsort(tracks.person, kind="stable")
    people = tracks.person[order]
    for someone in np.unique(person):
        rows, asked = order[slice(*np.searchsorted(people, [someone, someone + 1]))], np.flatnonzero(person == someone)
        known = tracks.time[rows]
        nearest = known[np.searchsorted((known[1:] + known[:-1]) / 2, time[asked])]
        asked = asked[np.abs(nearest - time[asked]) < tracks.step]
        position[asked] = np.column_stack([np.interp(time[asked], known, axis) for axis in tracks.position[rows].T])
    return position
