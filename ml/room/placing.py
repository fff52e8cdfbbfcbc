"""Puts each sighting on the floor, with its uncertainty.

A person is an upright axis of unknown position and stature. Each landmark's line of sight should pass that axis at the
landmark's height, which gives two linear equations. Their least-squares solution is sharp across the line of sight
and vague along it, where it also depends on stature: a taller person with hidden feet is nearer than they seem.
"""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.room.landmarks import HEIGHT, RISE, SOLE, SWAY, Landmarks, find_landmarks
from ml.room.sightings import Sightings
from ml.room.viewpoints import Viewpoint

Singles = NDArray[np.float32]

STATURE_SPREAD = 0.07  # between standing adults; stature is a share of 1.70 m, less one
POSTURE_SPREAD = 0.25  # with those who sit or stoop
PIXEL_NOISE = 1.0  # pixels
AIM_NOISE = 0.004  # radians, of the calibration
FLOOR_NOISE = 0.05  # metres, of the calibration
TOE = 0.1  # metres from the axis to the shoe that is lowest in the picture
SHORTFALL = 1.2  # standard deviations by which a box is too short, when its legs are as likely hidden as not
VAGUEST = 4.0  # metres along the line of sight; a sighting that is less certain is not placed
BATCH = 8192


@dataclass(frozen=True)
class Places:
    """Where sightings put someone: at `position` + `slope` * stature * `outward`."""

    position: Singles  # (n, 2), metres
    outward: Singles  # (n, 2), the unit vector away from the camera
    slope: Singles  # (n,), metres
    stature: Singles  # (n,), as this sighting alone has it
    variance: Singles  # (n, 3): across the line of sight, along it, and of the stature

    def __getitem__(self, rows: slice | Indices | Mask) -> "Places":
        return Places(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __setitem__(self, rows: slice | Mask, places: "Places") -> None:
        for field in fields(self):
            getattr(self, field.name)[rows] = getattr(places, field.name)

    @staticmethod
    def blank(count: int) -> "Places":
        return Places(*(np.empty((count, *shape), np.float32) for shape in ([2], [2], [], [], [3])))

    @staticmethod
    def joined(parts: list["Places"]) -> "Places":
        return Places(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Places)))

    @property
    def placed(self) -> Mask:
        return np.isfinite(self.position).all(axis=1) & (self.variance[:, 1] < VAGUEST**2)

    @property
    def depth_variance(self) -> Singles:
        """Along the line of sight, for someone of unknown stature."""
        return np.asarray(self.variance[:, 1] + (self.slope * STATURE_SPREAD) ** 2)

    def covariance(self) -> Floats:
        """(3, n): the xx, xy and yy of the position, for someone of unknown stature."""
        (x, y), across, along = self.outward.T, self.variance[:, 0], self.depth_variance
        return np.array([along * x * x + across * y * y, (along - across) * x * y, along * y * y + across * x * x])

    def equations(self) -> tuple[Floats, Floats]:
        """Rows (n, 3, 3) and values (n, 3): rows @ (x, y, stature) = values, give or take `variance`."""
        rows = np.zeros((len(self.slope), 3, 3))
        rows[:, 0, 0], rows[:, 0, 1] = -self.outward[:, 1], self.outward[:, 0]
        rows[:, 1, :2], rows[:, 1, 2] = self.outward, -self.slope
        rows[:, 2, 2] = 1
        values = np.einsum("nij,nj->ni", rows[:, :, :2], self.position)
        values[:, 2] = self.stature
        return rows, values


def place(sightings: Sightings, viewpoint: Viewpoint) -> Places:
    places = Places.blank(len(sightings))
    for start in range(0, len(sightings), BATCH):
        rows = slice(start, start + BATCH)
        marks = find_landmarks(sightings, rows, viewpoint.calibration, viewpoint.zenith)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            places[rows] = _place(marks, viewpoint)
    return places


@dataclass(frozen=True)
class _Fit:
    """The range from the camera's foot, at the usual stature, and how it changes with stature."""

    distance: Floats
    variance: Floats
    slope: Floats
    stature: Floats
    stature_variance: Floats


def _place(marks: Landmarks, viewpoint: Viewpoint) -> Places:
    rays, middle = viewpoint.look(marks.pixels), viewpoint.look(marks.centre)
    pixel_angle = np.linalg.norm(viewpoint.look(marks.centre + np.array([1, 0])) - middle, axis=1)
    by_width = marks.true_width / (marks.width * pixel_angle)
    blur = (by_width**2 * ((PIXEL_NOISE * pixel_angle) ** 2 + AIM_NOISE**2))[:, None]

    trust = marks.seen / (marks.sway**2 + blur)
    outward = np.einsum("nl,nli->ni", trust, rays[:, :, :2]) + 1e-3 * middle[:, :2] + 1e-12
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    # The landmarks of one body lean together, so many are little better than the best two.
    across = 1 / np.minimum(trust.sum(axis=1), 2 * trust.max(axis=1)).clip(min=0.3**-2)

    level, sine = np.einsum("nli,ni->nl", rays[:, :, :2], outward), rays[:, :, 2]
    noise = (marks.sway * sine) ** 2 + (RISE * level) ** 2 + blur
    guess = by_width * np.hypot(middle[:, 0], middle[:, 1])
    guess_variance = (marks.width_spread * by_width) ** 2
    camera_height = viewpoint.centre[2]

    def fit(weights: Floats) -> _Fit:
        return _fit_range(sine, level, weights, camera_height, guess, guess_variance)

    weights = marks.seen / noise
    if marks.seen[:, SOLE].any():
        weights[:, SOLE] = 0
        doubt = _hidden_legs(fit(weights), sine[:, SOLE] / level[:, SOLE], camera_height)
        weights[:, SOLE] = marks.seen[:, SOLE] / (noise[:, SOLE] + (doubt * level[:, SOLE]) ** 2)
    found = fit(weights)
    distance = np.where((found.distance > -SWAY.max()) & marks.seen.any(axis=1), found.distance, guess)
    along = np.where(distance == guess, guess_variance, found.variance)
    position = viewpoint.centre[:2] + distance[:, None] * outward
    variance = np.column_stack([across + FLOOR_NOISE**2, along + FLOOR_NOISE**2, found.stature_variance])
    return Places(*(part.astype(np.float32) for part in (position, outward, found.slope, found.stature, variance)))


def _hidden_legs(without_sole: _Fit, tangent: Floats, camera_height: float) -> Floats:
    """How far above the floor a box may end, in metres: much, if its top and its width put the person nearer."""
    height = camera_height + without_sole.distance * tangent
    spread = np.abs(tangent) * np.sqrt(without_sole.variance + (without_sole.slope * STATURE_SPREAD) ** 2)
    return np.asarray(2 * height.clip(min=0) * expit(3 * (height / spread - SHORTFALL)))


def _fit_range(
    sine: Floats, level: Floats, weights: Floats, camera_height: float, guess: Floats, guess_variance: Floats
) -> _Fit:
    """Solves `by_range` * range + `by_stature` * stature = `target` over each sighting's landmarks."""
    by_range, by_stature, target = sine, -HEIGHT * level, (HEIGHT - camera_height) * level
    target[:, SOLE] += TOE * sine[:, SOLE]

    def total(first: Floats, second: Floats) -> Floats:
        return np.asarray(np.einsum("nl,nl,nl->n", weights, first, second))

    variance = 1 / (total(by_range, by_range) + 1 / guess_variance)
    distance = variance * (total(by_range, target) + guess / guess_variance)
    shared = total(by_range, by_stature)
    slope = -variance * shared
    stature_variance = 1 / (total(by_stature, by_stature) + slope * shared + POSTURE_SPREAD**-2)
    stature = stature_variance * (total(by_stature, target) - shared * distance)
    errors = by_range * (distance + slope * stature)[:, None] + by_stature * stature[:, None] - target
    # Landmarks that fit no upright body belong to someone bent or lying, or to two people.
    misfit = np.maximum(total(errors, errors) / np.maximum((weights > 0).sum(axis=1) - 1, 1), 1)
    return _Fit(distance, variance * misfit, slope, stature, stature_variance * misfit)
