import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.kinematics.joining import join_motions
from ml.kinematics.motion import Hand, LeftOut, Motion


def still(x, seconds=10, side="left", grip=False, **fields):
    time = np.arange(10 * seconds) / 10
    hand = Hand(time, np.full((len(time), 3), float(x)), grip=np.ones(len(time)) if grip else None)
    return Motion({side: hand}, seconds, **fields)


def stretches(hand):
    return [(hand.position[run.start, 0], *hand.time[run][[0, -1]].round(3)) for run in hand.runs()]


def test_consecutive_parts_have_a_break_at_the_seam():
    second = still(2, left_out=[LeftOut("jump", "left", 1, 2, 1)], started_at=1000.0)
    joined = join_motions([(second, 10), (still(1), 0)])
    assert stretches(joined.hands["left"]) == [(1, 0, 9.9), (2, 10, 19.9)]
    assert (joined.duration, joined.started_at) == (20, 990)
    assert joined.left_out == [LeftOut("jump", "left", 11, 12, 1)]


def test_parts_may_hold_different_hands():
    joined = join_motions([(still(1), 0), (still(2, side="right"), 0.5)])
    assert stretches(joined.hands["left"]) == [(1, 0, 9.9)]
    assert stretches(joined.hands["right"]) == [(2, 0.5, 10.4)]


def test_the_later_part_wins_an_overlap():
    joined = join_motions([(still(1), 0), (still(2, seconds=2), 4)])
    assert stretches(joined.hands["left"]) == [(1, 0, 3.9), (2, 4, 5.9), (1, 6, 9.9)]


def test_a_channel_needs_every_part():
    assert join_motions([(still(1, grip=True), 0), (still(2), 10)]).hands["left"].grip is None
    assert np.nansum(join_motions([(still(1, grip=True), 0), (still(2, grip=True), 10)]).hands["left"].grip) == 200


def test_motion_before_the_case_is_left_out():
    assert stretches(join_motions([(still(1), -4)]).hands["left"]) == [(1, 0, 5.9)]
    with pytest.raises(BadInputError, match="offsets"):
        join_motions([(still(1), -40)])


@given(st.lists(st.floats(-1, 8), min_size=1, max_size=5))
def test_time_increases_and_no_step_crosses_parts(offsets):
    hand = join_motions([(still(index, seconds=3), offset) for index, offset in enumerate(offsets)]).hands["left"]
    assert (np.diff(hand.time) > 0).all()
    assert np.nansum(np.abs(np.diff(hand.position, axis=0))) == 0
