"""Tells where a video shows no live picture: a blank screen, colour bars, a "no signal" card or a frozen frame."""

from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats
from ml.kinematics.runs import find_runs
from ml.video.flow import Pixels

_EVEN = 6  # levels within which pixels count as one colour
_BLACK = 24  # level
_STROKE = 7  # 160ths of the width, which no stroke of a letter reaches
_MOVED = 8  # levels by which a pixel must change to count as moved
_SAME = 0.05  # mean squared change up to which a picture is a repeat
_QUIET = 4.0  # the same, for a repeat that the encoder has coded afresh
_TICK = 0.003  # share of pixels that move when a clock in the picture ticks
_ALIVE = 0.1  # share of pixels that move from sample to sample when the camera or the tissue does
_CUT = 0.5  # the same, when another picture takes over
_JUMP = 4.0  # times the change that follows it, when a frozen picture catches up
_FROZEN_SECONDS = 2.0


class Look(IntEnum):
    SCENE = 0
    WRITING = 1  # thin marks on one colour, or a small box on black: a card, if it stands still
    BLANK = 2  # one colour, a blue screen or colour bars


def judge_look(picture: Pixels) -> Look:
    """`picture`: (height, width, 3) RGB."""
    coarse = cv2.resize(picture, (40, 30), interpolation=cv2.INTER_AREA)
    colour = np.sort(coarse.reshape(-1, 3), axis=0)[600].astype(float)  # the median
    even = cv2.countNonZero(cv2.inRange(coarse, colour - _EVEN, colour + _EVEN)) / 1200
    red, green, blue = colour
    if even > 0.999 or (even > 0.7 and blue > 100 + max(red, green)) or _has_bars(coarse[2:17]):
        return Look.BLANK
    if even < 0.7:
        return Look.SCENE
    if even > 0.95 and colour.max() < _BLACK:
        return Look.WRITING
    plain = cv2.inRange(cv2.resize(picture, (160, 120)), colour - 2 * _EVEN, colour + 2 * _EVEN)
    solid = cv2.erode(cv2.bitwise_not(plain), np.ones((_STROKE, _STROKE), np.uint8))
    return Look.SCENE if cv2.countNonZero(solid) else Look.WRITING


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
    So a still stretch is judged by how it begins and ends.
    """
    blank = look == Look.BLANK
    lost = blank.copy()
    quiet = (change <= _QUIET) | (moved <= _TICK)
    quiet[0] = False
    for start, stop in zip(*find_runs(quiet), strict=True):
        first = start - 1  # the frame that the others repeat
        ends_in_cut = stop == len(time) or moved[stop] > _ALIVE or blank[stop]
        if look[first] == Look.WRITING and ends_in_cut and (first == 0 or moved[first] > _ALIVE or blank[first - 1]):
            lost[first:stop] = True
        if time[stop - 1] - time[first] < _FROZEN_SECONDS or np.mean(change[start:stop] <= _SAME) < 0.5:
            continue
        ends_blank = stop < len(time) and blank[stop]
        if first > 0 and (ends_blank if blank[first - 1] else moved[first] > _CUT and ends_in_cut):  # any other card
            lost[first:stop] = True
        halts = first >= 3 and moved[first - 2 : first].min() > _ALIVE
        if halts or (stop < len(time) and not ends_blank and _catches_up(change[stop : stop + 4], moved[stop])):
            lost[start if first else 0 : stop] = True
    return np.asarray(lost)


def _catches_up(change: Floats, moved: float) -> bool:
    """Whether the first change is a jump into a scene that is already in motion, or into another one."""
    following = change[1:].max(initial=0)
    return bool(change[0] > _JUMP * max(following, 2 * _QUIET) and (following > _QUIET or moved > _CUT))
