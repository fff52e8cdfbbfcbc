"""The boxes that a detector finds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Detections:
    """One row for each box, in order of time."""

    labels: list[str]
    time: NDArray[np.float64]  # (boxes,), seconds
    label: NDArray[np.int64]  # (boxes,), indices into `labels`
    box: NDArray[np.float32]  # (boxes, 4): left, top, right and bottom, as shares of the frame
    score: NDArray[np.float32]  # (boxes,), from 0 to 1
