"""Labelled cases, and the frames of them that the streams learn from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ml.kinematics.motion import Motion
from ml.phases.footage import Footage
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Floats, Indices, classes_at
from ml.video.key_frames import Method, choose_key_frames
from ml.video.scans import Part

SAMPLES_PER_CLASS = 250  # in each video; Table III of the key-frame paper


@dataclass(frozen=True)
class Example:
    name: str
    performer: str
    parts: list[Part]
    segments: list[Segment]  # gaps mean "no activity"
    motion: Motion | None = None

    @cached_property
    def footage(self) -> Footage:
        return Footage(self.parts)

    def classes(self, labels: list[str]) -> Indices:
        return classes_at(self.footage.time, self.segments, labels)


@dataclass(frozen=True)
class Selection:
    """Which of the balanced samples are kept."""

    method: Method = "adaptive1"
    share: float = 0.1

    def __post_init__(self) -> None:
        choose_key_frames([], method=self.method, share=self.share)  # refuses a bad choice before any work


def choose_samples(example: Example, classes: Indices, selection: Selection) -> tuple[Indices, Floats]:
    """The samples to train on, and how often each is drawn.

    Each class is first spread over the same number of samples, so a short one repeats its own.
    """
    spread = (np.arange(SAMPLES_PER_CLASS) + 0.5) / SAMPLES_PER_CLASS
    owns = [np.flatnonzero(classes == index) for index in np.unique(classes)]
    balanced = np.concatenate([own[(spread * len(own)).astype(np.int64)] for own in owns])
    samples, repeats = np.unique(balanced, return_counts=True)
    times = example.footage.time[samples]
    chosen = choose_key_frames(
        example.parts, example.motion, method=selection.method, share=selection.share, among=times
    )
    kept = np.unique(np.searchsorted(times, chosen.times - 0.01).clip(max=len(times) - 1))
    return samples[kept], repeats[kept].astype(np.float64)
