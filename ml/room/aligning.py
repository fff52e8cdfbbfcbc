"""Takes out the small errors of calibration that the people themselves reveal."""

from dataclasses import dataclass, replace

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.room import walking
from ml.room.observations import Observations
from ml.room.paths import smooth
from ml.room.sightings import Values

SLACK = 0.15  # metres by which a camera is taken to be off until it has been aligned
# How far a calibration may be off: x and y in metres, each with its change for a metre of x and of y; then stature.
DRIFT = np.array([0.2, 0.04, 0.04, 0.2, 0.04, 0.04, 0.04])
INDEPENDENT = 50  # the most sightings that a camera's count as, since they show the same few people
ROUNDS = 4


@dataclass(frozen=True)
class Alignment:
    middle: Floats  # (2,), metres
    shifts: Floats  # (cameras, 7), in the order of DRIFT
    scatter: Floats  # (cameras, 2): the variance that is left over, across and along the line of sight

    @staticmethod
    def unknown(cameras: int) -> "Alignment":
        return Alignment(np.zeros(2), np.zeros((cameras, 7)), np.full((cameras, 2), SLACK**2 * (cameras > 1)))

    def apply(self, seen: Observations) -> Observations:
        places, camera = seen.places, seen.camera
        position, variance = places.position.copy(), places.variance.copy()
        taller = self.shifts[:, 6].astype(np.float32)[camera]
        for index, shift in enumerate(self.shifts):
            rows = np.flatnonzero(camera == index)
            position[rows] += _terms(places.position[rows], self.middle) @ shift[:6].reshape(2, 3).T
            variance[rows, :2] += self.scatter[index]
        position -= places.outward * (places.slope * taller)[:, None]
        return replace(
            seen, places=replace(places, position=position, stature=places.stature + taller, variance=variance)
        )


def align(seen: Observations, track: Indices, spacing: float) -> Alignment:
    """Moves each camera's floor a little, towards the paths on which all cameras put the same tracks."""
    seen, track = seen[track >= 0], track[track >= 0]
    cameras = len(seen.interval)
    found = Alignment(np.zeros(2), np.zeros((cameras, 7)), np.zeros((cameras, 2)))
    if cameras < 2 or not len(seen):
        return found
    found = replace(found, middle=np.median(seen.places.position, axis=0))
    rows, values = seen.places.equations()
    terms = _terms(seen.places.position, found.middle)
    effects = np.concatenate(
        [rows[:, :, :1] * terms[:, None], rows[:, :, 1:2] * terms[:, None], rows[:, :, 2:]], axis=2
    )
    for _ in range(ROUNDS):
        moved = found.apply(seen)
        errors = np.einsum("nei,ni->ne", rows, smooth(moved, track, spacing).at(track, seen.time)) - values
        for camera in np.unique(seen.camera):
            own = seen.camera == camera
            left = errors[own] - effects[own] @ found.shifts[camera]
            variance = moved.places.variance[own]
            weights = walking.belief(left**2, variance) / variance * min(INDEPENDENT / seen.weight[own].sum(), 1)
            weighted = effects[own] * (weights * seen.weight[own, None])[:, :, None]
            normal = np.einsum("nei,nej->ij", weighted, effects[own]) + np.diag(DRIFT**-2.0)
            found.shifts[camera] = np.linalg.solve(normal, np.einsum("nei,ne->i", weighted, errors[own]))
            # A path leans towards its own sightings, so their errors are larger than they seem.
            excess = np.quantile(2 * left[:, :2] ** 2 - seen.places.variance[own, :2], 0.68, axis=0)
            found.scatter[camera] = excess.clip(0, SLACK**2)
    return found


def _terms(position: Values, middle: Floats) -> Floats:
    return np.column_stack([np.ones(len(position)), position - middle])
