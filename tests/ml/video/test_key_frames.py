import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.kinematics.motion import Hand, Motion
from ml.tools.detections import Detections
from ml.video.key_frames import choose_key_frames, select
from ml.video.movement import tool_movement
from ml.video.summarizing import summarize
from tests.tool_scans import make_part, moving


def authors_loop(amounts, threshold):
    total, chosen = 0, []
    for index, amount in enumerate(amounts):
        total += amount
        if 1 / (total + 1e-6) <= threshold:
            chosen.append(index)
            total = 0
    return chosen


def rows(key_frames):
    return np.rint(key_frames.times * 5).astype(int).tolist()


def steady_hand(speed, seconds=20, broken=slice(0)):
    time = np.arange(30 * seconds) / 30
    position = np.outer(time, [0.6 * speed, 0, 0.8 * speed])
    position[broken] = np.nan
    return Hand(time, position)


@given(st.lists(st.integers(0, 40), max_size=60), st.floats(0.01, 1e7))
def test_the_choice_is_that_of_the_authors_loop(eighths, threshold):
    amounts = np.array(eighths) / 8
    assert select(np.cumsum(amounts), threshold).tolist() == authors_loop(amounts, threshold)


def test_motion_adds_up_between_consecutive_samples_and_not_from_the_last_key_frame():
    to_and_fro = make_part(13, moving("Hook", 0.5 + 0.03 * (np.arange(13) % 2)))
    chosen = choose_key_frames([to_and_fro], threshold=1 / 0.1)
    assert (rows(chosen), chosen.basis) == ([4, 8, 12], "tools")


def test_adaptive_2_ignores_steady_movement_and_finds_turns():
    part = make_part(21, moving("Hook", 0.8 - 0.03 * abs(np.arange(21) % 10 - 5)))
    assert rows(choose_key_frames([part], method="adaptive2", threshold=1 / 0.05)) == [6, 11, 16]


@pytest.mark.parametrize(("tools", "step"), [(1, 0.002), (2, 0.002 + 0.003), (None, 0.002 + 0.003 + 0.005)])
def test_one_tool_is_the_right_hands_and_two_are_both_hands(tools, step):
    along = np.arange(30)
    boxes = moving("Hook", 0.7, 0.2 + 0.002 * along) + moving("Grasper", 0.2, 0.2 + 0.003 * along)
    part = make_part(30, boxes + moving("SpecimenBag", 0.45, 0.6 + 0.005 * along))
    assert tool_movement(part, 1, tools)[1:] == pytest.approx(step, rel=1e-3)


def test_a_tool_that_reappears_elsewhere_has_not_moved():
    part = make_part(22, moving("Hook", [0.5] * 10) + moving("Hook", [0.6] * 10, first=12))
    assert not tool_movement(part, 1, None).any()


@pytest.mark.parametrize(("tools", "every"), [(1, 6), (2, 2)])
def test_kinematics_stand_in_for_a_detector_that_finds_nothing(tools, every):
    motion = Motion({"left": steady_hand(0.1), "right": steady_hand(0.05)}, 20)
    chosen = choose_key_frames([make_part(50, [], offset=2, motion=1)], motion, tools=tools, threshold=1 / 0.055)
    assert (rows(chosen), chosen.basis) == (list(range(10 + every, 60, every)), "kinematics")


def test_kinematics_do_not_count_across_a_dropout():
    hand = steady_hand(0.05, broken=slice(152, 154))
    hand.position[154:] += 1
    assert not rows(choose_key_frames([make_part(50)], Motion({"single": hand}, 20), threshold=1 / 0.6))


@pytest.mark.parametrize("boxes", [None, [], moving("Hook", [0.5, 0.52, 0.54, 0.56])])
def test_image_motion_stands_in_where_hardly_a_tool_is_found(boxes):
    chosen = choose_key_frames([make_part(200, boxes, motion=np.repeat([0, 0.1], 100))])
    assert (rows(chosen), chosen.basis) == (list(range(104, 200, 5)), "image motion")


def test_a_still_video_gets_evenly_spread_frames_and_says_so():
    chosen = choose_key_frames([make_part(40)])
    assert (rows(chosen), chosen.basis) == ([5, 15, 25, 35], "uniform")


def test_the_mse_baseline_follows_the_change_of_pixels():
    part = make_part(40, motion=1, change=np.isin(np.arange(40), [3, 4, 20, 33]) * 50)
    assert rows(choose_key_frames([part], method="mse")) == [3, 4, 20, 33]


@pytest.mark.parametrize("method", ["adaptive1", "adaptive2", "uniform", "mse"])
@given(seed=st.integers(0, 99), share=st.sampled_from([0.01, 0.1, 0.5, 1]))
def test_the_share_is_met_outside_signal_loss(method, seed, share):
    motion, change = np.random.default_rng(seed).exponential(size=(2, 300))
    parts = [make_part(300, offset=offset, lost=range(100, 200), motion=motion, change=change) for offset in (60, 0)]
    chosen = rows(choose_key_frames(parts, method=method, share=share))
    assert abs(len(chosen) - 400 * share) <= 2
    assert chosen == sorted(set(chosen))
    assert not any(100 <= row % 300 < 200 for row in chosen)


def test_a_subset_is_thinned_by_the_motion_of_all_samples():
    part = make_part(100, offset=0.1, motion=np.isin(np.arange(100), [15, 72]) * 1.0)
    chosen = choose_key_frames([part], share=0.2, among=0.1 + 2.0 * np.arange(10))
    assert chosen.times == pytest.approx([4.1, 16.1])


def test_a_video_that_is_all_signal_loss_has_no_key_frames():
    summary = summarize([make_part(10, [], lost=range(10))])
    assert (summary.key_frames, summary.key_moments, summary.tools) == ([], [], [])


@pytest.mark.parametrize(
    "options",
    [{"share": 10}, {"share": 0}, {"share": np.nan}, {"threshold": 0}, {"tools": 3}, {"method": "random"}],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(BadInputError):
        choose_key_frames([make_part(10)], **options)


@pytest.mark.parametrize("video", ["v11", "v12", "v13", "v14", "v15"])
def test_published_detections_of_whole_operations(datasets, video):
    labels = (datasets / "tools/classes.txt").read_text().split()
    _, *table = csv.reader((datasets / f"tools/published_detections/{video}.csv").read_text().splitlines())
    time = np.array([int(row[0]) / 25 for row in table])
    numbers = np.array([row[2:] for row in table], np.float32)
    label = np.array([labels.index(row[1]) for row in table])
    found = Detections(labels, time, label, numbers[:, :4] / np.float32([854, 480] * 2), numbers[:, 4])
    samples = int(time.max()) + 1
    part = make_part(samples, rate=1, detections=found, aspect=854 / 480)
    for order, method in enumerate(["adaptive1", "adaptive2"], 1):
        for tools in (1, 2, None):
            chosen = choose_key_frames([part], method=method, tools=tools)
            assert chosen.basis == "tools"
            assert len(chosen.times) == pytest.approx(samples / 10, abs=1)
            assert chosen.times.tolist() == authors_loop(tool_movement(part, order, tools), chosen.threshold)
    # In a cholecystectomy, the hook works through the port of the surgeon's right hand.
    hook = {use.side: use.seconds_in_view for use in summarize([part]).tools if use.label == "Hook"}
    assert hook["right"] > 0.9 * sum(hook.values())
    assert sum(hook.values()) == pytest.approx(len(set(time[label == labels.index("Hook")])), rel=0.1)
