"""Predicts tremor sample by sample, as a hand-held instrument must: nothing in it looks ahead."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike
from scipy.signal import minimum_phase

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.tremor.resampling import anti_alias_filter
from ml.tremor.results import RATE, TremorModel

FASTEST_RATE = 20_000  # Hz
MEAN_SECONDS = 2.0  # the time constant of the running mean, which stands in for the mean of the whole recording


class TremorPredictor:
    """Takes evenly spaced positions at `rate` Hz, and 40 times a second predicts the next filtered position.

    The filter has the gain of the one that models are fitted through, so they fit here too, and the least delay that
    such a filter can have. `delay` is that in seconds, at low frequencies. `filtered` is its latest output.
    """

    def __init__(self, model: TremorModel, rate: float) -> None:
        if not RATE <= rate <= FASTEST_RATE:
            raise BadInputError(f"The rate must be from {RATE} to {FASTEST_RATE:,} Hz.")
        self._up, self._down = (
            Fraction(RATE / rate).limit_denominator(max(1000, math.ceil(rate / RATE))).as_integer_ratio()
        )
        taps = anti_alias_filter(self._down)
        if self._down > 1:
            taps = minimum_phase(taps, half=False, n_fft=2 ** (len(taps).bit_length() + 5))
        self.delay = float(np.average(np.arange(len(taps)), weights=taps)) / (RATE * self._down)
        phases = np.pad(taps, (0, -len(taps) % self._up)).reshape(-1, self._up).T
        self._phases = phases / phases.sum(axis=1, keepdims=True)  # or a position far from the origin would ripple
        self._ar = np.array([axis.ar for axis in model.axes]).T
        self._ma = np.array([axis.ma for axis in model.axes]).T
        self.filtered: Floats | None = None
        self.restart()

    def restart(self) -> None:
        """Forgets the past. Call it after a pause in the samples."""
        self._count = 0
        self._ticks = 0
        self._recent = np.zeros((self._phases.shape[1], 3))
        self._past = np.zeros_like(self._ar)
        self._errors = np.zeros_like(self._ma)
        self._mean = self._prediction = np.zeros(3)

    def push(self, position: ArrayLike) -> Floats | None:
        """The prediction for 25 ms on, if one is due with this sample. A position that is not finite is a dropout."""
        sample = np.array(position, dtype=np.float64).reshape(3)
        if not np.isfinite(sample).all():
            self.restart()
            return None
        if self._count == 0:
            self._recent[:] = self._mean = self._prediction = sample
        _shift(self._recent, sample)
        phase = self._ticks * self._down - self._count * self._up
        self._count += 1
        if phase >= self._up:
            return None
        self._ticks += 1
        self.filtered = self._phases[phase] @ self._recent
        return self._predict(self.filtered)

    def _predict(self, filtered: Floats) -> Floats:
        _shift(self._errors, filtered - self._prediction)
        _shift(self._past, filtered - self._mean)
        moved = self._past[0] / (MEAN_SECONDS * RATE)
        self._mean = self._mean + moved
        self._past -= moved
        self._prediction = self._mean + (self._ar * self._past).sum(axis=0) + (self._ma * self._errors).sum(axis=0)
        return np.array(self._prediction)


def _shift(history: Floats, latest: Floats) -> None:
    history[1:] = history[:-1]
    history[:1] = latest
