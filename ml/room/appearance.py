"""The colours of a person's clothes: a histogram for the torso, and one for the legs."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.room.sightings import HIPS, KNEES, SHOULDERS, Values

LEVELS = (6, 3, 3)  # of brightness, red against green, and yellow against blue
BINS = int(np.prod(LEVELS))

_ACROSS, _DOWN = np.linspace(0.1, 0.9, 10)[:, None], np.linspace(0.1, 1, 14)[:, None, None]  # where a part is sampled
_CORNERS = [SHOULDERS, HIPS, KNEES]  # each part lies between two of these pairs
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
    pairs = joints[:, _CORNERS]  # (people, 3, left and right, 3)
    left, right = pairs[:, :, None, None, 0, :2], pairs[:, :, None, None, 1, :2]
    lines = left + (right - left) * _ACROSS
    points = lines[:, :2] + (lines[:, 1:] - lines[:, :2]) * _DOWN
    points = points.reshape(2 * len(joints), -1, 2).astype(np.float32)
    colours = cv2.remap(picture, points - 0.5, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    inside = ((points >= 0) & (points < picture.shape[1::-1])).all(axis=-1)
    counted = inside & (pairs[:, 1:, :, 2].max(axis=-1) >= _LEAST_CONFIDENCE).reshape(-1, 1)
    brightness, redness, yellowness = map(_shares, _opponents(colours.astype(np.float32)), LEVELS)
    tints = (redness[..., None] * yellowness[..., None, :]).reshape(*inside.shape, -1)
    counts = (brightness * counted[..., None]).transpose(0, 2, 1) @ tints
    histograms = counts / np.maximum(counted.sum(axis=1), 1)[:, None, None]
    return np.asarray(histograms.reshape(len(joints), -1), np.float16)


def _opponents(colours: Values) -> tuple[Values, Values, Values]:
    """Each from 0 to 1. Steps are finest among dark and greyish colours, where most clothes are."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    light = (red + green + blue) / 3 + _DARK
    brightness = np.log(light / _DARK) / np.log(1 + 255 / _DARK)
    redness, yellowness = (np.tanh(tint / light / _VIVID) / 2 + 0.5 for tint in (red - green, (red + green) / 2 - blue))
    return brightness, redness, yellowness


def _shares(values: Values, levels: int) -> Values:
    """(..., levels): each value, split between its two nearest levels."""
    return np.maximum(0, 1 - np.abs(values[..., None] * (levels - 1) - np.arange(levels, dtype=np.float32)))
