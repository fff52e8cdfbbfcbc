"""Cuts tracks where they may have passed from one person to another, so that joining can decide with hindsight."""

from itertools import pairwise

import numpy as np
from scipy.ndimage import minimum_filter1d
from scipy.spatial import KDTree

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask, find_runs
from ml.kinematics.spans import count_within
from ml.room.looks import Looks, mean_noise, same_person_odds
from ml.room.observations import Observations
from ml.room.paths import Paths, by_track, renumber

UNSEEN = 0.7  # seconds for which no camera saw someone
WINDOW = 5.0  # seconds on each side of a possible change of looks
CHANGE = 1.5  # the log odds of the two sides being one person, below which a track is cut
MARGIN = 0.5  # seconds on each side of such a cut that are left to nobody, since its time is not exact
BODY = 0.3  # metres between two people, at least
BRUSH = 2.0  # seconds; a longer closeness is an error of placing, and tells nothing
BATCH = 100_000  # sightings
BEAT = 0.25  # seconds between the times that are tried


def cut_at_gaps(seen: Observations, track: Indices) -> Indices:
    order = by_track(track)
    gap = np.diff(seen.time[order], prepend=0) > max(UNSEEN, 1.6 * seen.interval.min())
    return cut_before(track, order, gap)


def cut_at_collisions(seen: Observations, track: Indices, paths: Paths) -> Indices:
    """Cuts out the moments in which two tracks briefly come nearer than two bodies can."""
    first, stop = (np.ceil(time / paths.spacing).astype(np.intp) for time in (paths.start, paths.end))
    path = np.repeat(np.arange(len(paths)), stop - first)
    beat = first[path] + count_within(stop - first)
    touching = _touching(paths.at(path, beat * paths.spacing)[:, :2], beat)
    starts, stops = find_runs(touching)
    starts, stops = (edge[(stops - starts) * paths.spacing <= BRUSH] for edge in (starts, stops))
    if not len(starts):
        return track
    order = by_track(track)
    own = track[order]
    point = np.rint(seen.time[order] / paths.spacing).astype(np.intp)
    np.clip(point, first[own], (stop - 1)[own], out=point)
    point += (np.searchsorted(path, np.arange(len(paths))) - first)[own]
    inside = np.searchsorted(starts, point, side="right") > np.searchsorted(stops, point, side="right")
    pieces = cut_before(track, order, np.diff(inside, prepend=False))
    pieces[order[inside]] = -1
    return renumber(pieces)


def _touching(position: Floats, beat: Indices) -> Mask:
    """Whether each position has another near it at the same beat."""
    touching = np.zeros(len(beat), bool)
    tree = KDTree(np.column_stack([position, beat]), leafsize=32, balanced_tree=False)
    touching[tree.query_pairs(BODY, output_type="ndarray").ravel()] = True
    return touching


def cut_at_changes(seen: Observations, track: Indices, looks: Looks) -> Indices:
    """Cuts where a track's looks change."""
    order = by_track(track)
    change, unsure = np.zeros((2, len(order)), bool)
    starts = np.unique(np.searchsorted(track[order], track[order[::BATCH]]))
    for start, stop in pairwise([*starts, len(order)]):
        rows = order[start:stop]
        batch = seen[rows]
        # The tracks are laid end to end on one line of time, too far apart for a window to hold two.
        line = batch.time - batch.time.min() + (track[rows] - track[rows[0]]) * (np.ptp(batch.time) + 4 * WINDOW)
        cuts = _changes(line, batch.seconds, looks[rows])
        change[start + cuts] = True
        near = np.searchsorted(line[cuts], line + MARGIN) - np.searchsorted(line[cuts], line - MARGIN, side="right")
        unsure[start:stop] = near > 0
    pieces = cut_before(track, order, change)
    pieces[order[unsure]] = -1
    return renumber(pieces)


def _changes(time: Floats, seconds: Floats, looks: Looks) -> Indices:
    """The rows at which the looks before and after differ most, where they differ enough."""
    seconds = seconds * (looks.features[:, 0] != 0)
    beats = np.flatnonzero(np.diff(time // BEAT, prepend=-1))
    sums = np.add.reduceat(np.column_stack([seconds, looks.features * seconds[:, None]]), beats)
    sums = np.vstack([np.zeros(sums.shape[1]), np.cumsum(sums, axis=0)])
    times = time[beats]
    before = sums[:-1] - sums[np.searchsorted(times, times - WINDOW)]
    after = sums[np.searchsorted(times, times + WINDOW)] - sums[:-1]
    means = [side[:, 1:] / np.maximum(side[:, :1], 1e-6) for side in (before, after)]
    odds = same_person_odds(means[0], mean_noise(before[:, 0]), means[1], mean_noise(after[:, 0]), looks.spread)
    odds[np.minimum(before[:, 0], after[:, 0]) < 1] = np.inf
    reach = int(WINDOW / max(BEAT, np.median(np.diff(times, prepend=0))))
    return np.asarray(beats[(odds < CHANGE) & (odds == minimum_filter1d(odds, reach + 1))])


def cut_before(track: Indices, order: Indices, before: Mask) -> Indices:
    """`order` is `by_track`, and `before` marks the rows in it that start a new track."""
    pieces = np.full(len(track), -1)
    pieces[order] = np.cumsum(before | (np.diff(track[order], prepend=-1) > 0))
    return renumber(pieces)
