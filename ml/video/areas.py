"""A rectangle within a frame."""

from typing import NamedTuple


class Area(NamedTuple):
    """In shares of the frame's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


WHOLE = Area(0.0, 0.0, 1.0, 1.0)
