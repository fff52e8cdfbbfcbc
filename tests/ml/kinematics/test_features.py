from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from ml.kinematics.features import default_features, paper_features
from ml.kinematics.motion import Hand, Motion
from ml.kinematics.steps import inputs_of, read_steps

VELOCITY = np.array([0.01, -0.02, 0.005])
TURNING = np.array([0.1, 0.2, -0.5])
TILT = Rotation.from_rotvec([0.3, -1.0, 0.4])


def steady(time):
    """A hand at a constant velocity that turns at a constant rate about its own axes."""
    orientation = (TILT * Rotation.from_rotvec(time[:, None] * TURNING)).as_quat(scalar_first=True)
    orientation[::3] *= -1  # the same orientations
    return Hand(time, time[:, None] * VELOCITY, orientation, 2 * time)


def wandering(seed, samples=300):
    random = np.random.default_rng(seed)
    time = np.cumsum(random.uniform(0.01, 0.06, samples))
    position = np.cumsum(random.normal(0, 0.001, (samples, 3)), axis=0)
    turns = Rotation.from_rotvec(np.cumsum(random.normal(0, 0.03, (samples, 3)), axis=0))
    return Hand(time, position, turns.as_quat(scalar_first=True), random.random(samples))


def with_break(hand, start, end):
    missing = (hand.time >= start) & (hand.time < end)
    return replace(hand, position=np.where(missing[:, None], np.nan, hand.position))


def steps_of(duration, **hands):
    motion = Motion(hands, duration)
    return read_steps(motion, inputs_of(motion))


@pytest.mark.parametrize("rate", [2, 10, 30, 1000])
def test_rates_of_change_are_right_at_any_sampling_rate_and_with_uneven_steps(rate):
    time = np.cumsum(np.random.default_rng(0).uniform(0.5, 1.5, 10 * rate)) / rate
    steps = steps_of(time[-1], single=steady(time))
    hand = steps.hands[0]
    settled = steps.start > time[1] + 0.1
    assert np.allclose(hand.velocity[settled], VELOCITY)
    assert np.allclose(hand.turning[settled], TURNING, rtol=0.01)
    assert np.allclose(hand.gripping[settled], 2)


def test_axes_are_the_columns_of_the_rotation_matrix():
    axes = steps_of(1, single=steady(np.arange(30) / 30)).hands[0].axes
    assert np.allclose(axes[0], TILT.as_matrix().T)


def test_a_move_during_a_break_is_no_velocity():
    hand = steady(np.arange(300) / 30)
    hand.position[150:] += 1
    steps = steps_of(10, single=with_break(hand, 4.95, 5))
    assert np.allclose(steps.hands[0].velocity[1:], VELOCITY)
    assert (steps.start[1:] == steps.end[:-1]).all()


def test_steps_cover_only_the_time_in_which_no_hand_has_a_long_break():
    hand = steady(np.arange(300) / 30)
    steps = steps_of(10, left=with_break(hand, 2.1, 4), right=with_break(hand, 3, 6.1))
    (gap,) = np.flatnonzero(steps.start[1:] > steps.end[:-1])
    assert (steps.start[0], steps.end[gap], steps.start[gap + 1], steps.end[-1]) == pytest.approx((0, 2.1, 6.1, 10))


@pytest.mark.parametrize("describe", [default_features, paper_features])
@given(seed=st.integers(0, 1000), kept=st.integers(2, 300))
def test_online_features_use_no_sample_after_their_step_begins(describe, seed, kept):
    hand = with_break(with_break(wandering(seed), 2, 2.2), 5, 7)
    other = wandering(seed + 1)
    future = np.arange(300)[:, None] >= kept
    changed = Hand(
        hand.time,
        hand.position + future * other.position,
        np.where(future, other.orientation, hand.orientation),
        hand.grip + future[:, 0],
    )
    whole, altered = (describe(steps_of(20, single=one), online=True) for one in (hand, changed))
    past = whole.start < np.append(hand.time, np.inf)[kept] - 1e-5
    assert np.array_equal(whole.values[past], altered.values[past])
    assert np.array_equal(whole.activity[past], altered.activity[past])


def test_features_do_not_depend_on_the_origin_or_on_which_jaw_is_uppermost():
    def moved(hand):
        flipped = Rotation.from_quat(hand.orientation, scalar_first=True) * Rotation.from_rotvec([0, 0, np.pi])
        return replace(hand, position=hand.position + 1, orientation=flipped.as_quat(scalar_first=True))

    left, right = wandering(0), wandering(1)
    before = default_features(steps_of(9, left=left, right=right), online=False)
    after = default_features(steps_of(9, left=moved(left), right=moved(right)), online=False)
    assert np.allclose(before.values, after.values, atol=1e-5)


def test_the_papers_features_are_14_channels_at_5_hz_standardised_over_the_trial():
    features = paper_features(steps_of(9, left=wandering(0), right=wandering(1)), online=False)
    assert np.allclose(np.diff(features.start[1 :: features.stride]), 0.2)
    assert features.values.mean(axis=0) == pytest.approx([0] * 14, abs=1e-5)
    assert features.values.std(axis=0) == pytest.approx([1] * 14, abs=1e-4)
