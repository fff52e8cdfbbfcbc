"""Brings positions from any higher rate down to 40 Hz, with nothing faster folded into the tremor band."""

import math
from typing import Any

import numpy as np
from scipy.interpolate import make_interp_spline
from scipy.signal import firwin, resample_poly

from ml.errors import UnsuitableRecordingError
from ml.kinematics.cleaning import BRIDGED_STEPS, PAUSE_SECONDS, insert_breaks, typical_step
from ml.kinematics.motion import Floats, Hand, Motion
from ml.kinematics.runs import Indices, find_runs
from ml.tremor.results import RATE, SHORTEST_SECONDS, TOO_SHORT

CLOCK_TOLERANCE = 0.0125  # a 40 Hz recorder whose clock runs this slow still counts
FILTER_REACH = 10  # samples at RATE on either side: flat to 16 Hz, and 50 dB down from 24 Hz
BURST_SHARE = 0.25  # of the typical step: a row that follows another so soon bears its time of arrival


def resample_motion(motion: Motion) -> Motion:
    """The hands whose tremor can be measured. If there is none, the error says why."""
    hands = {}
    refusals = []
    for side, hand in motion.hands.items():
        try:
            hands[side] = _resample_hand(hand)
        except UnsuitableRecordingError as refusal:
            refusals.append(refusal)
    if not hands:
        raise refusals[0]
    return Motion(hands, motion.duration, motion.left_out, motion.started_at)


def anti_alias_filter(factor: int) -> Floats:
    """The taps for a signal at `factor` times RATE."""
    if factor == 1:
        return np.ones(1)
    return np.asarray(firwin(2 * FILTER_REACH * factor + 1, 1 / factor, window=("kaiser", 5.0)))


def _resample_hand(hand: Hand) -> Hand:
    step = typical_step(hand.time)
    rows = _fresh_rows(hand, step)
    time = hand.time[rows]
    elapsed = np.diff(time)
    # Lost rows split the recording, and so does a sensor that is stuck on one reading.
    lost = np.diff(hand.time) > max(BRIDGED_STEPS * step, 1 / RATE)
    lost |= np.isnan(hand.position[1:, 0])
    unbroken = (np.diff(np.append(0, np.cumsum(lost))[rows]) == 0) & (elapsed <= max(PAUSE_SECONDS, 2 * step))
    if not unbroken.any():
        raise UnsuitableRecordingError("The position hardly ever changes, so the sensor cannot show tremor.")
    rate = 1 / float(elapsed[unbroken].mean())
    if rate < RATE * (1 - CLOCK_TOLERANCE):
        raise UnsuitableRecordingError(
            f"The stream is too slow to measure tremor: it has {rate:.2g} positions a second, and {RATE} are needed."
        )

    starts, ends = find_runs(unbroken)
    long = time[ends] - time[starts] >= SHORTEST_SECONDS
    runs = [slice(start, end + 1) for start, end in zip(starts[long], ends[long], strict=True)]
    if not runs:
        raise UnsuitableRecordingError(TOO_SHORT)
    pieces = [_resample_run(time[run], hand.position.take(rows[run], axis=0), rate) for run in runs]
    times = [time[run.start] + np.arange(len(piece)) / RATE for run, piece in zip(runs, pieces, strict=True)]
    seams = np.cumsum([len(piece) for piece in pieces[:-1]], dtype=np.intp)
    return insert_breaks(Hand(np.concatenate(times), np.concatenate(pieces)), seams)


def _fresh_rows(hand: Hand, step: float) -> Indices:
    """The rows with a new reading. A recorder may repeat a slower sensor's last one."""
    changed = np.append(True, (hand.position[1:] != hand.position[:-1]).any(axis=1))
    apart = np.diff(hand.time, prepend=-np.inf) > BURST_SHARE * step
    return np.flatnonzero(changed & apart & np.isfinite(hand.position[:, 0]))


def _resample_run(time: Floats, position: Floats, rate: float) -> Floats:
    """Interpolates to an even multiple of RATE, then filters and decimates."""
    factor = math.ceil(rate / RATE * (1 - CLOCK_TOLERANCE))
    even = time[0] + np.arange(int((time[-1] - time[0]) * RATE * factor + 1e-6) + 1) / (RATE * factor)
    degree = 5 if rate < 100 else 3 if rate < 400 else 1  # the lowest that keeps 14 Hz whole
    origin = position[0]
    offsets = make_interp_spline(time, position - origin, k=min(degree, len(time) - 1), check_finite=False)(even)
    taps: Any = anti_alias_filter(factor)  # the stubs lack this form of window
    decimated = resample_poly(offsets, 1, factor, window=taps, padtype="line")
    return np.asarray(decimated + origin)
