"""Optical flow between two samples, as a small picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.video.sampling import Sampling

Pixels = NDArray[np.uint8]

STILL = 128  # the level of no motion, where flow keeps its direction
SLOW = 0.01  # image widths a second; faster motion is compressed, so that 8 bits hold careful and hasty moves alike
LEVELS = 24  # for each unit of arcsinh(speed / SLOW), which reaches one image width a second
_FARNEBACK = {"pyr_scale": 0.5, "levels": 3, "winsize": 15, "iterations": 3, "poly_n": 5, "poly_sigma": 1.2, "flags": 0}


class Flow:
    """One for each thread: DIS keeps its buffers between calls, though no result depends on an earlier one."""

    def __init__(self, sampling: Sampling) -> None:
        self._sampling = sampling
        self._dis = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._dis.setFinestScale(1)

    def between(self, before: Pixels, after: Pixels, seconds: float) -> tuple[Pixels, float]:
        """From two grey pictures of the sampling's size, `seconds` apart: the flow, (height, width, channels), and
        its mean speed in image widths a second."""
        sampling = self._sampling
        if sampling.flow == "dis":
            shift = self._dis.calc(before, after, None)  # type: ignore[call-overload]
        else:
            shift = cv2.calcOpticalFlowFarneback(before, after, None, **_FARNEBACK)  # type: ignore[call-overload]
        shift = cv2.resize(shift, (sampling.flow_width, sampling.flow_height), interpolation=cv2.INTER_AREA)
        velocity = shift / np.float32(sampling.width * seconds)
        speed = cv2.magnitude(velocity[..., 0], velocity[..., 1])[..., None]
        level = LEVELS * np.arcsinh(speed / np.float32(SLOW))
        coded = STILL + velocity * (level / np.maximum(speed, 1e-9)) if sampling.flow == "dis" else 2 * level
        return coded.round().clip(0, 255).astype(np.uint8), float(speed.mean())

    def none(self) -> Pixels:
        """The flow of a sample with no picture before it."""
        sampling = self._sampling
        shape = (sampling.flow_height, sampling.flow_width, sampling.flow_channels)
        return np.full(shape, STILL if sampling.flow == "dis" else 0, np.uint8)
