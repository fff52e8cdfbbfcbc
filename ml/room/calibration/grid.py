"""The floor's grid as a camera sees it, to be drawn over its picture."""

import math
from collections.abc import Sequence

import numpy as np

from ml.kinematics.runs import find_runs
from ml.room.calibration.camera import Calibration
from ml.room.calibration.lens import Floats

_SAMPLES = 129  # along a line, which a lens may bend
_MOST_LINES = 100  # in each direction


def floor_grid(calibration: Calibration, bounds: Sequence[float], step: float = 1.0) -> list[list[tuple[float, float]]]:
    """Lines in pixels, at each multiple of `step` metres within `bounds`: least x, least y, most x, most y.

    Each ends just outside the picture, or where it passes behind the camera.
    """
    low, high = np.reshape(bounds, (2, 2))
    step *= max(1, math.ceil((high - low).max() / step / _MOST_LINES))
    lines = []
    for axis in (0, 1):
        floor = np.linspace(low, high, _SAMPLES)
        for index in range(math.ceil(low[axis] / step), math.floor(high[axis] / step + 1e-9) + 1):
            floor[:, axis] = index * step
            lines += _shown_pieces(calibration.to_image(floor), calibration)
    return [[(x, y) for x, y in line.round(1).tolist()] for line in lines]


def _shown_pieces(pixels: Floats, calibration: Calibration) -> list[Floats]:
    shown = np.asarray(np.isfinite(pixels).all(axis=1))
    if calibration.image_size is not None:
        inside = (np.abs(pixels / calibration.image_size - 0.5) <= 0.5).all(axis=1)
        shown &= np.convolve(inside, [1, 1, 1], "same") > 0
    return [pixels[start:stop] for start, stop in zip(*find_runs(shown), strict=True) if stop - start > 1]
