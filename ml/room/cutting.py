"""Cuts tracks where they may have passed from one person to another, so that joining can decide with hindsight."""

import numpy as np
from scipy.ndimage import minimum_filter1d
from scipy.spatial import KDTree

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
    points = np.column_stack([paths.at(path, beat * paths.spacing)[:, :2], beat])
    touching = np.zeros(len(path), bool)
    touching[KDTree(points, balanced_tree=False).query_pairs(BODY, output_type="ndarray").ravel()] = True
    starts, stops = find_runs(touching)
    starts, stops = (edge[(stops - starts) * paths.spacing <= BRUSH] for edge in (starts, stops))
    if not len(starts):
        return track
    order = by_track(track)
    own = track[order]
    nearest = np.clip(np.rint(seen.time[order] / paths.spacing).astype(np.intp), first[own], stop[own] - 1)
    point = np.searchsorted(path, own) + nearest - first[own]
    inside = np.searchsorted(starts, point, side="right") > np.searchsorted(stops, point, side="right")
    pieces = cut_before(track, order, np.diff(inside, prepend=False))
    pieces[order[inside]] = -1
    return renumber(pieces)


def cut_at_changes(seen: Observations, track: Indices, looks: Looks) -> Indices:
    """Cuts where a track's looks change."""
    order = by_track(track)
    if not len(order):
        return track
    # The tracks are laid end to end on one line of time, too far apart for a window to hold two.
    time = seen.time[order]
    line = time - time.min() + track[order] * (np.ptp(time) + 4 * WINDOW)
    seconds = seen.seconds[order] * (looks.features[order, 0] != 0)
    beats = np.flatnonzero(np.diff(line // BEAT, prepend=-1))
    sums = np.add.reduceat(looks.features[order] * seconds[:, None].astype(np.float32), beats)
    sums = np.cumsum(np.column_stack([np.add.reduceat(seconds, beats), sums]), axis=0)
    sums = np.vstack([np.zeros(sums.shape[1]), sums])
    times = line[beats]
    before = sums[:-1] - sums[np.searchsorted(times, times - WINDOW)]
    after = sums[np.searchsorted(times, times + WINDOW)] - sums[:-1]
    means = [side[:, 1:] / np.maximum(side[:, :1], 1e-6) for side in (before, after)]
    odds = same_person_odds(means[0], mean_noise(before[:, 0]), means[1], mean_noise(after[:, 0]), looks.spread)
    odds[np.minimum(before[:, 0], after[:, 0]) < 1] = np.inf
    reach = int(WINDOW / max(BEAT, seen.interval.min()))
    cuts = beats[(odds < CHANGE) & (odds == minimum_filter1d(odds, reach + 1))]
    if not len(cuts):
        return track
    unsure = np.searchsorted(line[cuts], line + MARGIN) > np.searchsorted(line[cuts], line - MARGIN, side="right")
    pieces = cut_before(track, order, np.isin(np.arange(len(order)), cuts))
    pieces[order[unsure]] = -1
    return renumber(pieces)


def cut_before(track: Indices, order: Indices, before: Mask) -> Indices:
    """`order` is `by_track`, and `before` marks the rows in it that start a new track."""
    pieces = np.full(len(track), -1)
    pieces[order] = np.cumsum(before | (np.diff(track[order], prepend=-1) > 0))
    return renumber(pieces)
