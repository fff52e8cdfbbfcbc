"""Learns from the recording itself which colours, if any, tell its people apart.

Only a difference between tracks that lasts from their first half to their second counts as a difference between
people. Where everyone wears the same, there is none, and colours get no say.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.room.observations import Observations
from ml.room.placing import Singles
from ml.room.scene import View
from ml.room.sightings import Values

FEATURES = 8
LEAST_SPREAD = 0.15  # of a feature that is worth keeping
SHRINKAGE = 0.1  # of the scatter within people, towards a sphere
SHORTEST = 4.0  # seconds, of a track to learn from
TRACK_NOISE = 0.3  # the variance of a track's recent mean
LOOK_SECONDS = 2.0  # of one camera, that give one independent look at someone
LOOK_DRIFT = 0.25  # the variance of someone's looks that averaging leaves, as they move into other light
SIGHTING_LIMIT = 3.0  # log odds; a box often holds part of someone else
BATCH = 10_000


@dataclass(frozen=True)
class Looks:
    """Features that vary by 1 among one person's sightings."""

    features: Singles  # (observations, k); all 0 where a sighting has no colours
    spread: Floats  # (k,), their variance between people

    def __getitem__(self, rows: Indices) -> "Looks":
        return Looks(self.features[rows], self.spread)

    def sighting_odds(self, track: Floats, sighting: Values) -> Floats:
        """The log odds that a sighting is of a track with this mean, and not of someone else. They broadcast."""
        kept, same, other, base = self._sighting_terms
        odds = base + (sighting * sighting) @ other - (sighting - kept * track) ** 2 @ same
        return np.asarray(SIGHTING_LIMIT * np.tanh(odds / (2 * SIGHTING_LIMIT)) * (sighting[..., 0] != 0))

    @cached_property
    def _sighting_terms(self) -> tuple[Floats, Floats, Floats, float]:
        kept = self.spread / (self.spread + TRACK_NOISE)
        same, other = 1 + kept * TRACK_NOISE, 1 + self.spread
        return kept, 0.5 / same, 0.5 / other, float(0.5 * np.log(other / same).sum())


def mean_noise(seconds: Floats) -> Floats:
    """The variance, (n, 1), of the mean of this many seconds of sightings."""
    return (LOOK_DRIFT + LOOK_SECONDS / (seconds + LOOK_SECONDS))[:, None]


def same_person_odds(
    first: Floats, first_noise: Floats, second: Floats, second_noise: Floats, spread: Floats
) -> Floats:
    """The log odds that two noisy means, (n, k), are one person's, where people vary by `spread` around 0."""
    kept = spread / (spread + first_noise)
    same, other = second_noise + kept * first_noise, second_noise + spread
    return np.asarray(
        0.5 * (np.log(other / same) + second**2 / other - (second - kept * first) ** 2 / same).sum(axis=1)
    )


def track_means(track: Indices, values: Values, weights: Floats, count: int) -> tuple[Floats, Floats]:
    """Each track's weighted mean of the values, (n, k), and its total weight. Track -1 is left out."""
    rows = np.flatnonzero(track >= 0)
    shares: NDArray[Any] = weights[rows].astype(values.dtype)  # or the product would copy the values
    members = csr_array((shares, (track[rows], rows)), shape=(count, len(track)))
    total = np.bincount(track[rows], weights[rows], count).astype(np.float64)
    return (members @ values) / np.maximum(total, 1e-9)[:, None], total


def learn_looks(views: Sequence[View], seen: Observations, sample: Indices, track: Indices) -> Looks | None:
    """`track` is that of the observations `sample`, by position alone. None if colours don't separate those tracks."""
    widths = {view.sightings.appearance.shape[1] for view in views if view.sightings.appearance is not None}
    if len(widths) != 1 or not len(sample):
        return None
    width, sampled = widths.pop(), seen[sample]
    colours = _colours(views, sampled, width)
    # Cameras differ in their colours far more than people do.
    shown = _shown(colours)
    sums, counts = (track_means(sampled.camera, part, np.ones(len(sample)), len(views))[0] for part in (colours, shown))
    usual = (sums / np.maximum(counts, 1e-9)).astype(np.float32)
    track = np.where(shown.any(axis=1), track, -1)
    if (track < 0).all():
        return None
    axes, spread = _separating_axes((colours - usual[sampled.camera]) * shown, track, sampled.time)
    if not len(spread):
        return None
    features = np.empty((len(seen), len(spread)), np.float32)
    for rows in seen.batches(BATCH):
        colours = _colours(views, seen[rows], width)
        features[rows] = ((colours - usual[seen[rows].camera]) * _shown(colours)) @ axes.astype(np.float32)
    return Looks(features, spread)


def _colours(views: Sequence[View], seen: Observations, width: int) -> Singles:
    """The roots of the histograms, in which noise is alike for every bin."""
    colours, camera = np.zeros((len(seen), width), np.float32), seen.camera
    for index, view in enumerate(views):
        if view.sightings.appearance is not None:
            colours[camera == index] = view.sightings.appearance[seen.row[camera == index]]
    return np.sqrt(colours)


def _shown(colours: Singles) -> Singles:
    """1 in the bins of the torso or the legs where that part was seen."""
    parts = colours.reshape(len(colours), 2, -1)
    return np.repeat(parts.any(axis=2), parts.shape[2], axis=1).astype(np.float32)


def _separating_axes(colours: Floats, track: Indices, time: Floats) -> tuple[Floats, Floats]:
    count = track.max() + 1
    tracked = track >= 0
    middle, _ = track_means(track, time[:, None], np.ones(len(track)), count)
    late = time > middle[track, 0]
    early_mean, early_count = track_means(track, colours, 1.0 * ~late, count)
    late_mean, late_count = track_means(track, colours, 1.0 * late, count)
    seconds = 4 * track_means(track, np.abs(time[:, None] - middle[track]), np.ones(len(track)), count)[0][:, 0]
    weight = np.where(seconds >= SHORTEST, np.minimum(early_count, late_count), 0)
    if np.count_nonzero(weight) < 2:
        return np.empty((colours.shape[1], 0)), np.empty(0)
    weight = weight / weight.sum()
    lasting = (early_mean * weight[:, None]).T @ late_mean
    between = (lasting + lasting.T) / 2
    used = tracked & (weight[track] > 0)
    # Each sighting is measured against the other half of its track, as a new one would be.
    errors = colours[used] - np.where(late[used, None], early_mean[track[used]], late_mean[track[used]])
    within = errors.T @ errors / len(errors)
    within += (SHRINKAGE * np.trace(within) / len(within) + 1e-9) * np.eye(len(within))
    spread, axes = eigh(between, within)
    best = np.flatnonzero(spread > LEAST_SPREAD)[::-1][:FEATURES]
    return axes[:, best], spread[best]
