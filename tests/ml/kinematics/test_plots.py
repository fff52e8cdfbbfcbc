import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.kinematics.motion import Hand, Motion
from ml.kinematics.plots import plot_signals


def plot(time, x, start=0, end=1e9, points=200, grip=None):
    hand = Hand(time, np.outer(x, [1, 0, 0]), grip=grip)
    return plot_signals(Motion({"left": hand}, time[-1]), start, end, points).hands["left"]


def test_brief_peaks_survive_in_a_long_recording():
    time = np.arange(100_000) / 30
    speed = 0.01 + 0.3 * np.exp(-(((time - 1234) / 0.5) ** 2))
    grip = np.zeros(len(time))
    grip[[777, 50_001]] = 2, -3
    signals = plot(time, np.cumsum(speed) / 30, grip=grip)
    assert len(signals.time) <= 200
    assert max(signals.speed) == pytest.approx(0.31, rel=0.01)
    assert signals.time[np.argmax(signals.speed)] == pytest.approx(1234, abs=0.05)
    assert (min(signals.grip), max(signals.grip)) == (-3, 2)


@given(where=st.integers(1, 49_998), points=st.integers(16, 3000), sign=st.sampled_from([-1, 1]))
def test_a_spike_of_one_sample_is_sent_whole_wherever_it_falls(where, points, sign):
    time = np.arange(50_000) / 60
    grip, x = np.sin(time), 0.01 * time
    grip[where] = 7 * sign
    x[50_000 - where :] += 0.05  # a jump of 5 cm, in a central difference over 1/30 s
    signals = plot(time, x, points=points, grip=grip)
    assert len(signals.time) <= points
    assert signals.grip[signals.time.index(time[where])] == 7 * sign
    assert max(signals.speed) >= 1.5


def test_a_window_reaches_one_sample_past_each_edge():
    time = np.arange(100.0)
    signals = plot(time, time / 2, start=10.5, end=13.5)
    assert (signals.time, signals.x, signals.grip) == ([10, 11, 12, 13, 14], [5, 5.5, 6, 6.5, 7], None)
    assert plot(time, time, start=200, end=300).time == []


@given(st.sets(st.integers(0, 499), max_size=30), st.sampled_from([30, 1000]), st.integers(16, 600))
def test_no_speed_crosses_a_break(breaks, rate, points):
    time = np.arange(500) / rate
    broken = np.isin(np.arange(500), list(breaks))
    signals = plot(time, np.where(broken, np.nan, 0.1 * time + np.cumsum(broken)), points=points)
    assert len(signals.time) <= points
    assert signals.time == sorted(set(signals.time))
    assert set(signals.speed) <= {None, 0.1}
    assert (None in signals.speed) == bool(breaks)
    json.dumps(asdict(signals), allow_nan=False)
