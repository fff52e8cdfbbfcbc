"""Cameras whose geometry is known, with OpenCV as the authority on where they see things."""

from dataclasses import dataclass

import cv2
import numpy as np

SIZE = (1280, 720)
BARREL = [-0.27, 0.08, 0.002, -0.001, -0.01]


@dataclass
class Camera:
    intrinsics: np.ndarray
    rotation: np.ndarray
    translation: np.ndarray

    @property
    def rvec(self):
        return cv2.Rodrigues(self.rotation)[0]

    @property
    def projection(self):
        return self.intrinsics @ np.column_stack([self.rotation, self.translation])

    @property
    def homography(self):
        return np.linalg.inv(self.projection[:, [0, 1, 3]])

    def see(self, floor, distortion=None, height=0.0):
        points = np.column_stack([floor, np.full(len(floor), height)])
        distortion = None if distortion is None else np.array(distortion)
        return cv2.projectPoints(points, self.rvec, self.translation, self.intrinsics, distortion)[0][:, 0]


def camera_at(x=0.0, y=-1.0, height=2.8, heading=60.0, pitch=35.0, roll=0.0, focal=800.0):
    """Angles in degrees: the heading from x towards y, and the pitch downwards."""
    heading, pitch, roll = np.radians([heading, pitch, roll])
    forward = np.array([np.cos(heading) * np.cos(pitch), np.sin(heading) * np.cos(pitch), -np.sin(pitch)])
    right = np.array([np.sin(heading), -np.cos(heading), 0])
    rotation = cv2.Rodrigues(np.array([0, 0, roll]))[0] @ [right, np.cross(forward, right), forward]
    intrinsics = np.array([[focal, 0, 650], [0, focal, 352], [0, 0, 1]])
    return Camera(intrinsics, rotation, -rotation @ [x, y, height])


def random_cameras(count):
    """From level to straight down, and from wide to narrow."""
    low, high = [-8, -8, 1.8, 0, 3, -12, 450], [8, 8, 5, 360, 90, 12, 2200]
    return [camera_at(*values) for values in np.random.default_rng(4).uniform(low, high, (count, 7))]


FLOOR = np.array([[0.3, 1.2], [2.2, 0.6], [4.0, 2.5], [1.0, 4.0], [1.7, 2.0], [3.0, 4.6], [0.2, 2.8]])  # in view
