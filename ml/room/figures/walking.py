"""How far someone walked."""

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from ml.kinematics.runs import find_runs
from ml.room.figures.stays import Floats, Stay

SMOOTHING = 0.2  # seconds
REACH = 1.0  # seconds, before and after a moment
LEAST_WALK = 0.6  # metres between those two; swaying, leaning and the cameras' jitter stay below it
LEAST_SPEED = 0.15  # metres a second


def distance_walked(stay: Stay, step: float) -> float:
    """Metres. Standing adds nothing, and neither does the time for which they were hidden."""
    runs = zip(*find_runs(stay.measured), strict=True)
    return sum(_length(stay.position[start:stop], step) for start, stop in runs if stop - start > 1)


def _length(path: Floats, step: float) -> float:
    reach = max(round(REACH / step), 1)
    # Carried on in a straight line at each end, so that smoothing does not shorten it.
    padded = np.pad(path, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    smooth = gaussian_filter1d(padded, SMOOTHING / step, axis=0, mode="nearest")[reach:-reach]
    rows = np.arange(len(path))
    progress = smooth[np.minimum(rows + reach, len(path) - 1)] - smooth[np.maximum(rows - reach, 0)]
    is_walking = maximum_filter1d(np.hypot(*progress.T), reach | 1) > LEAST_WALK  # widened, to take in a turn
    strides = np.hypot(*np.diff(smooth, axis=0).T)
    return float(strides[is_walking[1:] & (strides > LEAST_SPEED * step)].sum())
