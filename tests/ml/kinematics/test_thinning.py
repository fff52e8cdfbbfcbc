import numpy as np
import pytest

from ml.kinematics.metrics import measure_performance
from ml.kinematics.motion import Hand, Motion
from ml.kinematics.thinning import thin_motion


def circling(rate, seconds=20):
    """Once a second around a circle of 1 cm radius."""
    time = np.arange(seconds * rate) / rate
    position = 0.01 * np.column_stack([np.cos(2 * np.pi * time), np.sin(2 * np.pi * time), 0 * time])
    return Motion({"left": Hand(time, position, np.tile([1.0, 0, 0, 0], (len(time), 1)), time)}, seconds)


def test_a_thinned_circle_keeps_its_length_and_its_break():
    motion = circling(1000)
    motion.hands["left"].position[10_003] = np.nan
    motion.hands["left"].position[10_004:] += 1  # a leap, which must not become motion
    thinned = thin_motion(motion, most_samples=100)
    hand = thinned.hands["left"]
    assert 60 * 20 <= len(hand.time) < 65 * 20
    assert len(hand.runs()) == 2
    assert np.all(np.diff(hand.time) > 0)
    assert measure_performance(thinned).whole.hands["left"].path_length_m == pytest.approx(0.4 * np.pi, rel=0.01)


def test_short_and_slow_recordings_stay_as_they_are():
    short, slow = circling(1000), circling(100)
    assert thin_motion(short).hands["left"] is short.hands["left"]
    assert thin_motion(slow, most_samples=100).hands["left"] is slow.hands["left"]
