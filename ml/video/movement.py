"""How much moves from each sample to the next: what KAFR adds up. Each function gives (samples,) amounts."""

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats, Motion, Side
from ml.tools.sides import LEFT, RIGHT
from ml.tools.tracking import track_tools
from ml.video.scans import Part

_HANDS: tuple[Side, ...] = ("right", "single", "left")  # the paper's one tool is the right hand's


def tool_movement(part: Part, order: int, tools: int | None) -> Floats:
    """Image widths. `order` is 1 for displacement, and 2 for the change of displacement from sample to sample."""
    samples = len(part.scan.usable)
    tracks = track_tools(part.scan)
    if tracks is None:
        return np.zeros(samples)
    amount = _differences(tracks.centre, tracks.follows, order)
    if tools is None:
        return np.bincount(tracks.row, amount, samples).astype(np.float64)
    total = np.zeros(samples)
    for side in [side for side in (RIGHT, LEFT) if side in tracks.side][:tools]:
        held = np.flatnonzero(tracks.side == side)
        best_first = held[np.argsort(-tracks.score[held], kind="stable")]
        rows, best = np.unique(tracks.row[best_first], return_index=True)
        total[rows] += amount[best_first[best]]
    return total


def hand_movement(part: Part, order: int, tools: int | None, motion: Motion | None) -> Floats:
    """Metres, from the instruments' positions at the times of the samples."""
    time = part.offset + part.scan.time
    total = np.zeros(len(time))
    hands = [] if motion is None else [motion.hands[side] for side in _HANDS if side in motion.hands]
    for hand in hands[:tools]:
        position = np.column_stack([np.interp(time, hand.time, axis, np.nan, np.nan) for axis in hand.position.T])
        breaks = np.searchsorted(hand.time[np.isnan(hand.position[:, 0])], time)
        is_known = np.isfinite(position[:, 0]) & part.scan.usable
        follows = is_known & np.r_[False, is_known[:-1]] & (np.diff(breaks, prepend=0) == 0)
        total += _differences(position, follows, order)
    return total


def image_movement(part: Part, order: int) -> Floats:
    """Image widths, from the mean optical flow."""
    step = part.scan.motion / part.scan.sampling.rate
    return _differences(np.cumsum(step)[:, None], _follows(part), order)


def image_change(part: Part) -> Floats:
    """The mean squared difference of grey levels."""
    return np.where(_follows(part), part.scan.change, 0.0)


def _follows(part: Part) -> NDArray[np.bool_]:
    return np.asarray(part.scan.usable & np.r_[False, part.scan.usable[:-1]])


def _differences(position: Floats, follows: NDArray[np.bool_], order: int) -> Floats:
    """Zero wherever a difference would reach across a gap."""
    for _ in range(order):
        position = np.where(follows[:, None], np.diff(position, axis=0, prepend=position[:1]), np.nan)
    return np.asarray(np.nan_to_num(np.linalg.norm(position, axis=1)))
