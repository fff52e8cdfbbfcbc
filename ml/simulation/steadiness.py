"""A simulated steadiness exercise: an instrument's tip that is held on a point, or traces a circle."""

from pathlib import Path

import numpy as np

from ml.kinematics.motion import Floats

AXIS_SHARES = np.array([0.7, 0.6, 0.39])  # of the amplitude; a tip is stiffest along its shaft
PEAK_WIDTH = 0.9  # Hz, as a standard deviation
WANDER = 6.0  # the slow movement of a hold, in times the tremor's amplitude
SENSOR_NOISE = 1e-6  # metres


def simulate_hold(
    *, seed: int, amplitude: float, peak_hz: float = 9.0, seconds: float = 30, rate: float = 250, moving: bool = False
) -> tuple[Floats, Floats]:
    """Times and (samples, 3) positions in metres. `amplitude` is the RMS of the tremor alone."""
    random = np.random.default_rng(seed)
    time = np.arange(round(seconds * rate)) / rate
    hertz = np.fft.rfftfreq(len(time), 1 / rate)

    def noise(gain: Floats) -> Floats:
        white = np.fft.rfft(random.standard_normal((len(time), 3)), axis=0)
        shaped = np.fft.irfft(white * gain[:, None], len(time), axis=0)
        return np.asarray(shaped / shaped.std(axis=0) * AXIS_SHARES)

    tremor = noise(np.exp(-(((hertz - peak_hz) / PEAK_WIDTH) ** 2) / 4))
    wander = noise((hertz > 0) * (1 + (hertz / 0.3) ** 2) ** -0.75)
    position = 0.008 + amplitude * (tremor + WANDER * wander) + random.normal(0, SENSOR_NOISE, tremor.shape)
    if moving:
        position[:, :2] += 0.002 * np.column_stack([np.cos(time), np.sin(time)])
    return time, position


def write_hold(
    path: Path,
    *,
    seed: int,
    amplitude: float,
    peak_hz: float = 9.0,
    seconds: float = 30,
    rate: float = 250,
    moving: bool = False,
) -> None:
    time, position = simulate_hold(
        seed=seed, amplitude=amplitude, peak_hz=peak_hz, seconds=seconds, rate=rate, moving=moving
    )
    table = np.column_stack([time, position * 1000])
    np.savetxt(path, table, fmt="%.6f", delimiter=",", header="time,x_mm,y_mm,z_mm", comments="")
