from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.kinematics.alignment import Take, align
from ml.kinematics.motion import Hand, Motion
from ml.kinematics.warping import Warp, find_losses
from ml.segmentation.segments import Segment
from ml.simulation.suturing import simulate_trial

# The person starts at the reference's pace, stands still for 3 s, and ends at half of its pace.
OWN, REFERENCE = np.array([20, 22, 25, 29]), np.array([5, 7, 7, 9])


def loops(time):
    """Two instruments that never come back to the same place."""
    turn = 2 * time
    right = 0.02 * np.column_stack([np.cos(turn) + time, np.sin(turn), np.sin(0.7 * turn)])
    return {"left": 0.01 * np.column_stack([np.sin(time), time, np.cos(1.3 * time)]), "right": right}


def take(start, end, progress=lambda time: time, *, rate=30, place=lambda position: position, hand="right", sides=None):
    time = np.arange(start - 1, end + 1, 1 / rate)
    hands = {(sides or {}).get(side, side): Hand(time, place(path)) for side, path in loops(progress(time)).items()}
    return Take(start, end, hand, Motion(hands, end + 1))


def slowed(**options):
    return take(20, 29, lambda time: np.interp(time, OWN, REFERENCE), **options)


def error(warp, scale=1):
    return np.abs(np.interp(warp.own, scale * OWN, scale * REFERENCE) - warp.reference).max()


def test_a_known_warp_is_found_across_origins_sizes_rates_and_noise():
    noise = np.random.default_rng(0)
    own = slowed(rate=250, place=lambda path: 1.3 * path + [1, -2, 0.5] + noise.normal(0, 3e-4, path.shape))
    found = align(own, take(5, 9))
    assert found.clues == ["motion"]
    assert error(found.warp) < 0.15
    stop = find_losses(found.warp)[0]
    assert stop.start == pytest.approx(22, abs=0.3)
    assert stop.end == pytest.approx(25, abs=0.3)
    assert stop.reference_seconds < 0.3


@pytest.mark.parametrize("axis", range(3))
def test_a_left_hander_lies_on_a_right_handed_reference_whichever_axis_runs_across(axis):
    mirror = 1 - 2 * np.eye(3)[axis]
    own = slowed(place=lambda path: path * mirror + 0.3, hand="left", sides={"left": "right", "right": "left"})
    found = align(own, take(5, 9))
    assert found.overlay.mirrored
    assert error(found.warp) < 0.15
    for side, mine in found.overlay.own.hands.items():
        theirs = found.overlay.reference.hands[side]
        for name in "xyz":
            matched = np.interp(np.interp(mine.time, OWN, REFERENCE), theirs.time, getattr(theirs, name))
            assert matched == pytest.approx(getattr(mine, name), abs=0.001)


def test_an_unknown_dominant_hand_is_not_guessed():
    assert not align(slowed(hand=""), take(5, 9, hand="left")).overlay.mirrored


def test_a_phase_of_hours_is_aligned_and_sent_at_a_bounded_size():
    own = take(20_000, 29_000, lambda time: np.interp(time / 1000, OWN, REFERENCE), rate=10)
    found = align(own, take(5000, 9000, lambda time: time / 1000, rate=10))
    assert error(found.warp, scale=1000) < 0.15 * 1000
    assert len(found.warp.own) < 1000
    assert len(found.overlay.own.hands["left"].time) < 2000


def test_a_dropout_stays_a_break_and_a_hand_that_is_mostly_missing_is_left_out():
    own = slowed()
    own.motion.hands["right"].position[200:215] = np.nan
    own.motion.hands["left"].position[60:] = np.nan
    found = align(own, take(5, 9))
    assert list(found.overlay.own.hands) == ["right"]
    assert None in found.overlay.own.hands["right"].x
    assert error(found.warp) < 0.3


def test_with_video_alone_the_finer_segments_meet_and_without_them_time_is_stretched_evenly():
    own = Take(20, 29, finer=[Segment(20, 22, "a"), Segment(22, 28, "b"), Segment(28, 29, "c")])
    reference = replace(take(5, 9), finer=[Segment(5, 7, "a"), Segment(7, 8, "b"), Segment(8, 9, "c")])
    found = align(own, reference)
    assert (found.clues, found.overlay) == (["segments"], None)
    assert np.interp([22, 25, 28], found.warp.own, found.warp.reference) == pytest.approx([7, 7.5, 8], abs=0.15)
    (loss,) = find_losses(found.warp)
    assert (loss.start, loss.end, loss.reference_seconds) == pytest.approx((22, 28, 1), abs=0.15)

    even = align(Take(20, 29), reference)
    assert (even.clues, even.warp) == ([], Warp([20, 29], [5, 9]))
    assert find_losses(even.warp) == []


@settings(max_examples=10)
@given(seed=st.integers(0, 999), skill=st.floats(0, 1), share=st.floats(0.001, 1))
def test_any_two_maneuvers_start_and_end_together_and_never_run_back(seed, skill, share):
    trial, expert = simulate_trial(seed, skill, throws=1), simulate_trial(1, 0.95, throws=1, left_handed=True)
    mine, theirs = trial.maneuvers[seed % len(trial.maneuvers)], expert.maneuvers[1]
    own = Take(mine.start, mine.start + share * (mine.end - mine.start), "right", trial.motion, trial.gestures)
    warp = align(own, Take(theirs.start, theirs.end, "left", expert.motion, expert.gestures)).warp
    assert (warp.own[0], warp.own[-1]) == (own.start, own.end)
    assert (warp.reference[0], warp.reference[-1]) == (theirs.start, theirs.end)
    assert (np.diff(warp.reference) >= 0).all()
    assert all(own.start <= loss.start < loss.end <= own.end for loss in find_losses(warp))
