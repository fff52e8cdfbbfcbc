"""Standstills longer than any that training saw inside a label are "no activity".

The networks learn that class from the gaps in the labels, but a training set may have no gaps, or none in the
middle of a task, and a long wait would then be given whichever label came before it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ml.segmentation.sequences import Features, Floats, run_starts

STILL_SHARE = 0.1  # of the usual activity in labelled time
SHORTEST_WAIT = 3.0  # seconds
MARGIN = 1.25
LEAST_ACTIVITY = 2.0  # seconds; with less beside its standstills, a recording counts as still
ROUNDING = 1e-4  # seconds; a whole number of steps may last just as long as the limit


def learn_stillness(features: Sequence[Features], labelled: Sequence[NDArray[np.bool_]]) -> tuple[float, float]:
    """The activity under which a step is still, and the longest standstill that may belong to a label."""
    pairs = list(zip(features, labelled, strict=True))
    usual = float(np.median(np.concatenate([case.activity[own] for case, own in pairs])))
    level = STILL_SHARE * usual
    longest = [_waited(case, own & (case.activity < level), online=True).max(initial=0) for case, own in pairs]
    return level, max(SHORTEST_WAIT, MARGIN * float(np.quantile(longest, 0.9, method="higher")))


def find_idle(features: Features, level: float, longest: float, *, online: bool) -> NDArray[np.bool_]:
    """Which steps are in too long a standstill. Online, that is known only once it has lasted that long."""
    if not len(features.activity):
        return np.zeros(0, dtype=np.bool_)
    return _waited(features, features.activity < level, online=online) > longest + ROUNDING


def _waited(features: Features, still: NDArray[np.bool_], *, online: bool) -> Floats:
    """For each step, the seconds that its standstill lasts, or online has lasted before it."""
    seconds = np.where(still, features.end - features.start, 0)
    firsts = run_starts(still.astype(np.int64))
    lengths = np.diff(firsts, append=len(still))
    if not online:
        return np.add.reduceat(seconds, firsts).repeat(lengths)
    before = np.cumsum(seconds) - seconds
    waited: Floats = before - before[firsts].repeat(lengths)
    return waited
