"""OpenCV's two models of a lens, without OpenCV."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import ArrayLike, NDArray

from ml.errors import BadInputError
from ml.room.sightings import size_ratio

Floats = NDArray[np.float64]
Matrix = list[list[float]]
Size = tuple[int, int]  # width and height, in pixels

_WIDEST = np.radians(85)  # from the axis; further out, an undistorted pixel is too far away to be of use
_MOST_TANGENTIAL = 0.1  # real lenses have a few thousandths
_ROUNDS = 5  # each leaves a few hundredths of the tangential error


@dataclass(frozen=True)
class Lens:
    intrinsics: Matrix  # 3x3
    distortion: list[float]  # k1, k2, p1, p2, k3, k4, k5, k6, s1 to s4, as far as given; a fisheye's k1 to k4
    fisheye: bool = False
    image_size: Size | None = None  # of the pictures that it was measured on

    def distort(self, pixels: ArrayLike) -> Floats:
        """(..., 2). NaN so far from the axis that the model folds back."""
        rays = self._rays(pixels)
        radius = np.hypot(rays[..., :1], rays[..., 1:])
        radius[radius > _radii(tuple(self.distortion), self.fisheye)[0][-1]] = np.nan
        return self._pixels(rays * _gain(radius, tuple(self.distortion), self.fisheye) + self._tangential(rays))

    def undistort(self, pixels: ArrayLike) -> Floats:
        """(..., 2). NaN for a pixel that no ray of the model reaches."""
        true, bent = _radii(tuple(self.distortion), self.fisheye)
        seen = rays = self._rays(pixels)
        for turn in range(_ROUNDS if any(self.distortion[2:4] + self.distortion[8:]) and not self.fisheye else 1):
            radial = seen - self._tangential(rays) if turn else seen
            radius = np.hypot(radial[..., :1], radial[..., 1:])
            rays = radial * np.interp(radius, bent, true / bent, right=np.nan)
        return self._pixels(rays)

    def resized(self, size: Size) -> "Lens":
        intrinsics = scaling(self.image_size, size) @ self.intrinsics
        return Lens(intrinsics.tolist(), self.distortion, self.fisheye, size)

    def _rays(self, pixels: ArrayLike) -> Floats:
        inverse = np.linalg.inv(self.intrinsics)
        return np.asarray(np.asarray(pixels, np.float64) @ inverse[:2, :2].T + inverse[:2, 2])

    def _pixels(self, rays: Floats) -> Floats:
        intrinsics = np.array(self.intrinsics)
        return np.asarray(rays @ intrinsics[:2, :2].T + intrinsics[:2, 2])

    def _tangential(self, rays: Floats) -> Floats:
        if self.fisheye:
            return np.zeros_like(rays)
        _, _, p1, p2, _, _, _, _, s1, s2, s3, s4 = [*self.distortion, *[0.0] * 12][:12]
        x, y = rays[..., 0], rays[..., 1]
        square = x * x + y * y
        common = 2 * (p1 * y + p2 * x)
        across = x * common + square * (p2 + s1 + s2 * square)
        down = y * common + square * (p1 + s3 + s4 * square)
        return np.stack([across, down], axis=-1)


def make_lens(intrinsics: Floats, distortion: list[float], fisheye: bool, size: Size | None) -> Lens:
    """From numbers that a user gave."""
    if intrinsics[2, :2].any():  # MATLAB's
        intrinsics = intrinsics.T
    if np.tril(intrinsics, -1).any() or abs(intrinsics[2, 2] - 1) > 1e-6 or np.diag(intrinsics)[:2].min() < 16:
        raise BadInputError("A camera matrix is [fx, 0, cx], [0, fy, cy], [0, 0, 1], in pixels.")
    if size:
        check_centre(intrinsics[:2, 2], size)
    if len(distortion) not in ((4,) if fisheye else (0, 4, 5, 8, 12, 14)) or any(distortion[12:]):
        raise BadInputError(
            f"There are {len(distortion)} distortion coefficients. A lens has 4, 5, 8 or 12, and a fisheye 4. "
            "A tilted sensor is not supported."
        )
    lens = Lens(intrinsics.tolist(), distortion[:12], fisheye, size)
    is_lopsided = not fisheye and max(map(abs, distortion[2:4]), default=0) > _MOST_TANGENTIAL
    if is_lopsided or np.isnan(lens.undistort(intrinsics[:2, 2] * 0.75)).any():
        raise BadInputError("No lens distorts like that. OpenCV's coefficients are in the order k1, k2, p1, p2, k3.")
    return lens


def check_centre(centre: Floats, size: Size) -> None:
    """A camera's axis is near the middle of its picture, so it tells which resolution a matrix was made for."""
    ratio = 2 * centre / size
    if (ratio < 0.72).all() or (ratio > 1.38).all() or (np.abs(ratio - 1) > 2).any():
        raise BadInputError(
            f"The calibration seems to be for pictures of about {2 * centre[0]:.0f} by {2 * centre[1]:.0f} pixels, but "
            f"these are {size[0]} by {size[1]}. State the image_size that it was made for."
        )


def scaling(size: Size | None, to: Size) -> Floats:
    """3x3: from the pixels that a calibration was made on to those of a recording."""
    size = size or to
    ratio = size_ratio(size, to)
    if ratio is None:
        raise BadInputError(
            f"The calibration is for pictures of {size[0]} by {size[1]} pixels, but these are {to[0]} by {to[1]}, "
            "which is another shape. It may be another camera's, or the picture may have been cropped or turned."
        )
    return np.asarray(np.eye(3) * [*ratio, 1.0])


def _gain(radius: Floats, distortion: tuple[float, ...], fisheye: bool) -> Floats:
    """The factor by which the lens moves a ray away from the axis."""
    if fisheye:
        radius = np.maximum(radius, 1e-9)
        angle = np.arctan(radius)
        return np.asarray(angle * polyval(angle**2, [1, *distortion]) / radius)
    k1, k2, _, _, k3, k4, k5, k6 = [*distortion, *[0.0] * 8][:8]
    return np.asarray(polyval(radius**2, [1, k1, k2, k3]) / polyval(radius**2, [1, k4, k5, k6]))


@lru_cache(64)
def _radii(distortion: tuple[float, ...], fisheye: bool) -> tuple[Floats, Floats]:
    """True radii, and where the lens puts them, for as long as the second grows with the first."""
    true = np.tan(np.linspace(1e-9, _WIDEST, 4096))
    bent = true * _gain(true, distortion, fisheye)
    count = 1 + int(np.argmin(np.append(np.diff(bent) > 0, False)))
    return true[:count], bent[:count]
