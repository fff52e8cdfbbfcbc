"""How well two cameras agree on where people are, and how much better they would with one moved in time or place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import fft

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.kinematics.spans import count_within
from ml.room.observations import Observations
from ml.room.viewpoints import Viewpoint

SLACK = 0.15  # metres by which two good calibrations differ
SAMPLE = 600  # sightings that are compared
FEWEST = 30
CONFIDENT = 0.6
MOVED = 1.5  # seconds after which a walker is no longer where they were
CELL = 0.8  # metres
CELLS = 128
BIN = 0.5  # seconds
BINS = 2**15


@dataclass(frozen=True)
class Witness:
    """One camera's confident sightings."""

    seen: Observations
    camera: int
    viewpoint: Viewpoint

    @cached_property
    def frames(self) -> tuple[Floats, Indices]:
        """The time of each of its frames, and the row at which each starts, with one more for the end."""
        own = np.flatnonzero(self.seen.frame_camera == self.camera)
        return self.seen.frame_time[own], np.append(np.searchsorted(self.seen.frame, own), len(self.seen))

    @property
    def interval(self) -> float:
        return float(self.seen.interval[self.camera])

    @cached_property
    def sample(self) -> Observations:
        return _thinned(self.seen, SAMPLE)

    @cached_property
    def walkers(self) -> Observations:
        """Only they tell the time: someone who stands still agrees at any offset."""
        many = _thinned(self.seen, 12 * SAMPLE)
        lag = max(MOVED, self.interval)
        still = np.fmax(self.closeness(many, lag), self.closeness(many, -lag)) > 0.5
        return _thinned(many[~still], SAMPLE)

    def agreement(self, others: Observations, lag: float = 0, shift: tuple[float, float] = (0, 0)) -> float:
        """From 0 to 1, with the others' times and places moved. NaN if too few of them are then in this picture."""
        closeness = self.closeness(others, lag, shift)
        closeness = closeness[np.isfinite(closeness) & self.viewpoint.sees(others.places.position + shift)]
        # Less its standard error, so that a chance match of a few sightings does not win.
        return float(closeness.mean() - 0.5 / np.sqrt(len(closeness))) if len(closeness) >= FEWEST else np.nan

    def closeness(self, others: Observations, lag: float, shift: tuple[float, float] = (0, 0)) -> Floats:
        """Of each to this camera's nearest sighting at the time, from 0 to 1. NaN where it has no frame."""
        times, starts = self.frames
        frame = np.searchsorted((times[1:] + times[:-1]) / 2, others.time + lag)
        sizes = starts[frame + 1] - starts[frame]
        theirs, ours = np.repeat(np.arange(len(others)), sizes), np.repeat(starts[frame], sizes) + count_within(sizes)
        first, second = others.places[theirs], self.seen.places[ours]
        xx, xy, yy = first.covariance() + second.covariance() + [[SLACK**2], [0], [SLACK**2]]
        x, y = (first.position + shift - second.position).T
        best = np.zeros(len(others))
        np.maximum.at(best, theirs, np.exp(-0.5 * (yy * x * x - 2 * xy * x * y + xx * y * y) / (xx * yy - xy * xy)))
        return np.where(np.abs(times[frame] - others.time - lag) <= min(self.interval, 0.5), best, np.nan)


def find_witnesses(seen: Observations, viewpoints: Sequence[Viewpoint]) -> list[Witness]:
    """The cameras that saw enough."""
    camera = np.where(seen.confidence >= CONFIDENT, seen.camera, -1)
    witnesses = [Witness(seen[camera == index], index, viewpoint) for index, viewpoint in enumerate(viewpoints)]
    return [witness for witness in witnesses if len(witness.seen) >= FEWEST]


class Comings:
    """When each camera sees people come to and go from each patch of floor. It suggests an offset of any size."""

    def __init__(self, witnesses: list[Witness]) -> None:
        self.first = {witness.camera: float(witness.frames[0][0]) for witness in witnesses}
        longest = max(float(np.ptp(witness.frames[0])) for witness in witnesses)
        self.bin = max(BIN, longest / BINS, *(witness.interval for witness in witnesses))
        self.length = fft.next_fast_len(2 * int(longest / self.bin) + 4, real=True)
        cells, counts = np.unique(
            np.concatenate([_cells(witness.walkers) for witness in witnesses]), return_counts=True
        )
        busiest = np.sort(cells[np.argsort(-counts)[:CELLS]])
        self.spectra = {witness.camera: self._spectrum(witness, busiest) for witness in witnesses}

    def likely_lag(self, first: Witness, second: Witness) -> float:
        """What to add to the second's times."""
        shared = np.einsum("cf,cf->f", self.spectra[first.camera], self.spectra[second.camera].conj())
        bins = fft.fftfreq(self.length, 1 / self.length)[np.argmax(fft.irfft(shared, self.length))]
        return float(bins * self.bin + self.first[first.camera] - self.first[second.camera])

    def _spectrum(self, witness: Witness, cells: Indices) -> Floats:
        own = _cells(witness.seen)
        known = np.isin(own, cells)
        bins = ((witness.seen.time[known] - self.first[witness.camera]) / self.bin).astype(np.intp)
        occupied = np.zeros((len(cells), bins.max(initial=0) + 1), np.float32)
        occupied[np.searchsorted(cells, own[known]), bins] = 1
        return np.asarray(
            fft.rfft(occupied[:, 2:] - occupied[:, :-2] if occupied.shape[1] > 2 else occupied, self.length)
        )


def _cells(seen: Observations) -> Indices:
    return np.asarray(np.floor(seen.places.position / CELL).astype(np.intp) @ [1, 2**24])


def _thinned(seen: Observations, count: int) -> Observations:
    if len(seen) <= count:
        return seen
    return seen[np.sort(np.random.default_rng(0).choice(len(seen), count, replace=False))]
