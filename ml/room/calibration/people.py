"""Checks a calibration against the people that its camera saw, who are the only ruler in every room."""

import numpy as np

from ml.errors import BadInputError
from ml.room.calibration.camera import Calibration, camera_position, guess_projection
from ml.room.sightings import Sightings

_ENOUGH, _MOST = 20, 2000  # sure sightings to judge by
_TALLEST = 3.5  # metres; loose boxes and a rough calibration stay well below it
_STEEPEST = 1.5  # a camera's height over its distance, beyond which a box says little of a person's height


def check_people(calibration: Calibration, sightings: Sightings) -> None:
    """Finds what the matrices alone cannot show: a camera 8 m up is possible, and so is one 8 feet up."""
    sure = np.flatnonzero(sightings.score >= 0.5)
    if len(sure) < _ENOUGH:
        return
    left, top, right, bottom = sightings.box[sure[:: len(sure) // _MOST + 1]].T
    feet = calibration.to_floor(np.column_stack([(left + right) / 2, bottom]))
    if np.isnan(feet).mean() > 0.9:
        raise BadInputError(
            "By this calibration, people stand above the horizon. It may be another camera's, or be for a picture "
            "that is turned, or its floor may not be z = 0."
        )
    guess = guess_projection(calibration.homography, sightings.image_size, calibration.intrinsics)[0]
    projection = np.array(calibration.projection or guess)
    camera = camera_position(projection)
    heads = calibration.undistort(np.column_stack([(left + right) / 2, top]))
    rays = np.linalg.solve(projection[:, :3], np.vstack([heads.T, np.ones(len(heads))])).T
    distance = np.linalg.norm(feet - camera[:2], axis=1)
    statures = camera[2] + distance * rays[:, 2] / np.linalg.norm(rays[:, :2], axis=1)
    statures = statures[(camera[2] < _STEEPEST * distance) & np.isfinite(statures)]
    if len(statures) >= _ENOUGH and (stature := np.median(statures)) > _TALLEST:
        raise BadInputError(
            f"By this calibration, people are {stature:.1f} m tall. Its lengths are probably in "
            f"{'feet' if stature < 8 else 'another unit'}, and must be in metres."
        )
