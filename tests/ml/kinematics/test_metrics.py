from dataclasses import replace
from math import log, pi

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from ml.errors import BadInputError
from ml.kinematics.metrics import measure_performance
from ml.kinematics.motion import Hand, Motion
from ml.kinematics.performance import Performance
from ml.segmentation.segments import Segment
from ml.simulation.suturing import simulate_trial

X = np.array([1.0, 0, 0])


def times(seconds, rate=30, jitter=0.0):
    time = np.arange(round(seconds * rate) + 1) / rate
    time[1:-1] += np.random.default_rng(1).uniform(-jitter, jitter, len(time) - 2) / rate
    return time


def ramp(time, start, seconds):
    """A minimum-jerk move from 0 to 1."""
    phase = np.clip((time - start) / seconds, 0, 1)
    return phase**3 * (10 - 15 * phase + 6 * phase**2)


def circle(time, radius=0.05, hertz=1.0):
    angle = 2 * pi * hertz * time
    return radius * np.column_stack([np.cos(angle), np.sin(angle), 0 * angle])


def line(time, start, end, speed=0.05):
    return np.outer(speed * np.clip(time - start, 0, end - start), X)


def noise(time, size, channels=3):
    return np.random.default_rng(2).normal(scale=size, size=(len(time), channels))


def one_hand(time, position, **signals):
    return Motion({"single": Hand(time, position, **signals)}, float(time[-1]))


def measured(time, position, **signals):
    return measure_performance(one_hand(time, position, **signals)).whole.hands["single"]


def about_z(angle):
    return Rotation.from_rotvec(np.outer(angle, [0, 0, 1])).as_quat(scalar_first=True)


SAMPLINGS = pytest.mark.parametrize(("rate", "jitter"), [(30, 0), (30, 0.45), (100, 0.3), (1000, 0), (1000, 0.45)])


@SAMPLINGS
@pytest.mark.parametrize("hertz", [0.1, 1, 2])
def test_a_circle_is_as_long_as_its_circumference(rate, jitter, hertz):
    time = times(10, rate, jitter)
    assert measured(time, circle(time, hertz=hertz)).path_length_m == pytest.approx(
        2 * pi * 0.05 * hertz * 10, rel=0.005
    )


@SAMPLINGS
def test_a_minimum_jerk_reach_has_its_closed_form_metrics(rate, jitter):
    time = times(6, rate, jitter)
    hand = measured(time, np.outer(0.2 * ramp(time, 2, 2), X))
    assert hand.path_length_m == pytest.approx(0.2, rel=0.001)
    assert hand.movements == 1
    # Its speed is 3 m/s x (phase x (1 - phase))², which is 5 mm/s at a phase of 0.0426.
    assert hand.idle_share == pytest.approx((4 + 2 * 2 * 0.0426) / 6, abs=0.006)
    assert hand.log_dimensionless_jerk == pytest.approx(-log(720 / 1.875**2), abs=0.15)
    assert hand.sparc == pytest.approx(-1.40, abs=0.01)


def test_smoothness_is_per_movement_so_more_movements_do_not_lower_it():
    time = times(40)
    one = measured(time, np.outer(0.1 * ramp(time, 1, 2), X))
    ten = measured(time, np.outer(sum(0.1 * ramp(time, 1 + 3.5 * index, 2) for index in range(10)), X))
    assert ten.movements == 10
    assert ten.sparc == pytest.approx(one.sparc, abs=0.005)
    assert ten.log_dimensionless_jerk == pytest.approx(one.log_dimensionless_jerk, abs=0.05)


def test_a_reach_in_two_surges_is_one_rougher_movement():
    time = times(5)
    surging = measured(time, np.outer(0.05 * (ramp(time, 1, 1) + ramp(time, 1.7, 1)), X))
    assert surging.movements == 1
    assert surging.sparc < -1.7
    assert surging.log_dimensionless_jerk < -7


@SAMPLINGS
def test_each_stroke_of_a_sine_is_a_movement(rate, jitter):
    time = times(10, rate, jitter)
    hand = measured(time, circle(time) * X)
    assert hand.movements == 20
    assert hand.idle_share < 0.01
    assert hand.log_dimensionless_jerk == pytest.approx(-log(pi**4 / 2), abs=0.15)


@SAMPLINGS
@pytest.mark.parametrize("size", [0, 2e-5, 5e-4])
def test_noise_on_a_still_instrument_is_not_travel(rate, jitter, size):
    time = times(60, rate, jitter)
    orientation = Rotation.from_rotvec(noise(time, 10 * size)).as_quat(scalar_first=True)
    hand = measured(time, 0.3 + noise(time, size), orientation=orientation, grip=7 + noise(time, size)[:, 0])
    # Summing the raw steps would give 4,000 times the noise, or more.
    assert hand.path_length_m <= 10 * size + 1e-9
    assert hand.wrist_rotation_rad <= 100 * size + 1e-9
    assert hand.idle_share > 0.99
    assert (hand.movements, hand.grip_actions, hand.sparc) == (0, 0, None)


@SAMPLINGS
def test_noise_beside_many_breaks_is_not_travel(rate, jitter):
    time = times(100, rate, jitter)
    position = noise(time, 5e-4)
    position[time % 1 > 0.8] = np.nan
    assert measured(time, position).path_length_m < 0.005


def test_a_flickering_last_digit_is_not_travel():
    time = times(60)
    assert measured(time, np.round(noise(time, 2.2e-5), 4)).path_length_m < 0.001


@pytest.mark.parametrize(("speed", "size"), [(0.0005, 0), (0.002, 1e-4), (0.02, 5e-4)])
def test_slow_travel_counts_in_full_under_noise(speed, size):
    time = times(60)
    hand = measured(time, line(time, 0, 60, speed) + noise(time, size))
    assert hand.path_length_m == pytest.approx(60 * speed, rel=0.03)


@pytest.mark.parametrize("samples", [2, 3, 5, 11])
def test_a_few_sparse_samples_give_their_length(samples):
    time = np.arange(samples, dtype=float)
    assert measured(time, line(time, 0, 99, 0.01)).path_length_m == pytest.approx(0.01 * (samples - 1))


@SAMPLINGS
def test_wrist_rotation_is_the_angle_turned_whatever_the_quaternions_sign(rate, jitter):
    time = times(8, rate, jitter)
    orientation = about_z(3 * pi * ramp(time, 1, 3) - pi * ramp(time, 5, 2))
    orientation[::3] *= -1
    hand = measured(time, circle(0 * time), orientation=orientation)
    assert hand.wrist_rotation_rad == pytest.approx(4 * pi, rel=0.003)
    assert hand.idle_share == pytest.approx(0.45, abs=0.04)  # turning the wrist is work


@SAMPLINGS
@pytest.mark.parametrize(("closed", "opened"), [(0, 1), (60, 0), (-1.05, 0.5), (0.0201, 0.0202)])
def test_grip_actions_do_not_depend_on_unit_or_direction(rate, jitter, closed, opened):
    time = times(12, rate, jitter)
    opening = ramp(time, 1, 0.3) - ramp(time, 3, 0.3) + 0.6 * ramp(time, 5, 0.3) - 0.6 * ramp(time, 7, 1)
    opening += 0.1 * ramp(time, 10, 0.2) + noise(time, 0.01)[:, 0]
    assert measured(time, circle(time), grip=closed + (opened - closed) * opening).grip_actions == 4


def test_an_on_off_grip_and_a_single_brief_grasp_are_counted():
    time = times(2000)
    grip = ((time > 100) & (time < 101)).astype(float)
    assert measured(time, circle(time), grip=grip).grip_actions == 2


def test_a_glitch_does_not_hide_the_other_grip_actions():
    time = times(10)
    grip = ramp(time, 1, 0.3) - ramp(time, 5, 0.3)
    grip[90] = 9999
    assert measured(time, circle(time), grip=grip).grip_actions == 2


def test_missing_signals_are_unknown_not_zero():
    time = times(2)
    whole = measure_performance(one_hand(time, circle(time))).whole
    assert (whole.hands["single"].wrist_rotation_rad, whole.hands["single"].grip_actions) == (None, None)
    assert (whole.both_hands_share, whole.repeated_attempts) == (None, None)


def test_use_of_both_hands_is_their_overlap_over_their_union():
    slow, fast = times(20), times(20, 250, 0.3)
    hands = {"left": Hand(slow, line(slow, 2, 12)), "right": Hand(fast, line(fast, 8, 18))}
    whole = measure_performance(Motion(hands, 20)).whole
    assert whole.both_hands_share == pytest.approx(4 / 16, abs=0.01)
    assert whole.pause_share == pytest.approx(4 / 20, abs=0.01)
    assert whole.hands["left"].idle_share == pytest.approx(0.5, abs=0.01)


@SAMPLINGS
def test_nothing_is_computed_across_a_break(rate, jitter):
    time = times(10, rate, jitter)
    after = time > 5
    position = np.outer(after, X)
    position[(time > 4) & (time < 6)] = np.nan
    hand = measured(time, position, orientation=about_z(2.0 * after), grip=1.0 * after)
    assert (hand.path_length_m, hand.wrist_rotation_rad) == pytest.approx((0, 0), abs=1e-9)
    assert (hand.grip_actions, hand.movements, hand.idle_share) == (0, 0, pytest.approx(1))
    assert hand.tracked_share == pytest.approx(0.8, abs=0.01)


def test_many_short_runs_each_count_their_own_length():
    time = times(100)
    position = line(time, 0, 100)
    position[::10] = np.nan  # leaves 300 runs of 8 steps
    hand = measured(time, position)
    assert hand.path_length_m == pytest.approx(300 * 8 / 30 * 0.05)
    assert hand.sparc is None


def test_occurrences_divide_the_case_between_them():
    time = times(12)
    motion = one_hand(time, np.outer(0.1 * ramp(time, 1, 2) + 0.3 * ramp(time, 7, 3), X))
    maneuvers = [Segment(5, 12, "b"), Segment(0, 5, "a")]
    first, second = measure_performance(motion, maneuvers=maneuvers).occurrences
    assert (first.label, first.metrics.duration_s, second.metrics.duration_s) == ("a", 5, 7)
    assert first.metrics.hands["single"].path_length_m == pytest.approx(0.1, rel=0.002)
    assert second.metrics.hands["single"].path_length_m == pytest.approx(0.3, rel=0.002)


def test_only_the_persons_own_ranges_count():
    time = times(30)
    maneuvers = [Segment(0, 4, "a"), Segment(4, 10, "b"), Segment(10, 18, "c"), Segment(18, 30, "d")]
    performance = measure_performance(
        one_hand(time, line(time, 0, 30)), ranges=[(20, 22), (0, 3), (2, 6), (25, 26)], maneuvers=maneuvers
    )
    assert performance.whole.duration_s == pytest.approx(9)
    assert performance.whole.hands["single"].path_length_m == pytest.approx(9 * 0.05)
    assert not performance.complete
    found = [(one.label, one.start, one.end, one.metrics.duration_s, one.complete) for one in performance.occurrences]
    assert found == [("a", 0, 4, 4, True), ("b", 4, 6, 2, False), ("d", 20, 26, 3, False)]


def test_a_person_with_no_time_has_no_metrics():
    time = times(3)
    performance = measure_performance(one_hand(time, circle(time)), ranges=[], maneuvers=[Segment(0, 3, "a")])
    assert (performance.whole.duration_s, performance.whole.hands, performance.occurrences) == (0, {}, [])


def test_video_alone_gives_times_and_repeated_attempts():
    gestures = [Segment(index, index + 1, label) for index, label in enumerate("abababc" + "aabc")]
    maneuvers = [Segment(0, 7, "x"), Segment(7, 11, "x"), Segment(11, 15, "y")]
    performance = measure_performance(None, maneuvers=maneuvers, gestures=gestures)
    assert [one.metrics.repeated_attempts for one in performance.occurrences] == [2, 0, None]
    assert (performance.whole.duration_s, performance.whole.hands) == (15, {})
    assert performance.whole.repeated_attempts == 2


@pytest.mark.parametrize("bad", [(5, 2), (0, float("inf")), (float("nan"), 1)])
def test_an_impossible_range_is_refused(bad):
    with pytest.raises(BadInputError, match="cannot run from"):
        measure_performance(None, ranges=[bad])


def test_motion_that_lasts_for_days_is_refused_at_once():
    time = np.arange(10) * 1e7
    with pytest.raises(BadInputError, match="over 24 hours"):
        measured(time, circle(time))


@given(st.integers(0, 999), st.floats(0, 1))
def test_metrics_do_not_depend_on_where_the_sensor_stands(seed, skill):
    hand = simulate_trial(seed, skill, throws=1).motion.hands["right"]
    turn = Rotation.random(rng=seed)
    orientation = (turn * Rotation.from_quat(hand.orientation, scalar_first=True)).as_quat(scalar_first=True)
    moved = replace(hand, position=turn.apply(hand.position) + 1, orientation=orientation)
    before, after = (measure_performance(Motion({"right": one}, 60)).whole.hands["right"] for one in (hand, moved))
    assert vars(after) == pytest.approx(vars(before), rel=1e-4)


moments = st.floats(-1, 12).map(lambda moment: round(moment, 2))
stretches = st.lists(st.tuples(moments, moments).map(sorted), max_size=4)


@given(st.integers(0, 999), st.sampled_from([0, 0.05, 0.5, 0.9, 1]), st.integers(1, 300), stretches, stretches)
def test_any_breaks_ranges_and_segments_give_a_result_that_can_be_stored(seed, lost, samples, ranges, segments):
    random = np.random.default_rng(seed)
    hands = {}
    for side in ("left", "right"):
        time = np.cumsum(random.exponential(1 / 30, samples))
        signals = np.column_stack([circle(time), about_z(time), np.sin(time)])
        signals[random.random(samples) < lost] = np.nan
        hands[side] = Hand(time, signals[:, :3], signals[:, 3:7], signals[:, 7])
    maneuvers = [Segment(start, end, "a") for start, end in segments]
    performance = measure_performance(Motion(hands, 12), ranges=ranges, maneuvers=maneuvers, gestures=maneuvers)
    assert msgspec.json.decode(msgspec.json.encode(performance), type=Performance) == performance
    for metrics in (performance.whole, *(one.metrics for one in performance.occurrences)):
        assert all(hand.path_length_m <= 1.3 * 2 * pi * 0.05 * metrics.duration_s for hand in metrics.hands.values())
