from itertools import pairwise

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.kinematics.metrics import measure_performance
from ml.kinematics.reading import read_motion
from ml.segmentation.labels import read_labels
from ml.simulation.camera import project
from ml.simulation.files import write_kinematics, write_labels
from ml.simulation.rendering import render_video
from ml.simulation.suturing import GESTURES, MANEUVERS, simulate_trial


def test_a_seed_gives_the_same_trial_and_another_seed_another():
    first, again, other = (simulate_trial(seed, 0.5) for seed in (1, 1, 2))
    assert np.array_equal(first.motion.hands["left"].position, again.motion.hands["left"].position)
    assert first.gestures == again.gestures != other.gestures


@given(st.integers(0, 10_000), st.floats(0, 1), st.integers(1, 5))
def test_labels_cover_the_work_and_leave_idle_time_at_both_ends(seed, skill, throws):
    trial = simulate_trial(seed, skill, throws=throws)
    for track, names in ((trial.gestures, GESTURES), (trial.maneuvers, MANEUVERS)):
        assert {segment.label for segment in track} <= names.keys()
        assert all(before.start < before.end == after.start for before, after in pairwise(track))
        assert track[0].start > 1.5
        assert track[-1].end < trial.motion.duration - 1.5
    assert sum(segment.label == "Suture throw" for segment in trial.maneuvers) == throws


def test_a_left_handed_trial_is_the_mirror_image():
    right, left = (simulate_trial(3, 0.5, left_handed=flag).motion.hands for flag in (False, True))
    assert np.array_equal(left["left"].position, right["right"].position * (-1, 1, 1))
    assert left["left"].orientation == pytest.approx(right["right"].orientation * (1, 1, -1, -1))


def test_low_skill_shows_in_the_metrics():
    def faults(skill):
        rows = []
        for seed in range(6):
            trial = simulate_trial(seed, skill)
            whole = measure_performance(trial.motion, maneuvers=trial.maneuvers, gestures=trial.gestures).whole
            hand = whole.hands["right"]
            rows.append(
                [
                    whole.duration_s,
                    hand.path_length_m,
                    -hand.sparc,
                    whole.pause_share,
                    1 - whole.both_hands_share,
                ]
            )
            rows[-1].append(whole.repeated_attempts)
        return np.mean(rows, axis=0)

    assert all(faults(0.2) > 1.1 * faults(1))


@pytest.mark.parametrize(("skill", "throws"), [(-0.1, 3), (50, 3), (0.5, 0)])
def test_impossible_options_are_refused(skill, throws):
    with pytest.raises(BadInputError):
        simulate_trial(0, skill, throws=throws)


@pytest.mark.parametrize("skill", [0, 1])
def test_its_files_read_back_with_nothing_left_out(tmp_path, skill):
    trial = simulate_trial(4, skill)
    write_kinematics(trial, tmp_path / "kinematics")
    write_labels(trial.gestures, tmp_path / "labels")
    motion = read_motion(tmp_path / "kinematics")
    assert motion.left_out == []
    assert motion.hands["right"].position == pytest.approx(trial.motion.hands["right"].position, abs=1e-6)
    labels = read_labels(tmp_path / "labels")
    assert [one.label for one in labels] == [one.label for one in trial.gestures]
    assert [one.end for one in labels] == pytest.approx([one.end for one in trial.gestures], abs=1e-5)


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_video_shows_the_instruments_where_the_motion_has_them(tmp_path, left_handed):
    trial = simulate_trial(5, 0.5, throws=1, left_handed=left_handed)
    render_video(trial, tmp_path / "video")
    with av.open(tmp_path / "video") as video:
        stream = video.streams.video[0]
        assert (stream.codec_context.name, stream.format.name) == ("h264", "yuv420p")
        assert video.duration / av.time_base == pytest.approx(trial.motion.duration, abs=0.1)
        frames = [(frame.time, frame.to_ndarray(format="rgb24")) for frame in video.decode(stream) if frame.key_frame]
    assert len(frames) >= trial.motion.duration / 2
    for time, image in frames:
        for hand in trial.motion.hands.values():
            x, y = np.rint(project(hand.position[round(30 * time)])).astype(int)
            near_tip = image[max(y - 16, 0) : y + 16, max(x - 16, 0) : x + 16].astype(int)
            # The jaws are steel, and neither the pad nor the drape is grey.
            assert (np.ptp(near_tip, axis=2) < 25).sum() > 20
