"""Where a camera hangs, so that each pixel has a line of sight.

A homography says only where that line meets the floor. The camera's position is then the one that makes its lens
most ordinary (square pixels, centred) and the people in its pictures upright and of ordinary height.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import least_squares

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Mask
from ml.room.calibration import Calibration
from ml.room.calibration.camera import camera_position, guess_projection
from ml.room.landmarks import ANKLES, CROWN, HEIGHT, HIPS, SHOULDERS, SOLE, find_landmarks
from ml.room.scene import View
from ml.room.sightings import Values

SAMPLE = 400  # sightings
LENS_SLACK = np.array([0.03, 0.02, 0.05, 0.05])  # of aspect, skew, and the centre's x and y in picture widths
STATURE_SLACK = 0.04  # how far the mean stature of a few people may be from the usual
USUAL_HEIGHT = 2.8  # metres, to start from


@dataclass(frozen=True)
class Viewpoint:
    centre: Floats  # (3,), metres
    rays: Floats  # (3, 3): from a homogeneous pixel to the direction in which it looks
    calibration: Calibration
    image_size: tuple[int, int]

    @property
    def zenith(self) -> Floats:
        """The homogeneous pixel at which upright lines meet."""
        return np.asarray(np.linalg.inv(self.rays)[:, 2])

    def above(self, floor: float) -> "Viewpoint":
        """With heights counted from this one."""
        return replace(self, centre=self.centre - [0, 0, floor])

    def lowered(self, factor: float) -> "Viewpoint":
        """With the same floor, and everything above it lower by this factor."""
        scale = np.array([1, 1, 1 / factor])
        return replace(self, centre=self.centre * scale, rays=self.rays * scale[:, None])

    def look(self, pixels: Floats) -> Floats:
        """Unit directions, (..., 3), of pixels without lens distortion."""
        directions = pixels @ self.rays[:, :2].T + self.rays[:, 2]
        return np.asarray(directions / np.sqrt(np.einsum("...i,...i", directions, directions))[..., None])

    def project(self, floor: Values, height: float | Floats) -> Floats:
        """The pixels, (n, 2) and without distortion, of points above the floor. NaN behind the camera."""
        points = np.column_stack([floor, np.broadcast_to(height, len(floor))])
        pixels = (points - self.centre) @ np.linalg.inv(self.rays).T
        return np.asarray(pixels[:, :2] / np.where(pixels[:, 2:] > 0, pixels[:, 2:], np.nan))

    def sees(self, floor: Values) -> Mask:
        """Whether the chest of someone at each place is in the picture."""
        shares = self.project(floor, 1.2) / self.image_size
        return np.asarray((np.abs(shares - 0.5) < 0.48).all(axis=1))


def find_viewpoint(view: View) -> Viewpoint:
    calibration, size = view.calibration, view.sightings.image_size
    to_floor = np.array(calibration.homography)
    if calibration.projection is None:
        centre = _estimate_centre(to_floor, view)
    else:
        centre = camera_position(np.array(calibration.projection))
    return Viewpoint(centre, _rays(to_floor, centre), calibration, size)


def _rays(to_floor: Floats, centre: Floats) -> Floats:
    return np.asarray(np.column_stack([np.eye(3)[:, :2], -centre]) @ to_floor)


def _estimate_centre(to_floor: Floats, view: View) -> Floats:
    width, height = view.sightings.image_size
    from_shares = to_floor @ [[width, 0, width / 2], [0, width, height / 2], [0, 0, 1]]
    to_image = np.linalg.inv(to_floor)
    low, high, heights = _upright_pairs(view)
    below = np.column_stack([low, np.ones(len(low))]) @ to_floor.T
    length = np.maximum(np.linalg.norm(high - low, axis=1, keepdims=True), 1)
    # Thousands of sightings show the same few people, so together they count as one measurement.
    weight = 1 / (STATURE_SLACK * np.sqrt(max(len(low), 20)))

    def misfit(guess: Floats) -> Floats:
        centre = np.array([guess[0], guess[1], np.exp(guess[2])])
        # Seen from the camera, the two points of a pair are where their shadows on the floor would be.
        stretch = (centre[2] - heights[:, 1:]) / (centre[2] - heights[:, :1])
        outwards = below[:, :2] - below[:, 2:] * centre[:2]
        scale = below[:, 2:] * stretch
        expected = np.hstack([outwards + scale * centre[:2], scale]) @ to_image.T
        errors = (expected[:, :2] / expected[:, 2:] - high) / length
        people = weight * 0.1 * np.arctan(errors / 0.1)
        return np.concatenate([_lens_faults(_rays(from_shares, centre)), people.ravel()])

    x, y, z = camera_position(guess_projection(to_floor, (width, height), view.calibration.intrinsics)[0])
    starts = [[x, y, np.log(start)] for start in (abs(z), USUAL_HEIGHT)]
    fits = [least_squares(misfit, start, loss="soft_l1", max_nfev=40) for start in starts]
    x, y, log_height = min(fits, key=lambda fit: float(fit.cost)).x
    return np.array([x, y, np.exp(log_height)])


def _lens_faults(rays: Floats) -> Floats:
    """How far the lens that these rays imply is from an ordinary one, in standard deviations."""
    upper = np.linalg.qr(rays, mode="r")
    lens = np.linalg.inv(upper * np.sign(np.diag(upper))[:, None])
    lens /= lens[2, 2]
    faults = np.array([np.log(lens[0, 0] / lens[1, 1]), lens[0, 1] / lens[1, 1], lens[0, 2], lens[1, 2]])
    return np.append(faults / LENS_SLACK, np.log(lens[0, 0]))  # few lenses are far from one picture width long


def _upright_pairs(view: View) -> tuple[Floats, Floats, Floats]:
    """Pixels of a low and a high point on the same people, and the points' heights: each (n, 2)."""
    count = len(view.sightings.box)
    rows = np.unique(np.linspace(0, count - 1, min(count, 4 * SAMPLE)).astype(np.intp))
    marks = find_landmarks(view.sightings, rows, view.calibration)
    for low, high in ((ANKLES, SHOULDERS), (SOLE, CROWN), (HIPS, SHOULDERS)):
        chosen = np.flatnonzero(marks.seen[:, low] & marks.seen[:, high] & ~marks.cut_at_side)
        if low == SOLE and len(chosen):  # the squatter boxes are the ones whose legs may be hidden
            slimness = (marks.pixels[chosen, low, 1] - marks.pixels[chosen, high, 1]) / marks.width[chosen]
            chosen = chosen[slimness >= np.median(slimness)]
        if len(chosen) > 0.05 * len(rows):
            break
    chosen = chosen[:: len(chosen) // SAMPLE + 1]
    return marks.pixels[chosen, low], marks.pixels[chosen, high], np.tile(HEIGHT[[low, high]], (len(chosen), 1))
