"""The colours of a person's clothes: a histogram for the torso, and one for the legs."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.room.sightings import HIPS, KNEES, SHOULDERS, Values

LEVELS = (6, 3, 3)  # of brightness, red against green, and yellow against blue
BINS = int(np.prod(LEVELS))

_ACROSS, _DOWN = (grid.ravel() for grid in np.meshgrid(np.linspace(0.1, 0.9, 10), np.linspace(0.1, 1, 14)))
# (4, samples): where a part is sampled, as weights of its upper left and right corners, and of its lower ones.
_WEIGHTS = np.array([down * across for down in (1 - _DOWN, _DOWN) for across in (1 - _ACROSS, _ACROSS)], np.float32)
_CORNERS = [SHOULDERS + HIPS, HIPS + KNEES]
_LEAST_CONFIDENCE = 0.3  # of a part's lower joints; below it the part is hidden, and has no colours
_DARK = 12  # grey levels that count as noise
_VIVID = 0.12  # the tint, as a share of the brightness, that comes near to the outer bins


def colour_histograms(picture: NDArray[np.uint8], joints: Values) -> NDArray[np.float16]:
    """(people, 2 * BINS), from an RGB picture and (people, 17, 3) joints in its pixels.

    Only what lies between the joints is counted, so the background is not. Each colour is shared among its nearest
    bins, so that a small change of light makes a small change.
    """
    if not len(joints):
        return np.empty((0, 2 * BINS), np.float16)
    corners = joints[:, _CORNERS].reshape(-1, 4, 3).astype(np.float32)
    x, y = corners[..., 0] @ _WEIGHTS, corners[..., 1] @ _WEIGHTS  # (parts, samples)
    colours = cv2.remap(picture, x - 0.5, y - 0.5, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    counted = (x >= 0) & (x < picture.shape[1]) & (y >= 0) & (y < picture.shape[0])
    counted &= corners[:, 2:, 2].max(axis=1, keepdims=True) >= _LEAST_CONFIDENCE
    brightness, redness, yellowness = map(_shares, _opponents(np.asarray(colours, np.float32)), LEVELS)
    tints = (redness[:, :, None] * yellowness[:, None]).reshape(len(x), -1, x.shape[1])
    counts = (brightness * counted[:, None]) @ tints.transpose(0, 2, 1)
    histograms = counts / np.maximum(counted.sum(axis=1), 1)[:, None, None]
    return np.asarray(histograms.reshape(len(joints), -1), np.float16)


def _opponents(colours: Values) -> tuple[Values, Values, Values]:
    """Each from 0 to 1. Steps are finest among dark and greyish colours, where most clothes are."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    light = (red + green + blue) / 3 + _DARK
    brightness = np.log(light / _DARK) / math.log(1 + 255 / _DARK)
    redness, yellowness = (np.tanh(tint / light / _VIVID) / 2 + 0.5 for tint in (red - green, (red + green) / 2 - blue))
    return brightness, redness, yellowness


def _shares(values: Values, levels: int) -> Values:
    """(parts, levels, samples): each value, split between its two nearest levels."""
    distance = np.abs(values[:, None] * (levels - 1) - np.arange(levels, dtype=np.float32)[:, None])
    return np.asarray(np.maximum(0, 1 - distance))
