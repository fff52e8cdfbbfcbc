"""What a sensor or a recorder makes up never counts as motion, and real motion is never lost."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.kinematics.cleaning import MAX_LISTED, clean_motion
from ml.kinematics.layout import MATRIX, Layout
from ml.kinematics.motion import Hand, LeftOut
from ml.kinematics.reading import preview_table, read_motion

SPEED = 0.05  # m/s


def straight_line(rate=100, seconds=10):
    time = np.arange(rate * seconds) / rate
    return time, np.array([0.1, 0.2, 0.3]) + np.outer(SPEED * time, [0.6, 0.8, 0])


def clean(time, position, **channels):
    return clean_motion(time, {"single": Hand(time, position, **channels)})


def path_length(motion, side="single"):
    return np.nansum(np.linalg.norm(np.diff(motion.hands[side].position, axis=0), axis=1))


def test_a_pause_is_a_break_however_far_the_hand_moved():
    time, position = straight_line()
    time[500:] += 60
    position[500:] += 0.1
    motion = clean(time, position)
    assert path_length(motion) == pytest.approx(SPEED * 9.98)
    assert motion.left_out == [LeftOut("pause", None, 5.0, 65.0, 0)]
    assert motion.duration == pytest.approx(70)


def test_uneven_steps_are_kept():
    time = np.cumsum(np.random.default_rng(0).choice([0.0001, 0.004, 0.1], 2000, p=[0.3, 0.69, 0.01]))
    motion = clean(time, 0.1 + np.outer(SPEED * time, [1, 0, 0]))
    assert motion.left_out == []
    assert path_length(motion) == pytest.approx(SPEED * (time[-1] - time[0]))


@pytest.mark.parametrize(
    ("value", "reason"), [(0, "dropout"), (-3.7e28, "dropout"), (np.nan, "empty"), (np.inf, "empty"), (9.999, "jump")]
)
@pytest.mark.parametrize(("start", "lost_steps"), [(0, 100), (300, 101), (900, 100)])
def test_a_run_without_real_positions_is_a_break(value, reason, start, lost_steps):
    time, position = straight_line()
    position[start : start + 100] = value
    motion = clean(time, position)
    assert path_length(motion) == pytest.approx(SPEED * (999 - lost_steps) / 100)
    assert motion.left_out == [LeftOut(reason, "single", start / 100, start / 100 + 1, 100)]


def test_a_row_that_is_zeroed_with_its_time_is_a_dropout(tmp_path):
    table = np.column_stack(straight_line())
    table[300:400] = 0
    np.savetxt(tmp_path / "table", table, header="time x_m y_m z_m")
    assert read_motion(tmp_path / "table").left_out == [LeftOut("dropout", "single", 3.0, 4.0, 100)]


def test_an_instrument_may_rest_on_the_origin_and_pass_through_it():
    time = np.arange(400) / 100
    x = np.where(time < 1, 0, 0.05 * np.sin(np.pi * (time - 1)) * np.minimum(time - 1, 1) ** 2).round(9)
    assert (x[[50, 200, 300]] == 0).all()
    assert clean(time, np.outer(x, [1, 0, 0])).left_out == []


def test_zeros_are_a_dropout_even_for_tremor_around_the_origin():
    time = np.arange(1000) / 250
    position = 20e-6 * np.column_stack([np.cos(60 * time), np.sin(60 * time), 0 * time])
    position[800:] = 0
    assert clean(time, position).left_out == [LeftOut("dropout", "single", 3.2, 4.0, 200)]


@pytest.mark.parametrize("rate", [10, 30, 250, 1000])
@pytest.mark.parametrize("metres", [0.04, 5])
def test_a_lone_jump_leaves_the_path_as_it_was(rate, metres):
    time, position = straight_line(rate)
    position[50, 2] += metres
    motion = clean(time, position)
    assert path_length(motion) == pytest.approx(SPEED * time[-1])
    assert [(entry.reason, entry.samples) for entry in motion.left_out] == [("jump", 1)]
    assert len(motion.hands["single"].runs()) == 1


@pytest.mark.parametrize("rows", [[0], [999], [50, 51, 52], [50, 52, 54], [0, 1]])
def test_only_the_wild_samples_go(rows):
    time, position = straight_line()
    position[rows, 2] += 0.2
    hand = clean(time, position).hands["single"]
    np.testing.assert_array_equal(hand.time[np.isfinite(hand.position[:, 0])], np.delete(time, rows))


def test_a_jump_that_lasts_is_a_break():
    time, position = straight_line()
    position[500:, 2] += 0.2
    motion = clean(time, position)
    assert path_length(motion) == pytest.approx(SPEED * 9.98)
    assert motion.left_out == [LeftOut("jump", "single", 4.99, 5.0, 0)]


def test_fast_noisy_or_slowly_updated_motion_is_kept():
    time = np.arange(5000) / 1000
    fast = 0.3 * np.column_stack([np.cos(8 * time), np.sin(8 * time), 0 * time])  # 2.4 m/s
    noisy = 0.1 + np.random.default_rng(0).normal(0, 0.001, (5000, 3))
    held = np.repeat(fast[::25] / 6, 25, axis=0)  # a 40 Hz sensor in a 1 kHz log
    for position in (fast, noisy, held):
        assert clean(time, position).left_out == []


def test_a_lone_flip_of_orientation_is_no_rotation():
    time, position = straight_line()
    orientation = np.tile([1.0, 0, 0, 0], (1000, 1))
    orientation[50] = [0, 1, 0, 0]
    orientation[70:] *= -1
    motion = clean(time, position, orientation=orientation)
    assert (motion.hands["single"].orientation == [1, 0, 0, 0]).all()
    assert motion.left_out == [LeftOut("jump", "single", 0.5, 0.51, 1)]


def test_repeated_and_late_rows_are_dropped():
    time, position = straight_line()
    order = [*range(100), 99, 99, *range(100, 200), 197, *range(200, 1000)]
    motion = clean(time[order], position[order])
    np.testing.assert_array_equal(motion.hands["single"].position, position)
    assert [(entry.reason, entry.samples) for entry in motion.left_out] == [("repeated", 2), ("repeated", 1)]


def test_an_empty_grip_cell_does_not_cost_the_position():
    time, position = straight_line()
    motion = clean(time, position, grip=np.where((time >= 2) & (time < 3), np.nan, time))
    assert path_length(motion) == pytest.approx(SPEED * 9.99)
    assert set(motion.hands["single"].grip[200:300]) == {1.99}
    assert motion.left_out == [LeftOut("empty", "single", 2.0, 3.0, 100)]


def test_hands_may_take_turns_in_the_rows_and_the_list_stays_short():
    time, position = straight_line()
    left, right = position.copy(), position.copy()
    left[1::2] = right[::2] = np.nan
    motion = clean_motion(time, {"left": Hand(time, left), "right": Hand(time, right)})
    assert path_length(motion, "left") == pytest.approx(SPEED * 9.98)
    assert len(motion.left_out) <= 2 * MAX_LISTED
    assert sum(entry.samples for entry in motion.left_out) == 1000


def test_a_hand_that_was_never_seen_is_absent_and_listed():
    time, position = straight_line()
    motion = clean_motion(time, {"left": Hand(time, position), "right": Hand(time, 0 * position)})
    assert list(motion.hands) == ["left"]
    assert motion.left_out == [LeftOut("dropout", "right", 0.0, 10.0, 1000)]


@given(
    st.dictionaries(
        st.integers(0, 49), st.tuples(st.sampled_from(["zeros", "empty", "spike", "pause"]), st.integers(1, 3))
    )
)
def test_no_mix_of_faults_adds_motion(faults):
    time, position = straight_line()
    for place, (fault, size) in faults.items():
        row = 20 * place + 5
        if fault == "pause":
            time[row:] += size
        else:
            position[row : row + size] = {"zeros": 0, "empty": np.nan, "spike": position[row] + 0.1}[fault]
    motion = clean(time, position)
    hand = motion.hands["single"]
    speed = np.linalg.norm(np.diff(hand.position, axis=0), axis=1) / np.diff(hand.time)
    np.testing.assert_allclose(speed[np.isfinite(speed)], SPEED)
    assert path_length(motion) >= SPEED * (9.99 - 0.04 * len(faults)) - 1e-9


def test_tremor_recordings_lose_their_closing_zeros_and_nothing_else(datasets):
    paths = sorted((datasets / "tremor").glob("*/*.txt"))
    assert len({preview_table(path).signature for path in paths}) == 1
    for path in paths:
        recorded = np.loadtxt(path)[:, 1:4]
        motion = read_motion(path, Layout(["skip", "x", "y", "z", "skip"], "mm", 250))
        np.testing.assert_allclose(motion.hands["single"].position, recorded[recorded.any(axis=1)] / 1000)
        assert [entry.reason for entry in motion.left_out] == ["dropout"]


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_desk_recording_keeps_every_sample_and_lists_its_pauses(datasets, side):
    roles = ["time", *MATRIX, *["skip"] * 3, "x", "y", "z", *["skip"] * 3, "grip"]
    motion = read_motion(datasets / "desk" / f"S1_T2_{side}_kinematics.txt", Layout(roles, "um"))
    assert np.isfinite(motion.hands["single"].orientation[:, 0]).sum() == 22_585
    pauses = [(entry.reason, round(entry.end - entry.start)) for entry in motion.left_out]
    assert pauses == [("pause", 291), ("pause", 1), ("pause", 2)]
