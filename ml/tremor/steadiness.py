"""How steady an instrument was: its amplitudes and its spectrum."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import rfft, rfftfreq

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.kinematics.spans import count_within
from ml.tremor.preparation import SHORTEST, Prepared
from ml.tremor.results import BAND, RATE, Axes, Curve, Steadiness

HOP = 20  # samples between windows
RESOLUTION = 0.1  # Hz between the points of the spectrum
MOST_POINTS = 2000  # of the amplitude over time
BLOCK = 2000  # windows transformed at once
# A hand that is told to hold still stays well within both.
MOVING_RMS = 0.00075  # metres, outside the band
MOVING_DRIFT = 0.0005  # metres a second

_LENGTH = round(RATE / RESOLUTION)
_HZ = rfftfreq(_LENGTH, 1 / RATE)
_IN_BAND = np.clip((np.minimum(_HZ - BAND[0], BAND[1] - _HZ) / RESOLUTION) + 0.5, 0, 1)  # half of a point on an edge
# Deliberate movement can be ten thousand times the tremor. Blackman's window keeps it from leaking into the band.
_WINDOW = np.blackman(SHORTEST + 1)[:-1]
_TRENDS = np.linalg.qr(np.vander(np.arange(SHORTEST), 2))[0]


def measure_steadiness(prepared: Prepared, *, moving: bool | None = None) -> Steadiness:
    """Without `moving`, the size of the slow movement decides whether it was deliberate."""
    samples = np.concatenate(prepared.signals)
    firsts, centres = _place_windows(prepared)
    density = np.zeros((3, len(_HZ)))
    band_power = np.zeros(len(firsts))
    for start in range(0, len(firsts), BLOCK):
        densities = _densities(samples, firsts[start : start + BLOCK])
        density += densities.sum(axis=0) / len(firsts)
        band_power[start : start + BLOCK] = (densities @ _IN_BAND).sum(axis=1) * RESOLUTION
    axis_band_power = density @ _IN_BAND * RESOLUTION
    axis_power = np.mean(samples**2, axis=0)
    if moving is None:
        moving = bool(axis_power.sum() - axis_band_power.sum() > MOVING_RMS**2 or prepared.drift > MOVING_DRIFT)
    return Steadiness(
        seconds=prepared.seconds,
        moving=moving,
        rms=None if moving else math.sqrt(axis_power.sum()),
        axis_rms=None if moving else Axes(*np.sqrt(axis_power).tolist()),
        band_rms=math.sqrt(axis_band_power.sum()),
        axis_band_rms=Axes(*np.sqrt(axis_band_power).tolist()),
        peak_hz=_find_peak(density.sum(axis=0)),
        spectrum=Curve(0.0, RESOLUTION, np.sqrt(density.sum(axis=0)).tolist()),
        band_over_time=_over_time(centres, band_power),
    )


def _place_windows(prepared: Prepared) -> tuple[Indices, Floats]:
    """Each window's first row among all the samples, and the time of its middle. None spans a dropout."""
    sizes = np.array([len(signal) for signal in prepared.signals])
    counts = (sizes - SHORTEST) // HOP + 1
    within = count_within(counts) * HOP + np.repeat((sizes - SHORTEST) % HOP // 2, counts)
    starts = np.repeat([piece.start for piece in prepared.pieces], counts)
    return np.repeat(np.cumsum(sizes) - sizes, counts) + within, starts + (within + SHORTEST / 2) / RATE


def _densities(samples: Floats, firsts: Indices) -> Floats:
    """(windows, 3, frequencies): one-sided power spectral densities, as in Welch's method."""
    windows = sliding_window_view(samples, SHORTEST, axis=0)[firsts].reshape(-1, SHORTEST)
    windows -= windows @ _TRENDS @ _TRENDS.T
    spectra = rfft((windows * _WINDOW).astype(np.float32), _LENGTH)
    power = np.abs(spectra).astype(np.float64) ** 2 * (2 / (RATE * _WINDOW @ _WINDOW))
    return power.reshape(len(firsts), 3, -1)


def _find_peak(density: Floats) -> float | None:
    """The band's local maximum that is highest in velocity, since displacement falls steeply with frequency."""
    inner = density[1:-1]
    peaks = np.flatnonzero((inner > density[:-2]) & (inner > density[2:]) & (_IN_BAND[1:-1] > 0)) + 1
    if not len(peaks):
        return None
    return round(float(_HZ[peaks[np.argmax(density[peaks] * _HZ[peaks] ** 2)]]), 1)


def _over_time(centres: Floats, power: Floats) -> Curve:
    """A long recording's points keep the highest amplitude of their windows."""
    hops = np.floor((centres - centres[0]) * RATE / HOP + 0.5).astype(np.intp)
    stride = int(hops[-1]) // MOST_POINTS + 1
    highest = np.full(hops[-1] // stride + 1, -1.0)
    np.maximum.at(highest, hops // stride, power)
    values = [math.sqrt(value) if value >= 0 else None for value in highest.tolist()]
    return Curve(float(centres[0]) + (stride - 1) * HOP / RATE / 2, stride * HOP / RATE, values)
