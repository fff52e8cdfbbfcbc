"""A simulated trial, and the bench on which it takes place.

x runs to the performer's right, y away from them and z up from the pad, in metres. The wound lies along y.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats, Motion
from ml.segmentation.segments import Segment

RATE = 30  # samples a second
NEEDLE_RADIUS = 0.008
NEEDLE_REST = (0.026, 0.010, 0.002)  # the blunt end, before it is picked up by a right-handed performer
WOUND_LENGTH = 0.056


class Stage(IntEnum):
    """Who holds what."""

    NEEDLE_ON_PAD = 0
    NEEDLE_IN_DOMINANT = 1  # by its blunt end
    NEEDLE_IN_OTHER = 2  # by its point
    TAIL_IN_DOMINANT = 3  # the other hand still has the needle
    KNOT_TIED = 4


@dataclass(frozen=True)
class Scene:
    """What the video shows besides the instruments, for each sample."""

    left_handed: bool
    stitch_y: Floats  # (throws,), where each stitch crosses the wound
    stage: NDArray[np.int64]  # (samples,), a Stage
    stitches: NDArray[np.int64]  # (samples,), how many are placed
    needle_turn: Floats  # (samples,), radians about y; at 0 the needle hangs level, like a U


@dataclass(frozen=True)
class Trial:
    """One simulated suturing exercise with its true labels."""

    motion: Motion
    gestures: list[Segment]
    maneuvers: list[Segment]
    scene: Scene


def loose_tail(stitch_y: float) -> tuple[float, float, float]:
    """Where the suture's short end lies, beside the last stitch of a right-handed performer."""
    return (0.024, stitch_y - 0.004, 0.002)
