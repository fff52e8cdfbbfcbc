"""The smoothest path through each track's sightings, by banded least squares."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.linalg import solveh_banded

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.room import walking
from ml.room.observations import Observations

BATCH = 100_000  # sightings


@dataclass(frozen=True)
class Paths:
    """Each track's x, y and stature at even knots, from its first sighting to its last."""

    start: Floats  # (tracks,), seconds
    end: Floats
    spacing: float  # seconds between knots, the first of which is at `start`
    offset: Indices  # (tracks + 1,), into `knots`
    knots: Floats  # (knots, 3)

    def __len__(self) -> int:
        return len(self.start)

    def locate(self, track: Indices, time: Floats) -> tuple[Indices, Floats]:
        """The knot before each time, and the share of the way to the next. Times outside a track get its ends."""
        start = self.start[track]
        steps = (np.clip(time, start, self.end[track]) - start) / self.spacing
        whole = steps.astype(np.intp)
        return self.offset[track] + whole, steps - whole

    def at(self, track: Indices, time: Floats) -> Floats:
        """(n, 3)"""
        knot, share = self.locate(track, time)
        before = self.knots.take(knot, axis=0)
        return np.asarray(before + share[:, None] * (self.knots.take(knot + 1, axis=0) - before))


def renumber(track: Indices) -> Indices:
    """Numbers tracks from 0 with no gaps, in the same order. -1 stays."""
    used = np.bincount(track + 1, minlength=1) > 0
    used[0] = True
    return np.asarray((np.cumsum(used) - 2)[track + 1])


def by_track(track: Indices) -> Indices:
    """The rows that have a track, in order of track and then of row."""
    return np.argsort(track, kind="stable")[np.count_nonzero(track < 0) :]


def smooth(seen: Observations, track: Indices, spacing: float) -> Paths:
    """Tracks are numbered with no gaps, and -1 is none."""
    order = by_track(track)
    bounds = np.searchsorted(track[order], np.arange(track.max(initial=-1) + 2))
    start, end = seen.frame_time[seen.frame[order[bounds[:-1]]]], seen.frame_time[seen.frame[order[bounds[1:] - 1]]]
    offset = np.concatenate([[0], np.cumsum(((end - start) / spacing).astype(np.intp) + 2)])
    paths = Paths(start, end, spacing, offset, np.empty((offset[-1], 3)))
    cuts = np.unique(np.searchsorted(bounds, [*range(bounds[0], bounds[-1], BATCH), bounds[-1]]))
    for first, stop in pairwise(cuts):
        rows = order[bounds[first] : bounds[stop]]
        batch = seen[rows]
        knot, share = paths.locate(track[rows], batch.time)
        prior = _prior(np.diff(offset[first : stop + 1]), spacing)
        paths.knots[offset[first] : offset[stop]] = _solve(batch, knot - offset[first], share, prior)
    return paths


def _prior(sizes: Indices, spacing: float) -> Floats:
    """The lower bands, (7, knots, 3), of the penalty on acceleration, speed and changes of posture."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    bands = np.zeros((7, len(owner), 3))
    settling = 2 * walking.STATURE_DRIFT**2 / walking.POSTURE_SECONDS
    speed, acceleration = 1 / (walking.PUSH * walking.PERSISTENCE**2 * spacing), 1 / (walking.PUSH * spacing**3)
    penalties = ([1, -1], [speed, speed, 1 / (settling * spacing)]), ([1, -2, 1], [acceleration, acceleration, 0])
    for stencil, strength in penalties:
        reach = len(stencil) - 1
        within = (owner[reach:] == owner[:-reach])[:, None] * np.array(strength)
        for first in range(reach + 1):
            for second in range(first, reach + 1):
                bands[3 * (second - first), first : first + len(within)] += stencil[first] * stencil[second] * within
    bands[0, :, 2] += 1 / (walking.STATURE_DRIFT**2 * np.repeat(sizes, sizes))
    return bands


def _solve(seen: Observations, knot: Indices, share: Floats, prior: Floats) -> Floats:
    count = prior.shape[1]
    rows, values = seen.places.equations()
    precision = seen.weight[:, None] / seen.places.variance
    belief = np.ones_like(precision)
    for _ in range(2):  # the second time without outliers
        weighted = rows * (precision * belief)[:, :, None]
        normal, pull = weighted.transpose(0, 2, 1) @ rows, np.einsum("nei,ne->ni", weighted, values)
        bands, target = prior.copy(), np.zeros((count, 3))
        for first in range(3):
            for at, part in ((knot, 1 - share), (knot + 1, share)):
                target[:, first] += np.bincount(at, part * pull[:, first], count)
                for second in range(first, 3):
                    bands[second - first, :, first] += np.bincount(at, part * part * normal[:, first, second], count)
            for second in range(3):
                coupling = share * (1 - share) * normal[:, first, second]
                bands[3 + second - first, :, first] += np.bincount(knot, coupling, count)
        knots = solveh_banded(bands.reshape(7, -1), target.ravel(), lower=True, check_finite=False).reshape(-1, 3)
        fitted = knots[knot] + share[:, None] * (knots[knot + 1] - knots[knot])
        belief = walking.belief((values - np.einsum("nei,ni->ne", rows, fitted)) ** 2, seen.places.variance)
    return np.asarray(knots)
