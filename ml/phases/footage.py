"""A case's scans as one sequence of usable samples."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ml.segmentation.sequences import Features, Floats, Indices, Values, run_starts
from ml.video.scans import Part

Kind = Literal["rgb", "flow"]
KINDS: tuple[Kind, ...] = ("rgb", "flow")


class Footage:
    """Signal loss is left out. Where two parts overlap, the one that starts later counts."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = sorted(parts, key=lambda part: part.offset)
        samples = np.concatenate([np.empty((0, 6)), *(self._samples_of(index) for index in range(len(parts)))])
        self.time, self.start, self.end, self.motion, part, row = samples[np.argsort(samples[:, 0])].T.copy()
        self._part, self._row = part.astype(np.int64), row.astype(np.int64)
        self.hours = (self.time - self.time[:1]) / 3600
        half = max((0.5 / part.scan.sampling.rate for part in parts), default=0)
        self._joined = self.start[1:] - self.end[:-1] < half
        self.end[:-1][self._joined] = self.start[1:][self._joined]

    def __len__(self) -> int:
        return len(self.time)

    def read(self, kind: Kind, samples: Indices) -> NDArray[np.uint8]:
        """(samples, height, width, channels). Indices past either end repeat the sample at that end."""
        samples = samples.clip(0, len(self) - 1)
        pieces = []
        for own in np.split(samples, run_starts(self._part[samples])[1:]):
            scan = self.parts[self._part[own[0]]].scan
            pieces.append((scan.pictures if kind == "rgb" else scan.flows)(self._row[own]))
        return np.concatenate(pieces)

    def step_starts(self, samples_per_step: int) -> Indices:
        """The first sample of each step. No step reaches across a break."""
        indices = np.arange(len(self))
        run_start = np.maximum.accumulate(np.where(np.r_[False, self._joined], 0, indices))
        return np.flatnonzero((indices - run_start) % samples_per_step == 0)

    def in_steps(self, values: Values, samples_per_step: int) -> Features:
        """From `values`, (samples, channels), each step's mean."""
        firsts = self.step_starts(samples_per_step)
        counts = np.diff(firsts, append=len(self))
        means = np.divide(np.add.reduceat(values, firsts), counts[:, None], dtype=np.float32)
        activity = np.add.reduceat(self.motion, firsts) / counts
        return Features(self.start[firsts], self.end[firsts + counts - 1], means, activity)

    def _samples_of(self, index: int) -> Floats:
        """(samples, 6): time, start, end, motion, part and row."""
        scan, offset = self.parts[index].scan, self.parts[index].offset
        time = offset + scan.time
        start = np.maximum(time - 0.5 / scan.sampling.rate, offset)
        end = np.append(start[1:], offset + scan.duration)
        keep = scan.usable & (start < end)
        for later in self.parts[index + 1 :]:
            keep &= (time < later.offset) | (start >= later.offset + later.scan.duration)
        return np.column_stack([time, start, end, scan.motion, np.full(len(time), index), np.arange(len(time))])[keep]
