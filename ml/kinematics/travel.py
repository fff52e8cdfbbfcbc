"""How far a signal moves in each step of the grid, without its sensor's noise."""

from dataclasses import dataclass
from math import pi, sqrt

import numpy as np

from ml.kinematics.grid import MAX_REACH, RATE, Grid
from ml.kinematics.motion import Floats
from ml.kinematics.rotations import align_signs
from ml.kinematics.vectors import dots, lengths

MOVEMENT_BAND_HZ = 6.0  # deliberate movement lies below this, and tremor above
DRIFT_S = 0.25  # the standard deviation of the Gaussian that finds slow movement
SIGNIFICANT = 5.0  # standard deviations of the noise
MEDIAN_NOISE_LENGTH = 1.538  # of three independent standard normal values
MAX_POSITION_NOISE_M = 0.002  # anything rougher is movement that was sampled sparsely
MAX_TURN_NOISE_RAD = 0.04

# A windowed sinc and a Gaussian. Importing scipy.signal for them would take longer than analysing a trial.
MOVEMENT_KERNEL = np.sinc(2 * MOVEMENT_BAND_HZ / RATE * np.arange(-20, 21)) * np.blackman(41)
DRIFT_KERNEL = np.exp(-0.5 * (np.arange(-MAX_REACH, MAX_REACH + 1) / (DRIFT_S * RATE)) ** 2)


@dataclass(frozen=True)
class Travel:
    """Each array has a row for each step of the grid."""

    velocity: Floats  # (steps, channels), filtered, with what noise the filter leaves
    speed: Floats  # 0 where the noise explains it
    distance: Floats  # to be summed: single steps of a slow drift may be negative


def tip_travel(grid: Grid, position: Floats) -> Travel:
    """In metres."""
    return _travel(grid, grid.knots(position), MAX_POSITION_NOISE_M)


def wrist_travel(grid: Grid, orientation: Floats) -> Travel:
    """In radians: a unit quaternion travels half the angle that it turns through."""
    doubled = 2 * orientation
    align_signs(doubled)
    return _travel(grid, grid.knots(doubled), MAX_TURN_NOISE_RAD)


def _travel(grid: Grid, knots: Floats, max_noise: float) -> Travel:
    noise = min(grid.roughness(knots, where_changing=True) / MEDIAN_NOISE_LENGTH, max_noise)
    steps = grid.low_pass(grid.steps(knots), MOVEMENT_KERNEL)
    velocity = steps / grid.seconds[:, None]
    speed = lengths(velocity)
    speed_noise, drift_noise = _velocity_noise(grid, noise)
    clear = speed > SIGNIFICANT * speed_noise
    # Noise across the path lengthens it, by its variance on those two axes.
    clear_speed = np.sqrt(np.maximum(speed**2 - 2 * speed_noise**2, 0))

    # Movement too slow to stand out from the noise still shows over a longer time. Along that direction
    # the noise cancels, where its length would add up.
    drift = grid.low_pass(velocity, DRIFT_KERNEL)
    drift_speed = lengths(drift)
    drifting = drift_speed > SIGNIFICANT * drift_noise
    along = np.divide(dots(velocity, drift), drift_speed, np.zeros(len(speed)), where=drifting)
    return Travel(
        velocity,
        speed=np.where(clear, clear_speed, np.minimum(speed, drift_speed) * drifting),
        distance=np.where(clear, clear_speed, along) * grid.seconds,
    )


def _velocity_noise(grid: Grid, noise: float) -> tuple[Floats, Floats]:
    """The standard deviation, on one axis, of white noise's velocity after each of the two filters."""
    band = min(MOVEMENT_BAND_HZ, grid.knot_rate / 2)
    in_band = sqrt(2 * band / grid.knot_rate) * 2 * pi * band / sqrt(3)
    in_drift = min(in_band, 1 / sqrt(4 * sqrt(pi) * grid.knot_rate * DRIFT_S**3))
    # Nothing averages out the noise of a piece's first and last values.
    edges = RATE * grid.edge_noise()
    near_edge = [np.abs(grid.low_pass(edges, kernel)) for kernel in (MOVEMENT_KERNEL, DRIFT_KERNEL)]
    return noise * (in_band + near_edge[0]), noise * (in_drift + near_edge[1])
