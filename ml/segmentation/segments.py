"""A labelled stretch of time."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Segment:
    """The half-open range [start, end), in seconds. Time in no segment means "no activity"."""

    start: float
    end: float
    label: str
    confidence: float | None = None  # from 0 to 1 where a model made the segment
