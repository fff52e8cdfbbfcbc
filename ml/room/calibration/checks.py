"""Whether a calibration can be a real camera's, and if not, what probably went wrong."""

import math

import numpy as np
from scipy.linalg import rq

from ml.errors import BadInputError
from ml.room.calibration.camera import Calibration, camera_position, guess_projection
from ml.room.calibration.lens import Floats, Size, check_centre

UNITS = {"feet": 0.3048, "inches": 0.0254, "centimetres": 0.01, "millimetres": 0.001}  # in metres
LOWEST, HIGHEST = 0.4, 20.0  # metres between a camera and the floor
MOST_STRETCH = 2.5  # pixels that are not square, a cropped picture or careless clicks stay below it
_USUAL_HEIGHT = 2.6


def check(calibration: Calibration, image_size: Size, *, either_hand: bool = False, clicked: bool = False) -> None:
    """Raises `BadInputError` with the likely cause.

    `either_hand` accepts a mirrored floor, which does no harm where there is no plan to match.
    `clicked` words the causes for a calibration that was made from points.
    """
    calibration = calibration.resized(image_size)
    if calibration.projection is None:
        height = _check_homography(calibration, image_size, clicked)
    else:
        height = _check_projection(np.array(calibration.projection), image_size)
    if not LOWEST <= height <= HIGHEST:
        raise BadInputError(f"This calibration puts the camera {height:,.2f} m above the floor. {_why_height(height)}")
    if calibration.mirrored and not either_hand:
        cause = "The points may go round one way in the picture and the other way on the plan" if clicked else (
            "Its x and y may be swapped, or its y may run down the plan"
        )  # fmt: skip
        raise BadInputError(
            f"This calibration shows the floor mirrored. {cause}, or the camera may flip its picture. "
            "Seen from above, x runs to the right and y up."
        )


def likely_unit(length: float, usual: float) -> str | None:
    """The unit in which `length` comes nearest to `usual` metres, if that is near at all."""
    misses = {name: abs(math.log(length * metres / usual)) for name, metres in UNITS.items()}
    name = min(misses, key=lambda name: misses[name])
    return name if misses[name] < math.log(4) else None


def _check_homography(calibration: Calibration, size: Size, clicked: bool) -> float:
    """Returns the camera's height."""
    homography = np.array(calibration.homography)
    height, stretch = _camera_behind(homography, calibration, size)
    if stretch <= MOST_STRETCH and LOWEST <= height <= HIGHEST:
        return height
    mistakes = {
        "is inverted: it seems to map the floor to pixels. Give its inverse, from pixels to floor metres": (
            np.linalg.inv(homography)
        ),
        "seems to be transposed. Swap its rows and its columns": homography.T,
    }
    for mistake, repaired in {} if clicked else mistakes.items():
        other_height, other_stretch = _camera_behind(repaired, calibration, size)
        is_better = other_stretch < min(stretch, MOST_STRETCH) or not likely_unit(height, _USUAL_HEIGHT)
        in_metres = LOWEST <= other_height <= HIGHEST
        unit = None if in_metres else likely_unit(other_height, _USUAL_HEIGHT)
        if other_stretch <= MOST_STRETCH and is_better and (in_metres or unit):
            raise BadInputError(f"The homography {mistake}." + (f" It also seems to be in {unit}." if unit else ""))
    if stretch > MOST_STRETCH:
        cause = "A point may be in the wrong place or not on the floor" if clicked else (
            "It may be for pictures of another size, or made from points that lie nearly on one line"
        )  # fmt: skip
        raise BadInputError(
            f"This calibration is degenerate: no camera sees a floor like that. {cause}, "
            "or x and y may be in different units."
        )
    return height


def _camera_behind(homography: Floats, calibration: Calibration, size: Size) -> tuple[float, float]:
    """Its height, and how far it must stretch the floor."""
    projection, stretch = guess_projection(homography, size, calibration.intrinsics)
    return (max(abs(float(camera_position(projection)[2])), 1e-12) if stretch < 1e6 else 1e-12), stretch


def _check_projection(projection: Floats, size: Size) -> float:
    """Returns the camera's height."""
    intrinsics = rq(projection[:, :3])[0]
    intrinsics = intrinsics * np.sign(np.diag(intrinsics)) / abs(intrinsics[2, 2])
    longer, shorter = np.linalg.svd(intrinsics[:2, :2], compute_uv=False)
    if longer < 0.02 * max(size):
        raise BadInputError(
            "The projection does not give pixels. It may be only the camera's pose, [R|t], without the camera matrix."
        )
    if longer > MOST_STRETCH * shorter:
        raise BadInputError(
            "The projection is degenerate: no camera stretches its picture like that. "
            "Its numbers may be in the wrong order, or its axes in different units."
        )
    check_centre(intrinsics[:2, 2], size)
    return float(camera_position(projection)[2])


def _why_height(height: float) -> str:
    if height < LOWEST:
        return "The floor must be z = 0, and lengths must be in metres: they may have been converted twice."
    unit = likely_unit(height, _USUAL_HEIGHT)
    return f"Its lengths are probably in {unit or 'another unit'}, and must be in metres."
