"""Links the boxes of successive samples into chains, one for each stay of a tool in the picture."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats

DUPLICATE = 0.7  # overlap (IoU) above which two boxes are one tool, whatever their labels
LONGEST_MISS = 1.0  # seconds for which a tool may go undetected
REACH = 0.15  # image widths between where a tool was expected and where it is found...
TOP_SPEED = 0.25  # ...plus this many for each second since it was seen
MISTAKEN_REACH = 0.06  # instead, where the box has another label
FORESIGHT = 0.4  # seconds for which a tool is expected to keep its velocity

_Box = list[float]


@dataclass(slots=True)
class _Chain:
    boxes: list[int]
    label: int
    row: int
    x: float
    y: float
    x_speed: float = 0.0
    y_speed: float = 0.0


def link_boxes(
    row: NDArray[np.int64], label: NDArray[np.int64], box: Floats, rate: float, stretch: NDArray[np.int64]
) -> list[list[int]]:
    """Chains of indices. The boxes are in image widths, in order of `row` and then best first.

    No chain goes from one value of `stretch`, (boxes,), to another.
    """
    labels, boxes = label.tolist(), box.tolist()
    centres = ((box[:, :2] + box[:, 2:]) / 2).tolist()
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    stops = [*starts[1:].tolist(), len(row)][: len(starts)]
    continues = np.diff(stretch[starts], prepend=-1) == 0
    chains: list[list[int]] = []
    live: list[_Chain] = []
    for start, stop, now, is_unbroken in zip(starts.tolist(), stops, row[starts].tolist(), continues, strict=True):
        live = [chain for chain in live if is_unbroken and now - chain.row - 1 <= LONGEST_MISS * rate]
        free = _distinct(boxes, start, stop)
        pairs = []
        for place, chain in enumerate(live):
            seconds = (now - chain.row) / rate
            ahead = min(seconds, FORESIGHT)
            expected = (chain.x + chain.x_speed * ahead, chain.y + chain.y_speed * ahead)
            for index in free:
                is_alike = labels[index] == chain.label
                distance = math.dist(expected, centres[index])
                if distance < (REACH + TOP_SPEED * seconds if is_alike else MISTAKEN_REACH):
                    pairs.append((distance if is_alike else distance + REACH, place, index))
        for _, place, index in sorted(pairs):
            if index in free and live[place].row != now:
                free.remove(index)
                _extend(live[place], index, labels[index], now, centres[index], rate)
        for index in free:
            live.append(_Chain([index], labels[index], now, *centres[index]))
            chains.append(live[-1].boxes)
    return chains


def _extend(chain: _Chain, index: int, label: int, row: int, centre: list[float], rate: float) -> None:
    seconds = (row - chain.row) / rate
    chain.x_speed = (chain.x_speed + (centre[0] - chain.x) / seconds) / 2
    chain.y_speed = (chain.y_speed + (centre[1] - chain.y) / seconds) / 2
    chain.x, chain.y = centre
    chain.label = label
    chain.row = row
    chain.boxes.append(index)


def _distinct(boxes: list[_Box], start: int, stop: int) -> list[int]:
    kept = [start]
    for index in range(start + 1, stop):
        if not any(_is_duplicate(boxes[index], boxes[better]) for better in kept):
            kept.append(index)
    return kept


def _is_duplicate(one: _Box, other: _Box) -> bool:
    width = min(one[2], other[2]) - max(one[0], other[0])
    if width <= 0:
        return False
    shared = width * (min(one[3], other[3]) - max(one[1], other[1]))
    both = (one[2] - one[0]) * (one[3] - one[1]) + (other[2] - other[0]) * (other[3] - other[1])
    return shared > DUPLICATE * (both - shared)
