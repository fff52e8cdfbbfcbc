"""With hindsight: which path each sighting fits, and which paths are the same person's."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.kinematics.spans import count_within
from ml.room import walking
from ml.room.looks import Looks, track_means
from ml.room.matching import best_pairs
from ml.room.observations import Observations
from ml.room.paths import Paths, renumber

PATH_NOISE = np.array([0.06, 0.08, 0.04]) ** 2  # of a path where it is seen, in the terms of `Places.equations`
WIDEST_MISS = 0.8  # metres across the line of sight, beyond which a pair is not worth scoring
OVERHANG = 0.45  # seconds before a path's start and after its end in which it may still claim a sighting
CLASH = 12.0  # log odds against two tracks being one person, when one frame shows both
BATCH = 20_000


def claim(seen: Observations, track: Indices, paths: Paths, looks: Looks | None) -> Indices:
    """Gives each frame's sightings to the paths that fit them best."""
    claimed = np.full(len(seen), -1)
    if looks is not None:
        means, _ = track_means(track, looks.features, np.ones(len(seen)), len(paths))
    for rows, path, gain in _candidates(seen, paths):
        if looks is not None:
            gain += looks.sighting_odds(means[path], looks.features[rows])
        chosen = best_pairs(rows, seen.frame[rows] * len(paths) + path, gain)
        claimed[rows[chosen]] = path[chosen]
    return claimed


def merge_twins(seen: Observations, track: Indices, paths: Paths) -> Indices:
    """Gives a track to a longer one that it goes with, if no camera sees them as two people."""
    count = len(paths)
    if not count:
        return track
    # Each sighting made while another path lasts counts as a clash with that path, until it is found to fit.
    relief = csr_array((count, count))
    for rows, path, gain in _candidates(seen, paths):
        if len(rows):
            near = slice(*np.searchsorted(seen.frame, [seen.frame[rows].min(), seen.frame[rows].max() + 1]))
            taken = (seen.frame[near] * count + track[near])[track[near] >= 0]
            free = (track[rows] >= 0) & ~np.isin(seen.frame[rows] * count + path, taken)
            odds = (gain[free] + CLASH).clip(min=0)
            relief = relief + csr_array((odds, (track[rows[free]], path[free])), shape=(count, count))
    pairs = relief.tocoo()
    rank = np.argsort(np.argsort(np.bincount(track[track >= 0], minlength=count)))
    shorter = rank[pairs.row] < rank[pairs.col]
    short, long = pairs.row[shorter].astype(np.intp), pairs.col[shorter].astype(np.intp)
    odds = pairs.data[shorter] - CLASH * _sightings_during(seen, track, paths, short, long)
    order = np.argsort(odds)[np.sort(odds) > 0]
    host = np.arange(count)
    host[short[order]] = long[order]
    while (host != host[host]).any():
        host = host[host]
    return renumber(np.append(host, -1)[track])


def _sightings_during(seen: Observations, track: Indices, paths: Paths, of: Indices, during: Indices) -> Indices:
    frames = len(seen.frame_time) + 1
    keys = np.sort(track * frames + seen.frame)
    first, stop = (np.searchsorted(seen.frame_time, time[during]) for time in _reach(paths))
    return np.asarray(np.searchsorted(keys, of * frames + stop) - np.searchsorted(keys, of * frames + first))


def _reach(paths: Paths) -> tuple[Floats, Floats]:
    return paths.start - OVERHANG, paths.end + OVERHANG


def _candidates(seen: Observations, paths: Paths) -> Iterator[tuple[Indices, Indices, Floats]]:
    """In batches of whole frames: observations, paths that pass near them, and the log odds of each pair."""
    for rows in seen.batches(BATCH):
        batch = seen[rows]
        starts = np.flatnonzero(np.diff(batch.frame, prepend=-1))
        sizes, times = np.diff(starts, append=len(batch)), batch.time[starts]
        first, stop = (np.searchsorted(times, time) for time in _reach(paths))
        path = np.repeat(np.arange(len(paths)), stop - first)
        frame = first[path] + count_within(stop - first)
        state = paths.at(path, times[frame])

        pair = np.repeat(np.arange(len(frame)), sizes[frame])
        row = starts[frame][pair] + count_within(sizes[frame])
        equations, values = batch.places.equations()
        across = equations[:, 0, 0][row] * state[:, 0][pair] + equations[:, 0, 1][row] * state[:, 1][pair]
        near = np.abs(across - values[:, 0][row]) < WIDEST_MISS
        pair, row = pair[near], row[near]
        errors = values[row] - np.einsum("nei,ni->ne", equations[row], state[pair])
        yield rows.start + row, path[pair], walking.fit_gain(errors**2, batch.places.variance[row] + PATH_NOISE)
