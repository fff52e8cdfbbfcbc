"""Cleaned instrument motion: what the readers make and every analysis takes."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.runs import find_runs

Floats = NDArray[np.float64]
Side = Literal["left", "right", "single"]
Omission = Literal["pause", "dropout", "empty", "jump", "repeated"]


@dataclass(frozen=True)
class Hand:
    """One instrument's samples.

    A row of NaN positions is a break: a pause, a dropout or the seam between two parts. Nothing is
    differentiated, summed or interpolated across one. Steps between the other rows may be uneven. On those
    rows orientation and grip are finite too.
    """

    time: Floats  # (samples,), seconds, strictly increasing
    position: Floats  # (samples, 3), metres
    orientation: Floats | None = None  # (samples, 4), unit quaternions as w, x, y, z
    grip: Floats | None = None  # (samples,), in the recorder's own unit

    def runs(self) -> list[slice]:
        """The stretches of samples between breaks."""
        starts, stops = find_runs(np.isfinite(self.position[:, 0]))
        return [slice(start, stop) for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]


@dataclass(frozen=True)
class LeftOut:
    """Samples that do not count as motion, and why."""

    reason: Omission
    side: Side | None  # None where it concerns whole rows
    start: float
    end: float
    samples: int


@dataclass(frozen=True)
class Motion:
    """The instruments of one recording or one case, on one clock."""

    hands: dict[Side, Hand]
    duration: float  # seconds, to the end of the last sample
    left_out: list[LeftOut] = field(default_factory=list)
    started_at: float | None = None  # Unix seconds at time 0, where the file has wall-clock times
