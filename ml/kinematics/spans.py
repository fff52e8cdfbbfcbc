"""Sets of times, and running totals that answer for many ranges of time at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask, find_runs


def count_within(sizes: Indices) -> Indices:
    """Counts from 0 within each of consecutive groups: sizes 2 and 3 give 0, 1, 0, 1, 2."""
    counts: Indices = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return counts


@dataclass(frozen=True)
class Spans:
    """Half-open ranges of time, in seconds."""

    start: Floats
    end: Floats

    @staticmethod
    def of(ranges: Sequence[tuple[float, float]]) -> "Spans":
        start, end = np.array(ranges, dtype=np.float64).reshape(-1, 2).T
        return Spans(start, end)

    @property
    def lengths(self) -> Floats:
        return self.end - self.start

    def merged(self) -> "Spans":
        """The same times in order, with ranges that touch or overlap made one."""
        return self._covered(times=1)

    def __and__(self, other: "Spans") -> "Spans":
        """The times in both. Neither may overlap itself."""
        both = Spans(np.concatenate([self.start, other.start]), np.concatenate([self.end, other.end]))
        return both._covered(times=2)

    def seconds_in(self, ranges: "Spans") -> Floats:
        """How much of each range these spans cover. They must be in order and apart."""
        if not len(self.start):
            return np.zeros(len(ranges.start))
        edges = np.column_stack([self.start, self.end]).ravel()
        steps = np.column_stack([self.lengths, np.zeros(len(self.start))]).ravel()
        return spread_total(edges, steps[:-1], ranges)

    def contains(self, times: Floats) -> Mask:
        """Whether each time is in one of these spans, which must be in order and apart."""
        inside: Mask = np.searchsorted(self.start, times, "right") > np.searchsorted(self.end, times, "right")
        return inside

    def _covered(self, *, times: int) -> "Spans":
        edges, position = np.unique(np.concatenate([self.start, self.end]), return_inverse=True)
        depth = np.cumsum(np.bincount(position, weights=np.repeat([1, -1], len(self.start))))
        first, stop = find_runs(depth >= times)
        return Spans(edges[first], edges[stop])


def spread_total(time: Floats, amounts: Floats, ranges: Spans) -> Floats:
    """The total in each range of amounts that are each spread evenly from one time to the next."""
    running = np.concatenate([[0], np.cumsum(amounts)])
    total: Floats = np.interp(ranges.end, time, running) - np.interp(ranges.start, time, running)
    return total.clip(min=0)


def event_total(times: Floats, amounts: Floats, ranges: Spans) -> Floats:
    """The total in each range of amounts that each fall at one time. The times are in order."""
    running = np.concatenate([[0], np.cumsum(amounts)])
    total: Floats = running[np.searchsorted(times, ranges.end)] - running[np.searchsorted(times, ranges.start)]
    return total
