"""Where the staff of a simulated operating room stand and walk. The origin is a corner of the floor."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from ml.room.figures.stays import Passage
from ml.room.zones import Zone

Floats = NDArray[np.float64]

SIZE = (7.0, 6.0)
CENTRE = np.array(SIZE) / 2
TABLE_REACH = np.array([1.0, 0.35])  # from the centre to the edges of the draped table
TABLE_HEIGHT = 0.95
ZONES = [
    Zone("Sterile field", "sterile", ((1.8, 1.9), (5.2, 1.9), (5.2, 4.1), (1.8, 4.1))),
    Zone("Corridor door", "door", ((0.0, 0.9), (0.7, 0.9), (0.7, 2.1), (0.0, 2.1))),
    Zone("Scrub room door", "door", ((4.4, 5.3), (5.6, 5.3), (5.6, 6.0), (4.4, 6.0))),
    Zone("Supplies", "other", ((5.9, 2.2), (7.0, 2.2), (7.0, 4.4), (5.9, 4.4))),
]
# A point inside each door, and one beyond it.
DOORWAYS = {"Corridor door": [(0.8, 1.5), (-0.8, 1.5)], "Scrub room door": [(5.0, 5.2), (5.0, 6.8)]}
TABLE_PLACES = [(3.1, 2.3), (3.9, 3.7), (3.9, 2.3), (3.1, 3.7), (2.15, 3.0), (4.85, 3.0)]
WALL_PLACES = [(6.5, 2.8), (2.4, 5.5), (3.0, 0.5), (0.5, 3.3), (4.6, 0.6), (3.3, 5.5), (6.4, 3.8), (0.7, 4.2)]
AISLE = np.array([2.3, 1.7])  # the half axes of the way around the table
ELBOW_ROOM = 0.55


def move_staff(rng: np.random.Generator, people: int, times: Floats) -> tuple[Floats, list[Passage]]:
    """Everyone's positions, (people, moments, 2), which are NaN outside the room, and their passages."""
    step = times[1] - times[0]
    positions = np.stack([_follow(_itinerary(rng, index, times[-1]), times) for index in range(people)])
    positions = gaussian_filter1d(positions, 0.25 / step, axis=1, mode="nearest")
    inside = np.asarray(((positions > 0) & (positions < SIZE)).all(axis=2))
    passages = [
        Passage(float(times[at + 1]), int(index) + 1, _door_at(positions[index, at]), bool(inside[index, at + 1]))
        for index, at in zip(*np.nonzero(np.diff(inside, axis=1)), strict=True)
    ]
    positions[~inside] = np.nan
    positions = np.clip(_keep_apart(positions, step), 0, SIZE)
    return positions, sorted(passages, key=lambda passage: passage.time)


def _door_at(point: Floats) -> str:
    return min(DOORWAYS, key=lambda door: float(np.linalg.norm(point - DOORWAYS[door][1])))


def _itinerary(rng: np.random.Generator, index: int, seconds: float) -> Floats:
    """Rows of time, x, y. Every second person is scrubbed, and mostly stays at the table."""
    scrubbed = index % 2 == 0
    places = TABLE_PLACES if scrubbed else WALL_PLACES
    home = np.array(places[index // 2 % len(places)])
    speed = rng.uniform(0.8, 1.2)
    lane = AISLE + rng.uniform(-0.15, 0.15)
    rows = [np.array([0.0, *home])]

    def walk(points: Floats) -> None:
        for point in points:
            rows.append(np.array([rows[-1][0] + np.linalg.norm(point - rows[-1][1:]) / speed, *point]))

    def wait(shortest: float, longest: float) -> None:
        rows.append(rows[-1] + [rng.uniform(shortest, longest), 0, 0])

    wait(2, 150 if scrubbed else 20)
    while rows[-1][0] < seconds:
        if rng.random() < (0.2 if scrubbed else 0.5):
            doorway = np.array(DOORWAYS[rng.choice(list(DOORWAYS))])
            way = np.vstack([_around(home, doorway[0], lane), doorway])
            stay = (15, 45)
        else:
            errand = np.array(WALL_PLACES[rng.integers(len(WALL_PLACES))]) + rng.uniform(-0.2, 0.2, 2)
            way = np.vstack([_around(home, errand, lane), errand])
            stay = (3, 12)
        walk(way)
        wait(*stay)
        walk(np.vstack([way[::-1], home]))
        wait(*((120, 900) if scrubbed else (15, 90)))
    return np.array(rows)


def _around(start: Floats, end: Floats, lane: Floats) -> Floats:
    """The shorter way around the table."""
    first, last = (np.arctan2(*((point - CENTRE) / lane)[::-1]) for point in (start, end))
    turn = (last - first + np.pi) % (2 * np.pi) - np.pi
    angles = first + np.linspace(0, turn, 2 + int(abs(turn) / 0.4))
    return np.asarray(CENTRE + lane * np.column_stack([np.cos(angles), np.sin(angles)]))


def _follow(itinerary: Floats, times: Floats) -> Floats:
    return np.column_stack([np.interp(times, itinerary[:, 0], itinerary[:, axis]) for axis in (1, 2)])


def _keep_apart(positions: Floats, step: float) -> Floats:
    """People step aside for each other."""
    for _ in range(3):
        push = np.zeros_like(positions)
        for first, second in zip(*np.triu_indices(len(positions), 1), strict=True):
            apart = positions[first] - positions[second]
            squared = np.einsum("ij,ij->i", apart, apart)
            close = np.flatnonzero((squared < ELBOW_ROOM**2) & (squared > 0))
            aside = apart[close] * (ELBOW_ROOM / np.sqrt(squared[close, None]) - 1) / 2
            push[first, close] += aside
            push[second, close] -= aside
        positions = positions + gaussian_filter1d(push, 0.3 / step, axis=1, mode="nearest")
    return positions
