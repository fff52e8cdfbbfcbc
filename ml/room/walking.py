"""How people move about a room, and how far to believe a sighting that does not fit."""

import numpy as np

from ml.kinematics.motion import Floats
from ml.room.sightings import Values

SPEED = 0.6  # metres a second: the spread of the velocity along each axis
PERSISTENCE = 3.0  # seconds in which someone changes their pace and direction
PUSH = 2 * SPEED**2 / PERSISTENCE  # the power of their acceleration, m²/s³
POSTURE_SECONDS = 90.0  # in which someone sits down or stands up
STATURE_DRIFT = 0.1  # the spread of one's apparent stature, with posture
TAILS = 4.0  # the degrees of freedom of a sighting's errors, which follow Student's t
STRANGERS = 0.006  # for each square metre: the chance that a frame shows someone new there, or something false


def coasting(seconds: Floats | float) -> Floats:
    """How many seconds' worth of their present velocity someone will have covered."""
    return np.asarray(-PERSISTENCE * np.expm1(-np.asarray(seconds) / PERSISTENCE))


def wandering(seconds: Floats | float) -> Floats:
    """The variance along each axis, m², of where they will then be."""
    coast = coasting(seconds)
    return np.asarray(2 * SPEED**2 * (PERSISTENCE * (seconds - coast) - coast**2 / 2)).clip(min=0)


def fit_gain(squared_errors: Floats, variance: Floats) -> Floats:
    """The log odds that a sighting is of a known person. The errors, (..., 3), are those of `Places.equations`."""
    surprise = np.log1p(squared_errors / (variance * TAILS)) @ np.full(3, (TAILS + 1) / 2)
    return np.asarray(-np.log(2 * np.pi * STRANGERS) - 0.5 * np.log(variance[..., 0] * variance[..., 1]) - surprise)


def belief(squared_errors: Floats, variance: Values) -> Floats:
    """The weight of an error, from 1 down to 0 for an outlier."""
    return np.asarray((TAILS + 1) / (TAILS + squared_errors / variance)).clip(max=1)
