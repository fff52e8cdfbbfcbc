"""Features on a regular grid of steps, and the way between steps and segments."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ml.segmentation.segments import Segment

Floats = NDArray[np.float64]
Values = NDArray[np.float32]
Indices = NDArray[np.int64]

# A network reads hours in blocks, which bounds the memory. The context on each side is longer than a training crop.
BLOCK = 2000
CONTEXT = 150


@dataclass(frozen=True)
class Features:
    """What the sequence model sees of one recording, whatever the sensor.

    Steps inside a long break are absent, so `start` and `end` say what time each one stands for.
    """

    start: Floats  # (steps,), seconds
    end: Floats  # (steps,), seconds; equal to the next step's start except before a break
    values: Values  # (steps, channels)
    activity: Floats  # (steps,), how much is going on, in any unit: zero at a standstill
    stride: int = 1  # a network reads every `stride`-th step
    vectors: int = 0  # how many leading triples of channels are vectors in space, which training may rotate

    def select(self, keep: NDArray[np.bool_]) -> "Features":
        """Only the steps in `keep`; the others become breaks."""
        if keep.all():
            return self
        return replace(
            self,
            start=self.start[keep],
            end=self.end[keep],
            values=self.values[keep],
            activity=self.activity[keep],
        )


@dataclass(frozen=True)
class Labelled:
    """One case to learn from or to score."""

    name: str
    performer: str
    features: Features
    segments: list[Segment]
    variants: list[Features] = field(default_factory=list)  # the same steps seen in other ways, for training only


class _WithSegments(Protocol):
    @property
    def segments(self) -> list[Segment]: ...


def labels_of(cases: Sequence[_WithSegments]) -> list[str]:
    return sorted({segment.label for case in cases for segment in case.segments})


def classes_at(times: Floats, segments: Sequence[Segment], labels: Sequence[str]) -> Indices:
    """The index in `labels` at each of the sorted `times`; `len(labels)` is "no activity"."""
    index_of = {label: index for index, label in enumerate(labels)}
    classes = np.full(len(times), len(labels), dtype=np.int64)
    for segment in segments:
        first, stop = np.searchsorted(times, [segment.start, segment.end])
        classes[first:stop] = index_of[segment.label]
    return classes


def step_classes(case: Labelled, labels: Sequence[str]) -> Indices:
    return classes_at((case.features.start + case.features.end) / 2, case.segments, labels)


def run_starts(classes: Indices) -> Indices:
    """Where each run of equal classes begins."""
    return np.flatnonzero(np.diff(classes, prepend=-1))


def to_segments(features: Features, classes: Indices, probabilities: Values, labels: Sequence[str]) -> list[Segment]:
    """One segment for each unbroken run of a label. Its confidence is the label's mean probability."""
    after_break = np.flatnonzero(features.start[1:] > features.end[:-1]) + 1
    firsts = np.union1d(run_starts(classes), after_break).tolist()
    chosen = probabilities[np.arange(len(classes)), classes]
    return [
        Segment(
            start=float(features.start[first]),
            end=float(features.end[stop - 1]),
            label=labels[classes[first]],
            confidence=round(float(chosen[first:stop].mean()), 3),
        )
        for first, stop in zip(firsts, [*firsts[1:], len(classes)], strict=True)
        if classes[first] < len(labels)
    ]
