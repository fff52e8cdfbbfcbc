"""Synthetic tremor from a model, for testing a controller."""

import numpy as np
from scipy.signal import lfilter

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.tremor.results import RATE, TremorModel

MOST_SECONDS = 3600
SETTLING = 60 * RATE  # samples that are thrown away, so that it does not start from rest


def generate_tremor(model: TremorModel, seconds: float, *, seed: int = 0) -> Floats:
    """(samples, 3) at RATE, in metres. The axes are independent, and the same seed gives the same tremor."""
    if not 1 / RATE <= seconds <= MOST_SECONDS:
        raise BadInputError(f"Synthetic tremor can last from {1 / RATE:g} to {MOST_SECONDS:,} s.")
    if seed < 0:
        raise BadInputError("The seed cannot be negative.")
    noise = np.random.default_rng(seed).standard_normal((SETTLING + round(seconds * RATE), 3))
    pairs = zip(model.axes, noise.T, strict=True)
    return np.column_stack([lfilter(axis.numerator, axis.denominator, axis.noise * one) for axis, one in pairs])[
        SETTLING:
    ]
