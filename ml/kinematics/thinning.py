"""Averages hours of a fast stream down to what the plots, models and metrics can use."""

import math
from dataclasses import replace

import numpy as np

from ml.kinematics.motion import Floats, Hand, Motion

MOST_SAMPLES = 1_000_000  # for each hand: about 70 MB in memory
SLOWEST_RATE = 60  # Hz; several times the fastest deliberate movement


def thin_motion(motion: Motion, most_samples: int = MOST_SAMPLES) -> Motion:
    """Hands with fewer samples stay as they are. Every break is kept, and nothing is averaged across one."""
    return replace(motion, hands={side: _thin(hand, most_samples) for side, hand in motion.hands.items()})


def _thin(hand: Hand, most_samples: int) -> Hand:
    count = len(hand.time)
    if count <= most_samples:
        return hand
    rate = 1 / float(np.median(np.diff(hand.time[:100_000])))
    group = min(math.ceil(count / most_samples), int(rate / SLOWEST_RATE))
    if group < 2:
        return hand
    breaks = np.flatnonzero(np.isnan(hand.position[:, 0]))
    starts = np.unique(np.concatenate([np.arange(0, count, group), breaks, breaks[breaks + 1 < count] + 1]))
    sizes = np.diff(starts, append=count)

    def mean(signal: Floats) -> Floats:
        return np.asarray((np.add.reduceat(signal, starts).T / sizes).T)

    return Hand(
        time=mean(hand.time),
        position=mean(hand.position),
        # q and -q are one rotation, so quaternions are picked rather than averaged.
        orientation=None if hand.orientation is None else hand.orientation[starts + sizes // 2],
        grip=None if hand.grip is None else mean(hand.grip),
    )
