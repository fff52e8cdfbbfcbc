import numpy as np
import pytest

from ml.errors import BadInputError
from ml.kinematics.jigsaws import GESTURES, Skipped, derive_maneuvers, find_trials
from ml.kinematics.reading import preview_table, read_motion
from ml.segmentation.labels import read_labels
from ml.segmentation.segments import Segment


@pytest.fixture
def release(tmp_path):
    """The official layout, in which the third task's files drop the underscore."""
    files = {
        "meta_file_Needle_Passing.txt": "NeedlePassing_B001\t\tN\t13\t\t3\t2\t1\t2\t2\t3\r\n\r\n",
        "kinematics/AllGestures/Needle_Passing_B001.txt": "1",
        "kinematics/AllGestures/Needle_Passing_B002.txt": "\r\n",
        "kinematics/AllGestures/Needle_Passing_C001.txt": "1",
        "kinematics/AllGestures/._Needle_Passing_D001.txt": "1",
        "transcriptions/Needle_Passing_B001.txt": "1",
        "transcriptions_corrected/Needle_Passing_C001.txt": "1",
        "video/Needle_Passing_B001_capture2.avi": "1",
        "video/Needle_Passing_B001_capture1.avi": "1",
        "video/Needle_Passing_C001_capture1.avi": "",
        "video/Needle_Passing_C001_capture2.avi": "1",
    }
    for name, text in files.items():
        path = tmp_path / "JIGSAWS" / "Needle_Passing" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "JIGSAWS"


@pytest.mark.parametrize("folder", [".", "..", "Needle_Passing"])
def test_trials_are_found_with_what_they_have(release, folder):
    found = find_trials(release / folder)
    whole, unlabelled = found.trials
    assert (whole.name, whole.task, whole.performer) == ("Needle_Passing_B001", "Needle_Passing", "B")
    assert whole.video.name == "Needle_Passing_B001_capture1.avi"
    assert (whole.rating.level, whole.rating.total, whole.rating.items["Time and motion"]) == ("novice", 13, 1)
    assert unlabelled.video.name == "Needle_Passing_C001_capture2.avi"
    assert (unlabelled.transcription, unlabelled.rating) == (None, None)
    assert found.skipped == [
        Skipped(
            "Needle_Passing_B002",
            "an empty kinematics file, no video, no transcription, no rating; the trial is left out",
        ),
        Skipped("Needle_Passing_C001", "no transcription, no rating; the rest is kept"),
    ]


@pytest.mark.parametrize("folder", [".", "absent"])
def test_a_folder_without_trials_is_refused(tmp_path, folder):
    with pytest.raises(BadInputError, match="no JIGSAWS trials"):
        find_trials(tmp_path / folder)


def test_neighbouring_gestures_of_one_maneuver_merge_but_not_across_a_gap():
    labels = ["G1", "G5", "G2", "G3", "G6", "G4", "G8"]
    gestures = [Segment(index, index + 1, label) for index, label in enumerate(labels)]
    assert derive_maneuvers([*gestures, Segment(9, 10, "G4"), Segment(10, 11, "G14")]) == [
        Segment(0, 2, "between maneuvers"),
        Segment(2, 4, "suture throw"),
        Segment(4, 5, "pull suture"),
        Segment(5, 7, "needle transfer"),
        Segment(9, 10, "needle transfer"),
        Segment(10, 11, "knot tying"),
    ]


def test_the_format_needs_no_options_and_the_last_arm_is_the_left(tmp_path):
    arms = [np.r_[arm / 10, 0.1, 0.2, np.eye(3).ravel(), np.zeros(6), arm] for arm in range(4)]
    np.savetxt(tmp_path / "trial", np.tile(np.concatenate(arms), (60, 1)), fmt="%15.8f")
    for motion in (
        read_motion(tmp_path / "trial"),
        read_motion(tmp_path / "trial", preview_table(tmp_path / "trial").suggested),
    ):
        assert motion.duration == pytest.approx(2)
        assert {side: (hand.position[0, 0], hand.grip[0]) for side, hand in motion.hands.items()} == {
            "right": (0.2, 2),
            "left": (0.3, 3),
        }


def test_another_table_of_76_columns_is_not_taken_for_it(tmp_path):
    np.savetxt(tmp_path / "table", np.random.default_rng(0).random((20, 76)))
    with pytest.raises(BadInputError, match="no header"):
        read_motion(tmp_path / "table")


def test_every_real_trial_reads_whole_and_the_left_hand_pulls_in_g6(datasets):
    trials = find_trials(datasets / "jigsaws").trials
    labelled = [trial.task for trial in trials if trial.kinematics and trial.transcription]
    assert (labelled.count("Suturing"), labelled.count("Knot_Tying")) == (38, 36)
    travel = {"left": 0.0, "right": 0.0}
    for trial in (trial for trial in trials if trial.kinematics):
        motion = read_motion(trial.kinematics)
        assert motion.left_out == []
        assert motion.duration == pytest.approx(len(trial.kinematics.read_bytes().splitlines()) / 30)
        for gesture in read_labels(trial.transcription) if trial.transcription else []:
            assert gesture.label in GESTURES
            for side, hand in motion.hands.items() if gesture.label == "G6" else []:
                during = hand.position[(hand.time >= gesture.start) & (hand.time < gesture.end)]
                travel[side] += np.linalg.norm(np.diff(during, axis=0), axis=1).sum()
    assert travel["left"] > 2 * travel["right"]
