"""Fuses the cameras and follows people on the floor, frame by frame, for as long as someone keeps seeing them.

Each person has a Kalman filter of x, y, stature and velocity. Every frame of every camera updates it at its own time,
so cameras need no common rate, and two cameras that see the same person fix their stature as well as their place.
"""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.progress import Progress, ignore_progress
from ml.room import walking
from ml.room.looks import Looks
from ml.room.observations import Observations
from ml.room.sightings import Values

MEMORY = 2.1  # seconds for which someone unseen is looked for; longer gaps are closed afterwards, with hindsight
LEAST_CONFIDENCE = 0.6  # of a sighting that starts a track
LOOK_SECONDS = 4.0  # over which a track's looks are averaged
NOVICE = 2.0  # log odds against a track with the support of one sighting, which may be false
SUPPORT_SECONDS = 1.5  # in which that support fades
FAINTNESS = 2.0  # log odds against a sighting, for each factor of e by which its score is below the usual
DOUBLE = 3.0  # log odds at which a spare sighting is taken for a second box around someone, and starts no track
BATCH = 20_000

_EYE = np.eye(3)


def follow(seen: Observations, looks: Looks | None = None, progress: Progress = ignore_progress) -> Indices:
    """The track of each observation, from 0, or -1 for none."""
    track = np.full(len(seen), -1)
    crowd = _Crowd(looks)
    for rows in seen.batches(BATCH):
        progress(rows.start / len(seen))
        batch = _Batch(seen[rows], None if looks is None else looks.features[rows])
        starts = np.flatnonzero(np.diff(batch.frame, prepend=-1))
        found = track[rows]
        frames = pairwise([*starts.tolist(), len(found)])
        for time, (start, stop) in zip(batch.time[starts].tolist(), frames, strict=True):
            crowd.advance(time)
            crowd.see(batch, start, stop, found)
    return track


class _Batch:
    """Observations, with all that can be worked out ahead of the loop."""

    def __init__(self, seen: Observations, features: Values | None) -> None:
        self.frame, self.time = seen.frame, seen.time
        self.rows, self.values = seen.places.equations()
        self.squares = np.einsum("nei,nej->neij", self.rows, self.rows).reshape(-1, 3, 9)
        self.variance = seen.places.variance.astype(np.float64)
        self.weight = seen.weight
        self.can_start = seen.confidence >= LEAST_CONFIDENCE
        self.support = np.minimum(seen.confidence, 1) ** 2 * seen.weight
        self.doubt = -FAINTNESS * np.log(seen.confidence.clip(0.1, 1))
        self.position = seen.places.position
        self.features = features
        self.look_share = np.minimum(seen.seconds / LOOK_SECONDS, 1)


class _Crowd:
    """The people now being followed."""

    def __init__(self, looks: Looks | None) -> None:
        self.looks = looks
        self.now = -np.inf
        self.started = 0
        self.track = np.empty(0, np.intp)
        self.state = np.empty((0, 5))
        self.covariance = np.empty((0, 5, 5))
        self.last_seen = np.empty(0)
        self.count = np.empty(0)
        self.support = np.empty(0)
        self.look = np.empty((0, 0 if looks is None else looks.features.shape[1]))

    def advance(self, time: float) -> None:
        if time == self.now:
            return
        alive = self.last_seen >= time - MEMORY
        if not alive.all():
            self.track, self.state, self.covariance = self.track[alive], self.state[alive], self.covariance[alive]
            self.last_seen, self.count, self.look = self.last_seen[alive], self.count[alive], self.look[alive]
            self.support = self.support[alive]
        if len(self.track):
            motion, noise = _transition(round(time - self.now, 3))
            self.state = self.state @ motion.T
            self.covariance = motion @ self.covariance @ motion.T + noise
            self.support *= math.exp((self.now - time) / SUPPORT_SECONDS)
        self.now = time

    def see(self, batch: _Batch, start: int, stop: int, found: Indices) -> None:
        """Takes in one frame, and writes its tracks into `found`."""
        gain = self._gains(batch, slice(start, stop))
        # A track with little support yields to a better one, but may take what no other wants.
        ranked = np.maximum(gain - (2 * NOVICE / (1 + self.support))[:, None], 0.01 * gain)
        people, columns = linear_sum_assignment(np.maximum(ranked, 0), maximize=True)
        good = gain[people, columns] > 0
        people, rows = people[good], start + columns[good]
        found[rows] = self.track[people]
        if len(rows) < stop - start:
            apart = gain.max(axis=0, initial=0) < DOUBLE
            new = start + np.flatnonzero((found[start:stop] < 0) & batch.can_start[start:stop] & apart)
            if len(new):
                people, rows = np.append(people, len(self.track) + np.arange(len(new))), np.append(rows, new)
                found[new] = self._start(batch.position[new])
        self._update(batch, people, rows)

    def _gains(self, batch: _Batch, rows: slice) -> Floats:
        """(people, sightings): the log odds of each pair."""
        shape = len(self.track), rows.stop - rows.start, 3
        errors = batch.values[rows] - (self.state[:, :3] @ batch.rows[rows].reshape(-1, 3).T).reshape(shape)
        spread = self.covariance[:, :3, :3].reshape(-1, 9) @ batch.squares[rows].reshape(-1, 9).T
        gain = walking.fit_gain(errors * errors, spread.reshape(shape) + batch.variance[rows])
        gain -= batch.doubt[rows]
        if self.looks is not None and batch.features is not None:
            gain += self.looks.sighting_odds(self.look[:, None], batch.features[rows])
        return gain

    def _start(self, position: Values) -> Indices:
        count = len(position)
        tracks = self.started + np.arange(count)
        self.started += count
        unknown = np.diag([100, 100, walking.STATURE_DRIFT**2, walking.SPEED**2, walking.SPEED**2])
        self.track = np.append(self.track, tracks)
        self.state = np.vstack([self.state, np.hstack([position, np.zeros((count, 3))])])
        self.covariance = np.concatenate([self.covariance, np.broadcast_to(unknown, (count, 5, 5))])
        self.last_seen, self.count = np.append(self.last_seen, np.zeros(count)), np.append(self.count, np.zeros(count))
        self.support = np.append(self.support, np.zeros(count))
        self.look = np.vstack([self.look, np.zeros((count, self.look.shape[1]))])
        return tracks

    def _update(self, batch: _Batch, people: Indices, rows: Indices) -> None:
        equations, state, covariance = batch.rows[rows], self.state[people], self.covariance[people]
        errors = batch.values[rows] - (equations @ state[:, :3, None])[:, :, 0]
        shared = equations @ covariance[:, :3]
        spread = shared[:, :, :3] @ equations.transpose(0, 2, 1)
        belief = walking.belief(errors * errors, spread.diagonal(0, 1, 2) + batch.variance[rows])
        count = self.count[people] + 1
        weight = np.maximum(batch.weight[rows], 1 / count)[:, None]  # at any rate, the first sighting says all it can
        gain = np.linalg.solve(spread + _EYE * (batch.variance[rows] / (belief * weight))[:, None], shared)
        self.state[people] = state + (errors[:, None] @ gain)[:, 0]
        covariance -= shared.transpose(0, 2, 1) @ gain
        self.covariance[people] = (covariance + covariance.transpose(0, 2, 1)) / 2  # or rounding errors grow
        self.last_seen[people] = self.now
        self.count[people] = count
        self.support[people] += batch.support[rows]
        if batch.features is not None:
            share = np.maximum(1 / count, batch.look_share[rows])[:, None]
            self.look[people] += share * (batch.features[rows] - self.look[people])


@lru_cache(maxsize=4096)
def _transition(seconds: float) -> tuple[Floats, Floats]:
    """How the state changes in this time, and the covariance that it gains."""
    coast, kept = float(walking.coasting(seconds)), np.exp(-seconds / walking.PERSISTENCE)
    shared = walking.SPEED**2 * coast * (1 - kept)
    along_axis = [[float(walking.wandering(seconds)), shared], [shared, walking.SPEED**2 * (1 - kept**2)]]
    motion, noise = np.zeros((2, 5, 5))
    for axis in (np.ix_([0, 3], [0, 3]), np.ix_([1, 4], [1, 4])):
        motion[axis], noise[axis] = [[1, coast], [0, kept]], along_axis
    motion[2, 2] = np.exp(-seconds / walking.POSTURE_SECONDS)
    noise[2, 2] = walking.STATURE_DRIFT**2 * (1 - motion[2, 2] ** 2)
    return motion, noise
