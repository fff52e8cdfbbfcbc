"""A rectangle within a frame."""

import math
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

    def within(self, crop: "Area") -> "Area":
        """In shares of the crop, which it may overrun."""
        left, right = ((edge - crop.left) / crop.width for edge in (self.left, self.right))
        top, bottom = ((edge - crop.top) / crop.height for edge in (self.top, self.bottom))
        return Area(left, top, right, bottom)

    def pixels(self, width: int, height: int, margin: float, grid: int = 1) -> tuple[slice, slice]:
        """The rows and columns that hold it and a margin of so many pixels, out to multiples of `grid`."""

        def span(first: float, last: float) -> slice:
            start, stop = math.floor((first - margin) / grid), math.ceil((last + margin) / grid)
            return slice(max(start, 0) * grid, max(stop, 0) * grid)

        return span(self.top * height, self.bottom * height), span(self.left * width, self.right * width)


WHOLE = Area(0.0, 0.0, 1.0, 1.0)
