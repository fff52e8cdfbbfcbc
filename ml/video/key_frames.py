"""Kinematics Adaptive Frame Recognition (KAFR; Nguyen et al., 2025), as its authors' program does it.

Movement between consecutive samples is added up. When 1 / (sum + 1e-6) <= the threshold, the sample is a key frame and
the sum starts again. (The paper's equation 2 measures each sample from the last key frame instead.)
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.kinematics.motion import Floats, Motion
from ml.video.movement import hand_movement, image_change, image_movement, tool_movement
from ml.video.scans import Part
from ml.video.summary import Basis

Method = Literal["adaptive1", "adaptive2", "uniform", "mse"]
Indices = NDArray[np.int64]

EPSILON = 1e-6
LEAST_COVER = 0.05  # share of the samples in which a track must move, or the next kind of track is taken
_SEARCH_STEPS = 40
_SAME_TIME = 1e-3  # seconds


@dataclass(frozen=True)
class KeyFrames:
    times: Floats  # seconds on the case clock, each that of a sample
    basis: Basis
    threshold: float | None = None  # the paper's d, as given or as found; None for a uniform choice


def choose_key_frames(
    parts: Sequence[Part],
    motion: Motion | None = None,
    *,
    method: Method = "adaptive1",
    tools: Literal[1, 2] | None = None,
    share: float | None = 0.1,
    threshold: float | None = None,
    among: Floats | None = None,
) -> KeyFrames:
    """A `threshold` takes the place of `share`. `tools` is the right hand's, both hands' or, by default, all.

    `among` restricts the choice to those times of samples, and `share` is then a share of them.
    """
    _check(method, tools, share, threshold)
    time = np.concatenate([np.empty(0), *(part.offset + part.scan.time for part in parts)])
    order = np.argsort(time, kind="stable")
    usable = np.concatenate([np.empty(0, bool), *(part.scan.usable for part in parts)])[order]
    time = time[order]
    allowed = np.flatnonzero(usable if among is None else usable & _is_among(time, among))
    wanted = min(len(allowed), max(1, round((share or 0) * len(allowed))))
    if not len(allowed):
        return KeyFrames(np.empty(0), "uniform")
    for basis, measure in _measures(method, tools, motion).items():
        amount = np.concatenate([measure(part) for part in parts])[order]
        if np.count_nonzero(amount) > (LEAST_COVER * usable.sum() if basis in ("tools", "kinematics") else 0):
            total = np.cumsum(amount)[allowed]
            threshold = threshold or find_threshold(total, wanted)
            return KeyFrames(time[allowed[select(total, threshold)]], basis, threshold)
    if threshold is not None:  # nothing moves
        return KeyFrames(np.empty(0), "image change" if method == "mse" else "image motion", threshold)
    return KeyFrames(time[allowed[(2 * np.arange(wanted) + 1) * len(allowed) // (2 * wanted)]], "uniform")


def select(total: Floats, threshold: float) -> Indices:
    """The key frames among samples with this running `total` of movement."""
    needed = 1 / threshold - EPSILON
    following = np.maximum(np.searchsorted(total, total + needed), np.arange(1, len(total) + 1)).tolist()
    chosen = []
    index = int(np.searchsorted(total, needed))
    while index < len(following):
        chosen.append(index)
        index = following[index]
    return np.array(chosen, np.int64)


def find_threshold(total: Floats, wanted: int) -> float:
    """The one that gives the count nearest to `wanted`, by bisection: the count never falls as the threshold rises."""
    low, high = 1 / (2 * total[-1] + 1), 1 / EPSILON  # no sample, and all
    misses = {high: len(total) - wanted}
    for _ in range(_SEARCH_STEPS):
        if 0 in misses.values():
            break
        middle = math.sqrt(low * high)
        count = len(select(total, middle))
        misses[middle] = abs(count - wanted) if count else len(total)
        low, high = (middle, high) if count < wanted else (low, middle)
    return min(misses, key=misses.__getitem__)


def _measures(method: Method, tools: int | None, motion: Motion | None) -> dict[Basis, Callable[[Part], Floats]]:
    """In order of preference."""
    if method == "uniform":
        return {}
    if method == "mse":
        return {"image change": image_change}
    order = 1 if method == "adaptive1" else 2
    return {
        "tools": lambda part: tool_movement(part, order, tools),
        "kinematics": lambda part: hand_movement(part, order, tools, motion),
        "image motion": lambda part: image_movement(part, order),
    }


def _is_among(time: Floats, among: Floats) -> NDArray[np.bool_]:
    among = np.sort(among)
    return np.searchsorted(among, time + _SAME_TIME) > np.searchsorted(among, time - _SAME_TIME)


def _check(method: str, tools: int | None, share: float | None, threshold: float | None) -> None:
    if method not in get_args(Method):
        raise BadInputError(f"There is no key-frame method {method}. Choose from {', '.join(get_args(Method))}.")
    if tools not in (1, 2, None):
        raise BadInputError("Key frames follow 1 tool, 2 tools or all of them.")
    if threshold is None:
        if share is None or not 0 < share <= 1:
            raise BadInputError("The share of key frames must be above 0 and at most 1, as in 0.1 for a tenth.")
    elif method == "uniform":
        raise BadInputError("Uniform key frames take a share, not a threshold.")
    elif not 0 < threshold < math.inf:
        raise BadInputError("The threshold for key frames must be a number above 0.")
