"""Tells where a video shows no live picture: a blank screen, colour bars, a "no signal" card or a frozen frame."""

from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.kinematics.runs import find_runs

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float64]

_EVEN = 6  # levels within which pixels count as one colour
_MOVED = 8  # levels by which a pixel must change to count as moved
_SAME = 0.05  # mean squared change up to which a picture is a repeat
_QUIET = 4.0  # the same, for a repeat that the encoder has coded afresh or on which a clock has ticked
_ALIVE = 0.1  # share of pixels that move from sample to sample when the camera or the tissue does
_JUMP = 4.0  # times the change that follows it, when a frozen picture catches up
_FROZEN_SECONDS = 2.0


class Look(IntEnum):
    SCENE = 0
    PLAIN = 1  # mostly one colour: a card if it stands still, and else something small on a plain background
    BLANK = 2  # one colour, a blue screen or colour bars


def judge_look(picture: Pixels) -> Look:
    """`picture`: (height, width, 3) RGB."""
    coarse = cv2.resize(picture, (40, 30), interpolation=cv2.INTER_AREA)
    colour = np.sort(coarse.reshape(-1, 3), axis=0)[600].astype(float)  # the median
    even = cv2.countNonZero(cv2.inRange(coarse, colour - _EVEN, colour + _EVEN)) / 1200
    red, green, blue = colour
    if even > 0.995 or (even > 0.7 and blue > 100 + max(red, green)) or _has_bars(coarse[2:17]):
        return Look.BLANK
    return Look.PLAIN if even > 0.85 else Look.SCENE


def _has_bars(top: cv2.typing.MatLike) -> bool:
    """Upright stripes, among which are strong reds, greens and blues."""
    line = top[0].astype(int)
    strong = line[np.ptp(line, axis=1) > 100]
    if len(strong) < 15 or len(set(strong.argmax(axis=1))) < 3:
        return False
    return bool((np.abs(top - line).max(axis=2) <= 2 * _EVEN).mean() > 0.8)


def compare_pictures(before: Pixels, after: Pixels) -> tuple[float, float]:
    """Of two grey pictures: the mean squared change, and the share of pixels that moved."""
    moved = np.count_nonzero(cv2.absdiff(before, after) > _MOVED)
    return cv2.norm(before, after, cv2.NORM_L2SQR) / after.size, float(moved / after.size)


def find_loss(time: Floats, look: Floats, change: Floats, moved: Floats) -> NDArray[np.bool_]:
    """Each argument has a value for each frame; `change` and `moved` compare it with the frame before.

    Once compressed, an instrument at rest before a fixed camera repeats its picture as exactly as a frozen signal.
    So a freeze is known by its ends: the whole picture halts at once, or it later jumps to catch up.
    """
    lost = look == Look.BLANK
    quiet = change <= _QUIET
    quiet[0] = False
    for start, stop in zip(*find_runs(quiet), strict=True):
        if np.mean(change[start:stop] <= _SAME) < 0.5:
            continue
        halts = start >= 4 and moved[start - 3 : start - 1].min() > _ALIVE
        following = change[stop + 1 : stop + 4]
        jumps = len(following) > 0 and not lost[stop] and change[stop] > _JUMP * max(following.max(), 2 * _QUIET)
        if look[start] == Look.PLAIN:  # a card replaces the whole picture, where an instrument comes to rest in it
            cut_in = start == 1 or moved[start - 1] > _ALIVE or lost[start - 2]
            cut_out = stop == len(time) or moved[stop] > _ALIVE or lost[stop]
            lost[start - 1 : stop] |= cut_in and cut_out
        if (halts or jumps) and time[stop - 1] - time[start - 1] >= _FROZEN_SECONDS:
            lost[start:stop] = True
    return np.asarray(lost)
