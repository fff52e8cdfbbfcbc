"""The parts of a room's floor that a hospital has named."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError

ZoneKind = Literal["sterile", "door", "other"]

SMALLEST_AREA = 0.01  # square metres


@dataclass(frozen=True)
class Zone:
    name: str
    kind: ZoneKind
    outline: tuple[tuple[float, float], ...]  # a polygon's corners, in metres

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
        return np.asarray(np.where(inside, -1.0, 1.0) * np.sqrt(nearest))


@dataclass(frozen=True)
class Floor:
    bounds: tuple[float, float, float, float]  # the least x and y and the greatest, in metres
    zones: tuple[Zone, ...]

    @property
    def doors(self) -> list[Zone]:
        return [zone for zone in self.zones if zone.kind == "door"]

    def distance(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """How far beyond the walls each of `points` (n, 2) lies. It is negative inside."""
        left, bottom, right, top = self.bounds
        x, y = points.T
        return np.asarray(np.maximum(np.maximum(left - x, x - right), np.maximum(bottom - y, y - top)))


def check_floor(floor: Floor) -> None:
    names = [zone.name.casefold() for zone in floor.zones]
    for zone in floor.zones:
        corners = np.array(zone.outline)
        if names.count(zone.name.casefold()) > 1:
            raise BadInputError(f'Two zones are named "{zone.name}".')
        if _crosses_itself(corners):
            raise BadInputError(f'The outline of "{zone.name}" crosses itself. Give its corners in order around it.')
        if abs(_cross(corners, np.roll(corners, 1, axis=0)).sum()) / 2 < SMALLEST_AREA:
            raise BadInputError(f'The zone "{zone.name}" has no area.')
        if (corners.min(axis=0) > floor.bounds[2:]).any() or (corners.max(axis=0) < floor.bounds[:2]).any():
            raise BadInputError(f'The zone "{zone.name}" lies outside the room. Its corners are in metres.')


def _cross(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _crosses_itself(corners: NDArray[np.float64]) -> bool:
    edges = np.roll(corners, -1, axis=0) - corners
    side = _cross(edges[:, None], corners[None] - corners[:, None])  # of each edge, for each corner
    straddles = side * np.roll(side, -1, axis=1) < -1e-12
    return bool((straddles & straddles.T).any())
