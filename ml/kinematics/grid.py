"""Puts one hand's signals on an even grid, so that the recorder's rate and jitter do not show in a metric.

All of a hand's runs are worked on at once, since a long recording can have thousands of breaks.
"""

from functools import cached_property
from itertools import permutations

import numpy as np
from scipy.ndimage import convolve1d
from scipy.sparse import csr_array

from ml.errors import BadInputError
from ml.kinematics.motion import Floats, Hand
from ml.kinematics.runs import Indices, Mask, find_runs
from ml.kinematics.spans import Spans, count_within

RATE = 60  # steps a second
MAX_HOURS = 24
MAX_REACH = 45  # steps on either side that a filter may use
CUBIC = 4  # knots that an interpolated value rests on
NOISE_WINDOW = 5  # knots whose departure from one cubic is taken as noise
NOISE_SAMPLES = 20_000


class Grid:
    """Even steps over each piece of a hand's tracked time that lies within `own`.

    Step i leads from time[i] to time[i + 1]. One that leads from a piece to the next is a break: `tracked` is
    False there, and nothing moves in it.
    """

    def __init__(self, hand: Hand, own: Spans) -> None:
        usable = np.isfinite(hand.position[:, 0])
        first, stop = find_runs(usable)
        run_start = hand.time[first]
        self._rows = slice(None) if usable.all() else usable
        self._bin_samples(hand.time[self._rows], np.cumsum(stop - first) - (stop - first))

        self.pieces = Spans(run_start, hand.time[stop - 1]) & own
        if self.pieces.lengths.sum() > MAX_HOURS * 3600:
            raise BadInputError(f"The motion lasts over {MAX_HOURS} hours. Check its unit of time or its rate.")
        self._sizes = np.maximum(np.rint(self.pieces.lengths * RATE), 1).astype(np.intp)
        piece = np.repeat(np.arange(len(self._sizes)), self._sizes + 1)
        progress = count_within(self._sizes + 1) / self._sizes[piece]
        self.time: Floats = self.pieces.start[piece] + progress * self.pieces.lengths[piece]
        self.tracked: Mask = np.diff(piece) == 0
        self.seconds: Floats = np.diff(self.time)
        run = np.searchsorted(run_start, self.pieces.start, "right") - 1
        self._interpolation = self._cubic_weights(run[piece])

    def knots(self, samples: Floats) -> Floats:
        """(samples, channels) to (knots, channels): the samples, averaged where denser than the grid."""
        means: Floats = np.add.reduceat(samples[self._rows], self._bin_start) / self._bin_size[:, None]
        return means

    def steps(self, knots: Floats) -> Floats:
        """(steps, channels): a signal's change in each step."""
        steps: Floats = np.diff(self._interpolation @ knots, axis=0)
        steps[~self.tracked] = 0
        return steps

    def low_pass(self, steps: Floats, kernel: Floats) -> Floats:
        """Filters each piece apart from the others, with no delay, and keeps its net change."""
        source, place = self._mirrored
        filtered = convolve1d(steps.take(source, axis=0), kernel / kernel.sum(), axis=0).take(place, axis=0)
        filtered[~self.tracked] = 0
        return filtered

    def edge_noise(self) -> Floats:
        """In each piece's first and last step, the noise of its outer value over that of a typical knot."""
        last = np.cumsum(self._sizes + 1) - 1
        variance = self._bin_size.mean() / self._bin_size
        noise = np.zeros(len(self.seconds))
        for value, step in ((last - self._sizes, last - self._sizes), (last, last - 1)):
            noise[step] += np.sqrt(self._interpolation[value].power(2) @ variance)
        return noise

    def roughness(self, knots: Floats, *, where_changing: bool = False) -> float:
        """The median length of the knots' departure from a local cubic, scaled to that of white noise."""
        first = np.flatnonzero(self._knot_run[NOISE_WINDOW - 1 :] == self._knot_run[: 1 - NOISE_WINDOW])
        window = first[:: 1 + len(first) // NOISE_SAMPLES, None] + np.arange(NOISE_WINDOW)
        values = knots[window] - knots[window[:, :1]]
        time = self._knot_time[window]
        weights = 1 / (time[:, :, None] - time[:, None, :] + np.eye(NOISE_WINDOW)).prod(axis=2)
        weights /= np.linalg.norm(weights, axis=1, keepdims=True)
        departure = np.linalg.norm(np.einsum("wk,wkc->wc", weights, values), axis=1)
        if where_changing:
            departure = departure[values.any(axis=(1, 2))]
        return float(np.median(departure)) if len(departure) else 0.0

    @cached_property
    def _mirrored(self) -> tuple[Indices, Indices]:
        """The steps with each piece mirrored at both ends, and the place of each step among those."""
        padded_sizes = self._sizes + 2 * MAX_REACH
        size = np.repeat(self._sizes, padded_sizes)
        index = count_within(padded_sizes) - MAX_REACH
        folded = index % (2 * size)
        first = np.repeat(np.cumsum(self._sizes + 1) - self._sizes - 1, padded_sizes)
        place = np.zeros(len(self.seconds), np.intp)
        place[self.tracked] = np.flatnonzero((index >= 0) & (index < size))
        return first + np.minimum(folded, 2 * size - 1 - folded), place

    def _bin_samples(self, time: Floats, run_first: Indices) -> None:
        starts_run = np.zeros(len(time), bool)
        starts_run[run_first] = True
        first = np.flatnonzero(starts_run | (np.diff(np.floor(time * RATE), prepend=-np.inf) > 0))
        mean_time = np.add.reduceat(time, first) / np.diff(first, append=len(time))
        # A cubic through two knots that nearly coincide would blow their noise up, so those become one.
        apart = np.diff(mean_time, prepend=-np.inf) > 0.7 / RATE
        self._bin_start = first[apart | starts_run[first]]
        self._bin_size = np.diff(self._bin_start, append=len(time))
        self._knot_time = np.add.reduceat(time, self._bin_start) / self._bin_size
        self._knot_run = np.cumsum(starts_run[self._bin_start]) - 1
        gaps = np.diff(self._knot_time)[np.diff(self._knot_run) == 0]
        self.knot_rate = 1 / float(gaps.mean()) if len(gaps) else RATE

    def _cubic_weights(self, run: Indices) -> csr_array:
        """Lagrange weights on the nearest knots of the same run, or on all of a run that has fewer."""
        run_size = np.bincount(self._knot_run)
        run_stop = np.cumsum(run_size)[run]
        count = np.minimum(run_size, CUBIC)[run]
        nearest = np.searchsorted(self._knot_time, self.time) - CUBIC // 2
        first = np.clip(nearest, run_stop - run_size[run], run_stop - count)
        place = np.arange(CUBIC)[:, None]
        used = place < count
        knot = np.where(used, first + place, first)
        knot_time = self._knot_time[knot]
        weights = used.astype(np.float64)
        for this, other in permutations(range(CUBIC), 2):
            weights[this] *= np.divide(
                self.time - knot_time[other],
                knot_time[this] - knot_time[other],
                out=np.ones(len(run)),
                where=used[this] & used[other],
            )
        row_start = np.arange(len(run) + 1) * CUBIC
        return csr_array((weights.T.ravel(), knot.T.ravel(), row_start), (len(run), len(self._knot_time)))
