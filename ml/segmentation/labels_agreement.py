"""How far two timelines of one track agree, by time. It is exact: nothing is sampled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.segmentation.segments import Segment

_SAME_SECONDS = 1e-6  # edges this close differ only by rounding


@dataclass(frozen=True)
class LabelAgreement:
    label: str | None  # None is "no activity"
    first: float  # seconds that the first timeline gives it
    second: float
    both: float


@dataclass(frozen=True)
class Difference:
    start: float
    end: float
    first: str | None
    second: str | None


@dataclass(frozen=True)
class Agreement:
    duration: float
    agreed_share: float | None  # None with no time to compare
    kappa: float | None  # Cohen's; None where both have one and the same label throughout
    labels: list[LabelAgreement]
    differences: list[Difference]  # the longest first


def measure_agreement(first: Sequence[Segment], second: Sequence[Segment], duration: float) -> Agreement:
    """From 0 to `duration`, or to the last segment's end if that is later. "No activity" counts as a label."""
    segments = [*first, *second]
    names = [*dict.fromkeys(segment.label for segment in segments), None]
    edges = np.unique(np.maximum([0, duration, *(edge for one in segments for edge in (one.start, one.end))], 0))
    edges = edges[np.diff(edges, prepend=-np.inf) > _SAME_SECONDS]
    middles, seconds = (edges[:-1] + edges[1:]) / 2, np.diff(edges)
    ones, others = _codes_at(first, middles, names), _codes_at(second, middles, names)
    same = ones == others
    in_first, in_second = (np.bincount(codes, seconds, len(names)) for codes in (ones, others))
    in_both = np.bincount(ones[same], seconds[same], len(names))
    total = float(edges[-1])
    if not total:
        return Agreement(0, None, None, [], [])
    agreed, by_chance = 1 - float(seconds[~same].sum()) / total, float(in_first @ in_second) / total**2
    labels = [
        LabelAgreement(name, *times)
        for name, *times in zip(names, in_first.tolist(), in_second.tolist(), in_both.tolist(), strict=True)
        if any(times)
    ]
    kappa = (agreed - by_chance) / (1 - by_chance) if len(labels) > 1 else None
    return Agreement(total, agreed, kappa, labels, _differences(edges, ones, others, names))


def _codes_at(segments: Sequence[Segment], times: NDArray[np.float64], names: list[str | None]) -> NDArray[np.intp]:
    """The position in `names` of the label at each time."""
    ordered = sorted(segments, key=lambda segment: segment.start)
    code = {name: position for position, name in enumerate(names)}
    started = np.searchsorted([segment.start for segment in ordered], times, "right")
    ends = np.array([-np.inf, *(segment.end for segment in ordered)])
    codes = np.array([code[None], *(code[segment.label] for segment in ordered)])
    return np.where(times < ends[started], codes[started], code[None])


def _differences(
    edges: NDArray[np.float64], ones: NDArray[np.intp], others: NDArray[np.intp], names: list[str | None]
) -> list[Difference]:
    """Each lasts for as long as both timelines keep their labels."""
    firsts = np.flatnonzero(np.diff(ones * len(names) + others, prepend=-1))
    bounds = np.append(edges[firsts], edges[-1])
    runs = zip(bounds[:-1].tolist(), bounds[1:].tolist(), ones[firsts].tolist(), others[firsts].tolist(), strict=True)
    found = [Difference(start, end, names[one], names[other]) for start, end, one, other in runs if one != other]
    return sorted(found, key=lambda difference: difference.start - difference.end)
