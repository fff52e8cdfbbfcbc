"""A calibrated camera."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ml.errors import BadInputError
from ml.room.calibration.lens import Floats, Lens, Matrix, Size, scaling

FLOOR_COLUMNS = [0, 1, 3]  # of a projection: what is left of it at z = 0
_FOCAL_LENGTHS = np.geomspace(0.25, 4, 241)  # in picture widths: fields of view from 127 down to 14 degrees
_USUAL_FOCAL_LENGTH = 0.8


@dataclass(frozen=True)
class Calibration:
    """Both matrices work on undistorted pixels, and their third coordinate is positive in front of the camera.

    `from_homography`, `from_projection` and `from_points` see to that.
    """

    homography: Matrix  # 3x3, pixels to floor metres
    projection: Matrix | None = None  # 3x4, metres to pixels, with z towards the camera's side of the floor
    intrinsics: Matrix | None = None  # 3x3
    distortion: list[float] | None = None  # in OpenCV's order
    image_size: Size | None = None
    fisheye: bool = False

    @property
    def lens(self) -> Lens | None:
        if self.intrinsics is None:
            return None
        return Lens(self.intrinsics, self.distortion or [], self.fisheye, self.image_size)

    @property
    def mirrored(self) -> bool:
        """Whether, seen from above, y lies clockwise from x. Pixels run that way, so a true view reverses them."""
        return bool(np.linalg.det(self.homography) > 0)

    def undistort(self, pixels: ArrayLike) -> Floats:
        """(..., 2). NaN beyond the reach of the lens's model."""
        lens = self._bending_lens()
        return lens.undistort(pixels) if lens else np.asarray(pixels, np.float64)

    def distort(self, pixels: ArrayLike) -> Floats:
        lens = self._bending_lens()
        return lens.distort(pixels) if lens else np.asarray(pixels, np.float64)

    def to_floor(self, pixels: ArrayLike) -> Floats:
        """(..., 2), metres, from pixels as they are recorded. NaN above the horizon."""
        return transform(self.homography, self.undistort(pixels))

    def to_image(self, floor: ArrayLike) -> Floats:
        """(..., 2), pixels as they are recorded. NaN behind the camera."""
        return self.distort(transform(np.linalg.inv(self.homography), floor))

    def resized(self, size: Size) -> "Calibration":
        """For the same view at another resolution."""
        scale = scaling(self.image_size, size)
        lens = self.lens and self.lens.resized(size)
        if self.projection is not None:
            return from_projection(scale @ self.projection, size, lens=lens)
        return from_homography(self.homography @ np.linalg.inv(scale), size, lens=lens)

    def _bending_lens(self) -> Lens | None:
        return self.lens if self.fisheye or any(self.distortion or []) else None


def from_homography(matrix: ArrayLike, image_size: Size | None = None, *, lens: Lens | None = None) -> Calibration:
    """`matrix`: 3x3, from pixels to floor metres, at any scale. `check` says whether it makes sense."""
    homography = _invertible(as_matrix(matrix, (3, 3), "homography"), "homography")
    image_size = image_size or (lens.image_size if lens else None)
    # The bottom of the picture is below the horizon. Until `resized` knows the picture, it counts as not mirrored.
    side = homography[2] @ [image_size[0] / 2, image_size[1], 1] if image_size else -np.linalg.det(homography)
    homography *= np.copysign(1 / np.linalg.norm(homography), side)
    if lens is None:
        return Calibration(homography.tolist(), image_size=image_size)
    lens = lens.resized(image_size) if image_size else lens
    return Calibration(homography.tolist(), None, lens.intrinsics, lens.distortion, image_size, lens.fisheye)


def from_projection(matrix: ArrayLike, image_size: Size | None = None, *, lens: Lens | None = None) -> Calibration:
    """`matrix`: 3x4, from metres to pixels, at any scale. The floor is z = 0, and z may point up or down."""
    projection = as_matrix(matrix, (3, 4), "projection")
    _invertible(projection[:, :3], "projection")
    if _is_singular(projection[:, FLOOR_COLUMNS]):
        raise BadInputError(
            "The projection is degenerate: it puts the camera in the floor. "
            "The floor must be z = 0, so the origin cannot be at the camera."
        )
    if camera_position(projection)[2] < 0:
        projection[:, 2] *= -1
    homography = np.linalg.inv(projection[:, FLOOR_COLUMNS])
    calibration = from_homography(homography, image_size, lens=lens)
    projection *= np.copysign(1 / np.linalg.norm(projection[2, :3]), np.vdot(homography, calibration.homography))
    return replace(calibration, projection=projection.tolist())


def camera_position(projection: Floats) -> Floats:
    """(3,), metres."""
    return np.asarray(-np.linalg.solve(projection[:, :3], projection[:, 3]), np.float64)


def guess_projection(homography: ArrayLike, size: Size, intrinsics: Matrix | None = None) -> tuple[Floats, float]:
    """The likeliest camera behind a floor homography, and by what factor it would have to stretch the floor.

    Unless `intrinsics` are known, pixels are square, and the axis is in the middle of the picture.
    """
    to_image = np.linalg.inv(np.asarray(homography, np.float64))
    if intrinsics is None:
        lenses = np.tile([[0, 0, size[0] / 2], [0, 0, size[1] / 2], [0, 0, 1]], (len(_FOCAL_LENGTHS), 1, 1))
        lenses[:, 0, 0] = lenses[:, 1, 1] = _FOCAL_LENGTHS * max(size)
    else:
        lenses = np.array([intrinsics])
    axes = np.linalg.solve(lenses, to_image[:, :2])  # of the floor, as the camera sees them: square and equally long
    longer, shorter = np.linalg.svd(axes, compute_uv=False).T
    stretch = longer / np.maximum(shorter, 1e-300)
    # A camera that looks straight down fits every focal length.
    unusual = np.abs(np.log(lenses[:, 0, 0] / max(size) / _USUAL_FOCAL_LENGTH))
    best = np.argmin(np.log(stretch) + 0.01 * unusual)
    up = np.cross(*axes[best].T) / np.sqrt(longer[best] * shorter[best])
    up *= -np.sign(np.linalg.det(to_image))
    return np.insert(to_image, 2, lenses[best] @ up, axis=1), float(stretch[best])


def transform(matrix: ArrayLike, points: ArrayLike) -> Floats:
    """(..., 2): points through a homography or a projection. NaN where the third coordinate is not positive."""
    rows = np.asarray(matrix, np.float64)
    moved = np.asarray(points, np.float64) @ rows[:, :-1].T + rows[:, -1]
    return np.asarray(moved[..., :2] / np.where(moved[..., 2:] > 0, moved[..., 2:], np.nan))


def as_matrix(values: ArrayLike, shape: tuple[int, int], name: str) -> Floats:
    """From rows, or from one list that holds row after row."""
    wanted = f"The {name} must be {shape[0]} rows of {shape[1]} numbers"
    try:
        matrix = np.array(values, np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise BadInputError(f"{wanted}.") from error
    if matrix.squeeze().shape not in (shape, (shape[0] * shape[1],)):
        raise BadInputError(f"{wanted}, but it is {' by '.join(map(str, matrix.shape)) or 'one number'}.")
    if not (np.abs(matrix) < 1e30).all():
        raise BadInputError(f"{wanted}, but one is missing or infinite.")
    return matrix.reshape(shape)


def _invertible(matrix: Floats, name: str) -> Floats:
    if _is_singular(matrix):
        raise BadInputError(
            f"The {name} is degenerate: it squeezes everything onto a line. "
            "A row may be missing or repeated, or the points that it was made from lie on one line."
        )
    return matrix


def _is_singular(matrix: Floats) -> bool:
    """Whatever the units of its rows and columns."""
    for axis in (0, 1, 0, 1):
        matrix = matrix / np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-30)
    return bool(np.linalg.matrix_rank(matrix, tol=1e-10) < 3)
