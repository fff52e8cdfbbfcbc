"""Finds the openings and closings of a grip whose unit and direction are unknown."""

import numpy as np
from scipy.ndimage import median_filter

from ml.kinematics.grid import Grid
from ml.kinematics.motion import Floats
from ml.kinematics.travel import MOVEMENT_KERNEL

SWING_SHARE = 1 / 3  # of the grip's range in the recording
SWING_OVER_NOISE = 12.0
MEDIAN_NOISE_SIZE = 0.6745  # of a standard normal value
GLITCH_S = 0.07  # a value held no longer than this does not widen the range
LEVELS = 16  # in one swing


def grip_actions(grid: Grid, grip: Floats) -> Floats:
    """The times at which the jaws have swung far enough, against their last direction, to open or close."""
    knots = grid.knots(grip[:, None])
    noise = grid.roughness(knots) / MEDIAN_NOISE_SIZE
    held = median_filter(knots[:, 0], 1 + 2 * round(GLITCH_S * grid.knot_rate))
    low, high = float(held.min()), float(held.max())
    rounding = 1e-6 * max(abs(low), abs(high))
    swing = max(SWING_SHARE * (high - low), SWING_OVER_NOISE * noise, rounding)
    if swing == 0:
        return np.zeros(0)
    changes = grid.low_pass(grid.steps(knots.clip(low, high)), MOVEMENT_KERNEL)
    level = np.rint(np.cumsum(changes) / swing * LEVELS)
    # Most of the time the jaws hold still, so only changes and breaks need to be walked through.
    steps = np.flatnonzero((np.diff(level, prepend=0) != 0) | ~grid.tracked)

    actions = []
    lowest = highest = 0.0
    direction = 0
    for step, value, tracked in zip(steps.tolist(), level[steps].tolist(), grid.tracked[steps].tolist(), strict=True):
        lowest = min(lowest, value)
        highest = max(highest, value)
        rose = direction <= 0 and value - lowest >= LEVELS
        fell = direction >= 0 and highest - value >= LEVELS
        if rose or fell or not tracked:
            lowest = highest = value
            direction = int(rose) - int(fell)
        if rose or fell:
            actions.append(step)
    return grid.time[np.array(actions, dtype=np.intp)]
