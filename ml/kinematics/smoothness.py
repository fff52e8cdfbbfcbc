"""Two measures of how smooth a movement is, both negative and smoother nearer 0.

Balasubramanian, Melendez-Calderon, Roby-Brami and Burdet, "On the analysis of movement smoothness", 2015.
Each function takes one signal and scores many movements in it: movement i is `first[i]:stop[i]`.
"""

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices

MAX_FREQUENCY_HZ = 10.0
AMPLITUDE_THRESHOLD = 0.05  # of the spectrum's peak
PADDING_LEVEL = 4  # the profile is padded with zeros to 2 ** 4 times its length, or more
BATCH_VALUES = 1 << 20


def sparc(speed: Floats, rate: float, first: Indices, stop: Indices) -> Floats:
    """The spectral arc length of each movement's speed profile."""
    scores = np.empty(len(first))
    widths = 2 ** np.ceil(np.log2(stop - first)).astype(np.intp)
    for width in np.unique(widths).tolist():
        alike = np.flatnonzero(widths == width)
        padded = width << PADDING_LEVEL
        for batch in np.array_split(alike, min(len(alike), 1 + len(alike) * padded // BATCH_VALUES)):
            index = first[batch, None] + np.arange(width)
            profiles = speed.take(index, mode="clip") * (index < stop[batch, None])
            spectra = np.fft.rfft(profiles, padded)[:, : int(MAX_FREQUENCY_HZ / rate * padded) + 1]
            scores[batch] = -_arc_lengths(np.abs(spectra))
    return scores


def log_dimensionless_jerk(velocity: Floats, first: Indices, stop: Indices) -> Floats:
    """-ln(duration³ / peak speed² x the integral of squared jerk), from (samples, axes) at an even rate.

    The rate cancels out. A row of NaN between movements is a break.
    """
    # Both signals get a value past the end, where the last movement may stop.
    squared_jerk = np.pad(np.nan_to_num(np.square(np.diff(velocity, 2, axis=0)).sum(axis=1)), (1, 2))
    squared_speed = np.append(np.square(velocity).sum(axis=1), 0)
    edges = np.column_stack([first, stop]).ravel()
    jerk = np.add.reduceat(squared_jerk, edges)[::2]
    squared_peak = np.maximum.reduceat(squared_speed, edges)[::2]
    scores: Floats = -np.log((stop - first).astype(np.float64) ** 3 * jerk / squared_peak)
    return scores


def _arc_lengths(spectra: Floats) -> Floats:
    """The length of each spectrum's curve up to its last value above the threshold, on axes scaled to 1."""
    spectra = spectra / spectra.max(axis=1, keepdims=True)
    bins = np.arange(spectra.shape[1])
    last = np.where(spectra >= AMPLITUDE_THRESHOLD, bins, 0).max(axis=1, keepdims=True)
    arcs = np.sqrt(1 / last**2 + np.diff(spectra, axis=1) ** 2)
    total: Floats = (arcs * (bins[1:] <= last)).sum(axis=1)
    return total
