"""The room-tracking paper's method: ankles through the homography, trajectories in each camera, then clustering."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.progress import Progress
from ml.room.clock import Clock, frame_interval
from ml.room.followed import Followed
from ml.room.paper_clusters import Trajectory, cluster
from ml.room.paper_options import LONGEST_CORE, MIN_SCORES, RUNNING_SPEED, PaperOptions
from ml.room.scene import View
from ml.room.sightings import ANKLES


def follow_as_paper(views: Sequence[View], clock: Clock, options: PaperOptions, progress: Progress) -> Followed:
    if all(view.sightings.joints is None for view in views):
        raise BadInputError("The paper's method needs ankles, and these detections are only boxes. Use the default.")
    trajectories: list[Trajectory] = []
    for camera, view in enumerate(views):
        progress(camera / (len(views) + 1))
        position = ankle_positions(view, options)
        for rows in _link(view, position, options):
            time = view.sightings.frame_times[view.sightings.frame[rows]] + view.offset
            trajectories.append(Trajectory(camera, rows, time, position[rows], view.sightings.appearance))
    core = options.core_seconds
    if core is None:
        core = min(float(clock.covered.lengths.sum()) / 2, LONGEST_CORE)
    clusters = cluster(trajectories, core, options)
    people = [np.full(len(view.sightings), -1) for view in views]
    for trajectory, person in zip(trajectories, clusters, strict=True):
        people[trajectory.camera][trajectory.rows] = person
    return Followed(people, *_mean_positions(trajectories, clusters, clock))


def ankle_positions(view: View, options: PaperOptions) -> Floats:
    """(n, 2), metres: the paper's equations 1 and 2. NaN for a pose that its screening drops."""
    sightings = view.sightings
    if sightings.joints is None:
        return np.full((len(sightings), 2), np.nan)
    ankles = sightings.joints[:, ANKLES].astype(np.float64)
    least = MIN_SCORES[sightings.source] if options.min_score is None else options.min_score
    kept = (sightings.raw_score >= least) & (ankles[:, :, 2].max(axis=1) >= options.min_ankle)
    # AlphaPose guesses a hidden ankle. A detector that leaves it out has put it nowhere.
    found = np.where(ankles[:, :, 2:] > 0, ankles, ankles[:, ::-1])
    return np.where(kept[:, None], view.calibration.to_floor(found[:, :, :2].mean(axis=1)), np.nan)


def _link(view: View, position: Floats, options: PaperOptions) -> list[Indices]:
    """Each trajectory's rows. As in Trackpy, a frame's links are those with the least squared distance."""
    interval = frame_interval(view)
    memory = options.memory + min(1.01 * interval, max(options.memory, 1))  # frames far apart are never linked
    reach = options.max_step + RUNNING_SPEED * max(interval - 1 / 60, 0) * (options.max_step > 0)
    rows = np.flatnonzero(np.isfinite(position[:, 0]))
    time = view.sightings.time
    label = np.full(len(position), -1)
    latest = np.empty(0, np.intp)  # the last row of each trajectory that is remembered
    starts = np.flatnonzero(np.diff(view.sightings.frame[rows], prepend=-1))
    for start, stop in pairwise([*starts.tolist(), len(rows)]):
        new = rows[start:stop]
        latest = latest[time[new[0]] - time[latest] <= memory]
        gain = np.maximum(reach**2 - cdist(position[latest], position[new], "sqeuclidean"), 0)
        old, fresh = linear_sum_assignment(gain, maximize=True)
        old, fresh = old[gain[old, fresh] > 0], fresh[gain[old, fresh] > 0]
        label[new] = new
        label[new[fresh]] = label[latest[old]]
        latest = np.append(np.delete(latest, old), new)
    order = rows[np.argsort(label[rows], kind="stable")]
    return np.split(order, np.flatnonzero(np.diff(label[order])) + 1) if len(order) else []


def _mean_positions(trajectories: list[Trajectory], clusters: Indices, clock: Clock) -> tuple[Indices, Indices, Floats]:
    """Each person's mean over the cameras, at each moment that one of their trajectories lasts."""
    keys, positions = [np.empty((0, 2), np.intp)], [np.empty((0, 2))]
    for trajectory, person in zip(trajectories, clusters, strict=True):
        first, last = clock.moment(trajectory.time[[0, -1]])
        moments = np.arange(first, last + 1)
        keys.append(np.column_stack([np.full(len(moments), person), moments]))
        positions.append(trajectory.at(clock.time(moments)))
    person, moment = np.concatenate(keys).T
    _, first, row = np.unique(moment * len(trajectories) + person, return_index=True, return_inverse=True)
    sums = np.column_stack([np.bincount(row, axis) for axis in np.concatenate(positions).T])
    return person[first], moment[first], sums / np.bincount(row)[:, None]
