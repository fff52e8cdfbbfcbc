"""A calibration from floor points that are known both in the picture and on the plan."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares
from scipy.spatial.distance import pdist, squareform

from ml.errors import BadInputError
from ml.room.calibration.camera import Calibration, from_homography, transform
from ml.room.calibration.checks import check
from ml.room.calibration.lens import Floats, Lens, Size

FEWEST_POINTS, MOST_POINTS = 4, 200
GOOD_CM = 15.0  # of error, well below the width of a person
_WORST = 0.4  # of error, as a share of the points' spread
_THINNEST = 0.01  # how far from a line the points must stand, as a share of their spread


@dataclass(frozen=True)
class Fit:
    calibration: Calibration
    errors_cm: list[float] | None  # how far each point lands from its place on the plan; None with only four
    error_cm: float | None  # their root mean square
    note: str  # what the user should know or do; empty if nothing


def from_points(pixels: ArrayLike, floor: ArrayLike, image_size: Size, *, lens: Lens | None = None) -> Fit:
    """`pixels` and `floor`: (points, 2), the second in metres. The result has passed `check`."""
    seen, placed = _pairs(pixels, floor, image_size)
    lens = lens and lens.resized(image_size)
    straight = lens.undistort(seen) if lens else seen
    if np.isnan(straight).any():
        number = np.isnan(straight).any(axis=1).argmax() + 1
        raise BadInputError(f"Point {number} is too near the edge of the picture for this lens's calibration.")
    _check_spread(straight, "in the picture")
    _check_spread(placed, "on the plan")
    homography = _refined(_solve(straight, placed), straight, placed)
    errors = _errors(homography, straight, placed)
    suspect = _suspect(straight, placed, _rms(errors)) if not _rms(errors) <= GOOD_CM else ""
    if not _rms(errors) / 100 <= _WORST * placed.std(axis=0).max():  # in any unit, so that `check` can name a wrong one
        order = "Check that each has the same number in both."
        raise BadInputError(f"The points in the picture do not match those on the plan. {suspect or order}")
    calibration = from_homography(homography, image_size, lens=lens)
    if np.isnan(calibration.to_floor(seen)).any():
        raise BadInputError("The points put the floor above the horizon. They may be in another order on the plan.")
    try:
        check(calibration, image_size, clicked=True)
    except BadInputError as error:
        raise BadInputError(f"{error} {suspect}".strip()) from error
    if len(seen) == FEWEST_POINTS:
        return Fit(calibration, None, None, "Any four points fit exactly, so the error is unknown. Add a fifth.")
    advice = suspect or "The error is large. Check each point, and if straight edges look bent, import the lens."
    return Fit(calibration, errors.round(1).tolist(), round(_rms(errors), 1), advice * (_rms(errors) > GOOD_CM))


def _pairs(pixels: ArrayLike, floor: ArrayLike, size: Size) -> tuple[Floats, Floats]:
    try:
        seen, placed = np.array(pixels, np.float64), np.array(floor, np.float64)
    except (TypeError, ValueError) as error:
        raise BadInputError("Each point must be two numbers.") from error
    if len(seen) != len(placed):
        raise BadInputError(f"There are {len(seen)} points in the picture, but {len(placed)} on the plan.")
    if not FEWEST_POINTS <= len(seen) <= MOST_POINTS:
        raise BadInputError(f"A calibration takes {FEWEST_POINTS} to {MOST_POINTS} points, and there are {len(seen)}.")
    if not seen.shape == placed.shape == (len(seen), 2) or not (np.abs([seen, placed]) < 1e9).all():
        raise BadInputError("Each point must be two numbers.")
    outside = (np.abs(seen / size - 0.5) > 0.52).any(axis=1)
    if outside.any():
        raise BadInputError(f"Point {outside.argmax() + 1} is outside the picture of {size[0]} by {size[1]} pixels.")
    return seen, placed


def _check_spread(points: Floats, where: str) -> None:
    """Four of the points must have no three on a line. So they fail just if all but one are on a line."""
    apart = squareform(pdist(points)) + np.diag(np.full(len(points), np.inf))
    first, second = np.unravel_index(apart.argmin(), apart.shape)
    if apart.min() <= 1e-3 * np.ptp(points, axis=0).max():
        raise BadInputError(f"Points {first + 1} and {second + 1} are in the same place {where}.")
    if _is_thin(points):
        raise BadInputError(
            f"The points are degenerate: all of them, or all but one, lie on one line {where}. "
            "Spread them over the floor, like the corners of a rectangle."
        )


def _is_thin(points: Floats) -> bool:
    others = np.array([np.delete(points, index, axis=0) for index in range(len(points))])
    length, width = np.linalg.svd(others - others.mean(axis=1, keepdims=True), compute_uv=False).T
    return bool((width <= _THINNEST * length).any())


def _normaliser(points: Floats) -> Floats:
    scale = 1 / points.std(axis=0).mean()
    x, y = points.mean(axis=0) * scale
    return np.array([[scale, 0, -x], [0, scale, -y], [0, 0, 1]])


def _homogeneous(points: Floats) -> Floats:
    return np.column_stack([points, np.ones(len(points))])


def _solve(pixels: Floats, floor: Floats) -> Floats:
    """The normalised direct linear transform."""
    before, after = _normaliser(pixels), _normaliser(floor)
    source, (x, y) = _homogeneous(pixels) @ before.T, np.hsplit(transform(after, floor), 2)
    equations = np.block([[source, 0 * source, -x * source], [0 * source, source, -y * source]])
    solution = np.linalg.eigh(equations.T @ equations)[1][:, 0].reshape(3, 3)
    return np.asarray(np.linalg.inv(after) @ solution @ before * np.copysign(1, solution[2, 2]))


def _refined(homography: Floats, pixels: Floats, floor: Floats) -> Floats:
    """With the least error on the floor, which is the error that the user is shown."""
    if len(pixels) == FEWEST_POINTS or np.isnan(transform(homography, pixels)).any():
        return homography
    before = _normaliser(pixels)
    source, start = _homogeneous(pixels) @ before.T, homography @ np.linalg.inv(before)

    def misses(values: Floats) -> Floats:
        moved = source @ np.append(values, 1).reshape(3, 3).T
        return np.asarray(moved[:, :2] / moved[:, 2:] - floor).ravel()

    best = least_squares(misses, (start / start[2, 2]).ravel()[:8], method="lm").x
    return np.asarray(np.append(best, 1).reshape(3, 3) @ before)


def _errors(homography: Floats, pixels: Floats, floor: Floats) -> Floats:
    """(points,), centimetres. NaN for a point above the horizon."""
    return np.asarray(100 * np.linalg.norm(transform(homography, pixels) - floor, axis=1))


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def _suspect(pixels: Floats, floor: Floats, error: float) -> str:
    """Names a point if the others agree well without it, and only without it."""
    if len(pixels) < FEWEST_POINTS + 2:
        return ""
    others = [(np.delete(pixels, index, axis=0), np.delete(floor, index, axis=0)) for index in range(len(pixels))]
    left = np.nan_to_num([_rms(_errors(_solve(*pairs), *pairs)) for pairs in others], nan=np.inf)
    best, second = np.argsort(left)[:2]
    if left[best] > GOOD_CM or 3 * left[best] > min(left[second], np.nan_to_num(error, nan=np.inf)):
        return ""
    return f"Point {best + 1} is probably misplaced: without it the error is {left[best]:.0f} cm."
