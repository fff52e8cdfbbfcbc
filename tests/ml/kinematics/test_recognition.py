from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from ml.errors import BadInputError
from ml.kinematics.jigsaws import find_trials
from ml.kinematics.layout import MATRIX, Layout
from ml.kinematics.motion import Hand, Motion
from ml.kinematics.reading import read_motion
from ml.kinematics.recognition import Example, UnsuitableRecordingError, evaluate, recognize, train
from ml.segmentation import recipes
from ml.segmentation.labels import read_labels
from ml.segmentation.scoring import Comparison, score
from ml.simulation.suturing import simulate_trial


def simulated(seed):
    trial = simulate_trial(seed, skill=0.2 + 0.15 * (seed % 5), throws=2)
    return Example(f"trial {seed}", f"Simulated trainee {seed}", trial.motion, trial.gestures)


EXAMPLES = [simulated(seed) for seed in range(5)]
NEW = simulated(12)


@pytest.fixture(scope="module", autouse=True)
def short_recipes():
    """Fixed and short, where a time budget would make the results depend on the machine's load."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("OFFLINE", "ONLINE"):
            short = replace(getattr(recipes, name), networks=1, units=32, updates=200, batch=8, crop=64)
            patch.setattr(recipes, name, short)
        yield


@pytest.fixture(scope="module")
def model():
    return train(EXAMPLES)


@pytest.fixture(scope="module")
def online_model():
    return train(EXAMPLES, online=True)


def each_hand(motion, change):
    hands = {side: change(hand) for side, hand in motion.hands.items()}
    return Motion(hands, max(hand.time[-1] for hand in hands.values()) + 1 / 30)


def take(motion, rows, time=None):
    def change(hand):
        own_time = hand.time[rows] if time is None else time
        return Hand(own_time, hand.position[rows], hand.orientation[rows], hand.grip[rows])

    return each_hand(motion, change)


def scaled(motion, factor):
    return each_hand(motion, lambda hand: replace(hand, position=hand.position * factor))


def noise_like(hand):
    random = np.random.default_rng(0)
    return Hand(
        hand.time,
        random.normal(hand.position.mean(axis=0), 0.001, hand.position.shape),
        Rotation.random(len(hand.time), rng=random).as_quat(),
        random.random(len(hand.time)),
    )


def accuracy(model, motion=NEW.motion):
    return score([Comparison("new", NEW.segments, recognize(model, motion))]).accuracy


TIME = NEW.motion.hands["left"].time
ROWS = np.arange(len(TIME))


def test_a_new_performer_gets_ordered_segments_with_confidences(model, online_model):
    segments = recognize(model, NEW.motion)
    assert all(0 <= one.start < one.end <= NEW.motion.duration and 0 < one.confidence <= 1 for one in segments)
    assert all(earlier.end <= later.start for earlier, later in pairwise(segments))
    assert accuracy(model) > 85
    assert accuracy(online_model) > 75


@settings(max_examples=15)
@given(kept=st.integers(2, len(TIME)))
def test_online_cutting_off_the_future_changes_nothing(online_model, kept):
    past = take(NEW.motion, ROWS[:kept])
    whole = [one for one in recognize(online_model, NEW.motion) if one.start < past.duration - 1e-5]
    cut = recognize(online_model, past)
    assert [(one.start, one.label) for one in cut] == [(one.start, one.label) for one in whole]
    assert [one.end for one in cut] == pytest.approx([min(one.end, past.duration) for one in whole])
    assert [one.confidence for one in cut[:-1]] == pytest.approx([one.confidence for one in whole[:-1]], abs=2e-3)


@pytest.mark.parametrize("rows", [ROWS[::3], ROWS[np.random.default_rng(0).random(len(ROWS)) < 0.6]])
def test_a_slower_or_uneven_recorder_is_labelled_as_well(model, rows):
    assert accuracy(model, take(NEW.motion, rows)) > accuracy(model) - 5


def test_no_segment_covers_a_long_break(model, online_model):
    def pause(hand):
        position = hand.position.copy()
        position[300] = np.nan
        return replace(hand, time=hand.time + 3600 * (ROWS > 300), position=position)

    for one in (model, online_model):
        segments = recognize(one, each_hand(NEW.motion, pause))
        assert all(one.end <= TIME[300] + 1e-6 or one.start >= TIME[301] + 3600 for one in segments)
        assert segments[0].start < TIME[300] < 3600 < segments[-1].end


def test_a_long_standstill_in_mid_task_gets_no_label(model, online_model):
    rows = np.insert(ROWS, 450, [450] * 1800)
    waiting = take(NEW.motion, rows, np.arange(len(rows)) / 30)  # still from 15 to 75 s
    assert not [one for one in recognize(model, waiting) if one.end > 16 and one.start < 74.5]
    assert not [one for one in recognize(online_model, waiting) if one.end > 20 and one.start < 74.5]


def test_an_hour_is_labelled_as_well_at_its_end_as_a_single_trial(model):
    repeats = int(3600 / NEW.motion.duration)
    rows = np.tile(ROWS, repeats)
    segments = recognize(model, take(NEW.motion, rows, np.arange(len(rows)) / 30))
    shift = (repeats - 1) * len(ROWS) / 30
    last = [replace(one, start=one.start + shift, end=one.end + shift) for one in NEW.segments]
    assert score([Comparison("new", last, segments)]).accuracy > accuracy(model) - 5


def test_one_instrument_with_positions_only_is_enough():
    def bare(motion):
        return Motion({"single": Hand(motion.hands["right"].time, motion.hands["right"].position)}, motion.duration)

    model = train([replace(example, motion=bare(example.motion)) for example in EXAMPLES])
    assert model.card.inputs == ["single position"]
    assert accuracy(model, bare(NEW.motion)) > 60
    with pytest.raises(UnsuitableRecordingError, match="needs single position"):
        recognize(model, NEW.motion)


def test_a_model_takes_the_inputs_that_all_its_cases_have():
    plain = replace(EXAMPLES[0], motion=each_hand(EXAMPLES[0].motion, lambda hand: replace(hand, orientation=None)))
    model = train([plain, EXAMPLES[1]], minutes=0.01)
    assert model.card.inputs == ["left position", "left grip", "right position", "right grip"]
    assert recognize(model, NEW.motion)


def test_a_missing_input_is_named(model):
    with pytest.raises(UnsuitableRecordingError, match="needs left grip, right grip"):
        recognize(model, each_hand(NEW.motion, lambda hand: replace(hand, grip=None)))


@pytest.mark.parametrize(
    ("motion", "message"),
    [
        (scaled(NEW.motion, 1000), "far faster"),
        (scaled(NEW.motion, 10), "far faster"),
        (scaled(NEW.motion, 0.1), "far more slowly"),
        (scaled(NEW.motion, 0.001), "hardly move"),
        (take(NEW.motion, ROWS * 0, TIME), "hardly move"),
        (each_hand(NEW.motion, noise_like), "noise"),
        (replace(NEW.motion, hands=dict(zip(("right", "left"), NEW.motion.hands.values(), strict=True))), "which hand"),
    ],
)
def test_a_recording_far_from_the_training_data_is_refused(model, online_model, motion, message):
    for one in (model, online_model):
        with pytest.raises(UnsuitableRecordingError, match=message):
            recognize(one, motion)


@pytest.mark.parametrize("skill", [0, 0.5, 1])
def test_performers_of_any_skill_are_accepted(model, skill):
    assert recognize(model, simulate_trial(100, skill).motion)


def test_evaluation_scores_each_performer():
    scores = evaluate(EXAMPLES[:2])
    assert list(scores.accuracy_by_performer) == ["Simulated trainee 0", "Simulated trainee 1"]
    assert scores.accuracy > 60


def test_training_needs_cases_a_shared_instrument_and_some_time():
    lone = replace(NEW, motion=Motion({"single": NEW.motion.hands["left"]}, NEW.motion.duration))
    with pytest.raises(BadInputError, match="no labelled recordings"):
        train([])
    with pytest.raises(BadInputError, match="trial 12 has no instrument in common"):
        train([*EXAMPLES, lone])
    with pytest.raises(BadInputError, match="more than zero"):
        train(EXAMPLES, minutes=0)


def jigsaws(datasets, task, performers):
    return [
        Example(trial.name, trial.performer, read_motion(trial.kinematics), read_labels(trial.transcription))
        for trial in find_trials(datasets / "jigsaws" / task).trials
        if trial.kinematics and trial.transcription and trial.performer in performers
    ]


@pytest.fixture(scope="module")
def knot_model(datasets):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recipes, "OFFLINE", replace(recipes.OFFLINE, networks=4, updates=300))
        return train(jigsaws(datasets, "Knot_Tying", "BDEFGHI"))


def test_a_jigsaws_model_labels_a_new_surgeon(datasets, knot_model):
    new = jigsaws(datasets, "Knot_Tying", "C")
    assert score([Comparison("C", one.segments, recognize(knot_model, one.motion)) for one in new]).accuracy > 80


def test_a_jigsaws_model_refuses_another_task(datasets, knot_model):
    with pytest.raises(UnsuitableRecordingError, match="another task"):
        recognize(knot_model, jigsaws(datasets, "Suturing", "C")[2].motion)


def test_a_jigsaws_model_refuses_another_robot_and_simulated_data(datasets, knot_model):
    layout = Layout(["time", *MATRIX, *["skip"] * 3, "x", "y", "z", *["skip"] * 3, "grip"], "um")
    arms = {side: read_motion(datasets / "desk" / f"S1_T2_{side}_kinematics.txt", layout) for side in NEW.motion.hands}
    taurus = Motion({side: arm.hands["single"] for side, arm in arms.items()}, arms["left"].duration)
    for motion in (taurus, NEW.motion):
        with pytest.raises(UnsuitableRecordingError, match="far from the model's training data"):
            recognize(knot_model, motion)
