"""The parts of a room's floor that a hospital has named."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

ZoneKind = Literal["sterile", "door", "other"]


@dataclass(frozen=True)
class Zone:
    name: str
    kind: ZoneKind
    outline: list[tuple[float, float]]  # a polygon's corners, in metres

    def distance(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """How far outside the zone each of `points` (n, 2) lies, in metres. It is negative inside."""
        x, y = np.ascontiguousarray(points.T)
        nearest = np.full(len(points), np.inf)
        inside = np.zeros(len(points), dtype=bool)
        for (x0, y0), (x1, y1) in zip(self.outline, [*self.outline[1:], self.outline[0]], strict=True):
            dx, dy = x1 - x0, y1 - y0
            if dx == dy == 0:
                continue
            along = np.clip(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1)
            nearest = np.minimum(nearest, (x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2)
            if dy:
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * dx / dy)
        return np.where(inside, -1.0, 1.0) * np.sqrt(nearest)
