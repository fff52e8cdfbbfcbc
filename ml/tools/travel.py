"""How far tools travel in the picture, which includes the camera's own motion."""

import math

import numpy as np

from ml.kinematics.motion import Floats
from ml.tools.tracking import Tracks

JITTER = 0.08  # share of a box's diagonal by which the centre of a still tool wanders
LEAST_JITTER = 0.01  # image widths


def travel_steps(tracks: Tracks) -> Floats:
    """(boxes,) image widths, which add up to the travel. Nothing counts across a sample without a box.

    A step counts once the centre has left the range of jitter around the last place that counted.
    """
    follows = tracks.follows
    centre = tracks.centre.copy()
    inner = np.flatnonzero(follows[:-1] & follows[1:])
    centre[inner] = np.median([tracks.centre[inner + shift] for shift in (-1, 0, 1)], axis=0)  # one stray box
    jitter = np.maximum(LEAST_JITTER, JITTER * tracks.diagonal)
    steps = []
    anchor = [0.0, 0.0]
    for place, is_next, reach in zip(centre.tolist(), follows.tolist(), jitter.tolist(), strict=True):
        distance = math.dist(place, anchor)
        steps.append(distance if is_next and distance > reach else 0.0)
        if not is_next or distance > reach:
            anchor = place
    return np.array(steps)
