"""What the floor plan draws: trails, and where people spent their time."""

import math
from dataclasses import dataclass

import numpy as np

from ml.room.figures.stays import Presence
from ml.room.zones import Floor

FINEST_CELL = 0.1  # metres
MOST_CELLS = 120  # along the longer wall


@dataclass(frozen=True)
class Trail:
    person: int
    time: list[float]
    x: list[float]
    y: list[float]


@dataclass(frozen=True)
class Trails:
    step: float
    trails: list[Trail]  # one for each unbroken stay


@dataclass(frozen=True)
class HeatMap:
    origin_x: float
    origin_y: float
    cell: float  # metres
    seconds: list[list[float]]  # rows from the bottom of the plan up


def trails(presence: Presence, start: float, end: float) -> Trails:
    found = []
    for stay in presence.stays:
        if stay.start < end and stay.end > start:
            rows = slice(*np.searchsorted(stay.time, [start - 1e-6, end - 1e-6]))
            if time := stay.time[rows].round(3).tolist():
                x, y = stay.position[rows].round(2).T.tolist()
                found.append(Trail(stay.person, time, x, y))
    return Trails(presence.step, found)


def heat_map(presence: Presence, floor: Floor, person: int | None = None) -> HeatMap:
    left, bottom, right, top = floor.bounds
    cell = max(FINEST_CELL, max(right - left, top - bottom) / MOST_CELLS)
    columns, rows = (math.ceil(side / cell - 1e-6) for side in (right - left, top - bottom))
    positions = [stay.position for stay in presence.stays if person in (None, stay.person)]
    cells = (np.concatenate([np.empty((0, 2)), *positions]) - (left, bottom)) / cell
    column, row = np.clip(cells, 0, (columns - 1, rows - 1)).astype(int).T
    seconds = np.bincount(row * columns + column, minlength=rows * columns) * presence.step
    return HeatMap(left, bottom, cell, seconds.reshape(rows, columns).round(2).tolist())
