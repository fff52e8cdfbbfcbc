"""Turns a script of poses into the sampled movements of someone with a given skill."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from ml.kinematics.motion import Floats, Hand
from ml.simulation.trial import RATE, Stage

OPEN = 0.7  # the angle between the jaws, in radians
CLOSED = 0.0
SENSOR_NOISE_M = 2e-5

Flourish = Callable[[Floats], Floats]
"""From the progress of a move, (samples, 1) and 0 to 1, to an offset from its straight path, (samples, 3)."""


@dataclass(frozen=True)
class Pose:
    """An instrument's tip in metres, and its wrist and jaws in radians."""

    x: float
    y: float
    z: float
    roll: float = 0.0
    pitch: float = 0.0
    grip: float = OPEN


@dataclass(frozen=True)
class Faults:
    """How strongly each fault shows, from 0 to about 1.5."""

    slowness: float
    hesitation: float
    detours: float
    roughness: float
    retries: float
    one_handedness: float


class Performer:
    """Two hands that play moves one after another, as a right-handed person would."""

    def __init__(self, seed: int, skill: float, dominant: Pose, other: Pose) -> None:
        self.random = np.random.default_rng(seed)
        # Equally skilled people fall short in different ways.
        self.faults = Faults(*((1 - skill) * self.random.uniform(0.5, 1.5, size=6)).tolist())
        self.dominant = dominant
        self.other = other
        self.pace = 1.0
        self.stage = Stage.NEEDLE_ON_PAD
        self.stitches = 0
        self.samples = 0
        self._poses: list[Floats] = []
        self._states: list[tuple[int, int]] = []

    def happens(self, chance: float) -> bool:
        return bool(self.random.random() < chance)

    def move(
        self,
        seconds: float,
        dominant: Pose | None = None,
        other: Pose | None = None,
        flourish: Flourish | None = None,
    ) -> None:
        """Moves one hand or both along minimum-jerk paths. A flourish applies to the other hand."""
        count = max(2, round(seconds * self.pace * self.random.uniform(0.88, 1.12) * RATE))
        phase = np.linspace(0, 1, count + 1)[1:, None]
        progress = phase**3 * (10 - 15 * phase + 6 * phase**2)
        targets = (dominant or self.dominant, other or self.other)
        paths = [
            self._path(self.dominant, targets[0], progress),
            self._path(self.other, targets[1], progress),
        ]
        if flourish:
            paths[1][:, :3] += flourish(progress)
        self.dominant, self.other = targets
        self._poses.append(np.stack(paths, axis=1))
        self._states += [(self.stage, self.stitches)] * count
        self.samples += count

    def set_jaws(self, dominant: float | None = None, other: float | None = None) -> None:
        self.move(
            0.3,
            None if dominant is None else replace(self.dominant, grip=dominant),
            None if other is None else replace(self.other, grip=other),
        )

    def hesitate(self) -> None:
        if self.happens(0.35 * self.faults.hesitation):
            self.move(self.random.uniform(0.6, 1.2))

    def _path(self, start: Pose, target: Pose, progress: Floats) -> Floats:
        origin = np.array(astuple(start))
        change = np.array(astuple(target)) - origin
        distance = float(np.linalg.norm(change[:3]))
        # Unskilled movement comes in fits and starts: it surges and stalls along the way.
        surges = max(2, round(len(progress) / RATE * 2.5))
        stalling = min(0.9, 0.8 * self.faults.roughness)
        uneven = progress - stalling * np.sin(2 * np.pi * surges * progress) / (2 * np.pi * surges)
        path: Floats = origin + change * uneven
        detour = self.random.normal(size=3) * distance * (0.04 + 0.3 * self.faults.detours)
        detour[2] = abs(detour[2])  # never through the pad
        path[:, :3] += np.sin(np.pi * progress) * np.clip(detour, -0.014, 0.014)
        return path

    def poses(self) -> Floats:
        """(samples, dominant and other, the fields of a Pose)"""
        return np.concatenate(self._poses)

    def states(self) -> list[tuple[int, int]]:
        """The stage and the number of stitches at each sample."""
        return self._states

    def record(self, poses: Floats, *, tilt: float, mirrored: bool) -> Hand:
        """One hand's poses as a sensor reports them, with the hand's unsteadiness and the sensor's noise."""
        count = len(poses)
        sway = gaussian_filter1d(self.random.normal(size=(count, 3)), 0.12 * RATE, axis=0)
        position = poses[:, :3] + sway * (1e-4 + 4e-4 * self.faults.roughness)
        position += self.random.normal(scale=SENSOR_NOISE_M, size=(count, 3))
        angles = np.column_stack([np.full(count, tilt), poses[:, 4], -poses[:, 3]]) + 0.02 * sway
        if mirrored:
            position *= (-1, 1, 1)
            angles *= (-1, 1, -1)
        orientation = Rotation.from_euler("ZXY", angles).as_quat(scalar_first=True)
        grip = poses[:, 5] + self.random.normal(scale=0.003, size=count)
        return Hand(np.arange(count) / RATE, position, orientation, grip)
