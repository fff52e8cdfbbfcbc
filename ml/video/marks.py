"""What a person has marked as private in a video. The web process may import this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ml.video.areas import WHOLE, Area

Seconds = NDArray[np.floating[Any]]

TIME_MARGIN = 0.2  # seconds that are blanked before and after a mark


@dataclass(frozen=True)
class Rectangle:
    """Its edges are shares of the picture as it is played: upright, and with its border."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Mark:
    start: float = 0.0  # seconds, on the clock of the playback copy
    end: float | None = None  # None for the video's end
    rectangle: Rectangle | None = None  # None for the whole picture

    @property
    def stop(self) -> float:
        return math.inf if self.end is None else self.end

    @property
    def area(self) -> Area:
        box = self.rectangle
        return Area(box.left, box.top, box.right, box.bottom) if box else WHOLE

    def touches(self, shown_from: Seconds, shown_until: Seconds) -> NDArray[np.bool_]:
        """For each picture, whether it is on the screen at any time of the mark or its margins."""
        return (shown_from <= self.stop + TIME_MARGIN) & (shown_until > self.start - TIME_MARGIN)


def not_hidden_by(marks: Sequence[Mark], others: Sequence[Mark]) -> list[Mark]:
    """Those of the marks that the others do not hide from start to end."""
    in_order = sorted(others, key=lambda other: other.start)
    return [mark for mark in marks if not _is_hidden(mark, in_order)]


def _is_hidden(mark: Mark, in_order: Sequence[Mark]) -> bool:
    reached = mark.start
    for other in in_order:
        if other.start <= reached and _holds(other, mark):
            reached = max(reached, other.stop)
    return reached >= mark.stop


def _holds(outer: Mark, inner: Mark) -> bool:
    if outer.rectangle is None or inner.rectangle is None:  # a range is signal loss, which no rectangle is
        return outer.rectangle is None
    big, small = outer.rectangle, inner.rectangle
    return big.left <= small.left and big.top <= small.top and big.right >= small.right and big.bottom >= small.bottom
