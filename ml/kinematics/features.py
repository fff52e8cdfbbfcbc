"""Instrument motion as features for the sequence model."""

from collections.abc import Sequence

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.steps import RATE, Steps
from ml.kinematics.vectors import dots, lengths
from ml.segmentation.sequences import Features

STRIDE = 3  # the networks read every third step: 5 Hz
CENTRING = 120 * RATE  # steps over which the working position is averaged
SETTLING = RATE // 2  # steps

# Speeds are compressed from about these values up, so that slow, careful motion isn't lost beside fast.
SLOW_SPEED = 0.005  # m/s
SLOW_TURN = 0.3  # rad/s


def default_features(steps: Steps, *, online: bool, earlier: Sequence[Floats] = ()) -> Features:
    """How the instruments move, with little of where they stand.

    A pose tells more about the performer and the set-up than about the activity. The roll is left out
    altogether: the same grasp reads half a turn apart, depending on which jaw is uppermost.

    `earlier` has each hand's positions at the steps before these, for a stream.
    """
    vectors = []
    others = []
    for hand, before in zip(steps.hands, earlier or [np.empty((0, 3))] * len(steps.hands), strict=True):
        centre = _running_mean(np.vstack([before, hand.position]), CENTRING, online)[len(before) :]
        velocity = _compress(_stride_mean(hand.velocity) / SLOW_SPEED)
        vectors += [hand.position - centre, velocity]
        others.append(_log_size(hand.velocity / SLOW_SPEED))
        if hand.axes is not None and hand.turning is not None:
            pointing = hand.axes[:, 2]
            turning = _compress(_stride_mean(hand.turning) / SLOW_TURN)
            vectors += [pointing, np.einsum("sa,sax->sx", turning, hand.axes)]
            rolling = turning[:, 2:]
            thrust = dots(pointing, velocity)[:, None]
            others += [rolling, thrust, _log_size(hand.turning / SLOW_TURN)]
        if hand.grip is not None and hand.gripping is not None:
            others += [hand.grip, _stride_mean(hand.gripping)]
    if len(steps.hands) > 1:
        vectors.append(steps.hands[0].position - steps.hands[1].position)
    values = np.hstack(vectors + others, dtype=np.float32)
    return Features(steps.start, steps.end, values, _activity(steps), stride=STRIDE, vectors=len(vectors))


def paper_features(steps: Steps, *, online: bool) -> Features:
    """Position, velocity and grip, standardised over the trial, or online over the trial so far."""
    signals = [signal for hand in steps.hands for signal in (hand.position, hand.velocity, hand.grip)]
    values = np.hstack([signal for signal in signals if signal is not None])
    values = values - values[:1]  # keeps the variance below exact for a signal far from zero
    mean = _running_mean(values, len(values), online)
    variance = _running_mean(values**2, len(values), online) - mean**2
    standard = (values - mean) / np.sqrt(np.maximum(variance, 1e-12))
    return Features(steps.start, steps.end, standard.astype(np.float32), _activity(steps), stride=STRIDE)


def _activity(steps: Steps) -> Floats:
    """The faster hand's speed in m/s, taken over long enough that a sensor's jitter cancels out."""
    speeds = [lengths(_running_mean(hand.velocity, SETTLING, online=True)) for hand in steps.hands]
    fastest: Floats = np.max(speeds, axis=0)
    return fastest


def _running_mean(values: Floats, window: int, online: bool) -> Floats:
    """The mean of the `window` steps around each step, or online of those up to it."""
    count = len(values)
    totals = np.vstack([np.zeros((1, values.shape[1])), np.cumsum(values, axis=0)])
    stop = np.arange(1, count + 1)
    if not online:
        stop = np.minimum(np.maximum(stop + window // 2, window), count)
    first = np.maximum(stop - window, 0)
    mean: Floats = (totals[stop] - totals[first]) / (stop - first)[:, None]
    return mean


def _stride_mean(values: Floats) -> Floats:
    """The mean since the step that a network read before, so that it misses no motion."""
    total = values.copy()
    for lag in range(1, STRIDE):
        total[lag:] += values[:-lag]
    return total / STRIDE


def _compress(vectors: Floats) -> Floats:
    """The same directions, with arcsinh of the lengths."""
    sizes = np.maximum(lengths(vectors), 1e-9)[:, None]
    return vectors * (np.arcsinh(sizes) / sizes)


def _log_size(vectors: Floats) -> Floats:
    return np.log(0.2 + _stride_mean(lengths(vectors)[:, None]))
