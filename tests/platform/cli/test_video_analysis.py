"""`analyze video`, on simulated tissue."""

import json
import subprocess
import sys

import numpy as np
import pytest

from ml.phases.recognition import save_model, untrained_model
from tests.videos import drifting, tissue, write_video


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Slow for 8 s, nine times as fast for 4 s, and then black for 2 s."""
    pictures = drifting(40, 0.4) + [tissue(16 + 3.6 * step) for step in range(20)] + [0 * tissue()] * 10
    return write_video(tmp_path_factory.mktemp("video") / "a.mp4", pictures, rate=5)


def analyze(run, *words):
    status, out, _ = run("analyze", "video", *words, "--json")
    assert status == 0
    return json.loads(out)


def test_without_a_model_it_finds_key_frames_and_signal_loss_and_imports_no_torch(video):
    command = [sys.executable, "-X", "importtime", "-m", "maneuvra", "analyze", "video", video, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    result = json.loads(done.stdout)
    assert (result["duration"], result["segments"], result["tools"], result["partial"]) == (14, [], None, False)
    assert result["signal_loss"] == [{"start": 12, "end": 14}]
    assert result["key_frame_basis"] == "image motion"
    assert len(result["key_frames"]) == 6
    assert sum(8 <= time < 12 for time in result["key_frames"]) >= 4
    assert " torch" not in done.stderr


def test_the_text_says_what_key_frames_rest_on(run, video):
    status, out, _ = run("analyze", "video", video)
    assert status == 0
    assert "Key frames: 6, by image motion" in out
    assert "Signal loss:\n  12.0 to 14.0 s" in out


def test_key_frame_options(run, video):
    assert np.diff(analyze(run, video, "--method", "uniform", "--share", "0.2")["key_frames"]) == pytest.approx(1)
    found = analyze(run, video, "--share", "0.3")
    assert analyze(run, video, "--threshold", found["key_frame_threshold"])["key_frames"] == found["key_frames"]


def test_kinematics_choose_the_key_frames(run, video, tmp_path):
    time = np.arange(0, 14, 0.02)
    table = np.column_stack([time, 10 + 20 * np.minimum(time, 4), 10 + 0 * time, 10 + 0 * time])
    np.savetxt(tmp_path / "a.csv", table, delimiter=",", header="time,right_x,right_y,right_z")
    result = analyze(run, video, "--kinematics", tmp_path / "a.csv", "--units", "mm", "--follow", "1")
    assert result["key_frame_basis"] == "kinematics"
    assert 3 < max(result["key_frames"]) <= 4.4


def test_parts_are_joined(run, video):
    result = analyze(run, video, video, "--join")
    assert (result["duration"], [part["offset"] for part in result["parts"]]) == (28, [0, 14])
    assert result["signal_loss"] == [{"start": 12, "end": 14}, {"start": 26, "end": 28}]


def test_a_bad_file_is_named_after_the_others_and_a_cut_off_one_is_kept(run, tmp_path):
    (tmp_path / "empty.mp4").touch()
    cut = write_video(tmp_path / "cut.mkv", drifting(75))
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size // 2])
    status, out, err = run("analyze", "video", tmp_path / "empty.mp4", cut, "--json")
    assert status == 2
    assert json.loads(out)["partial"]
    assert "cut.mkv is cut off or damaged" in err
    assert err.endswith("empty.mp4: The file is empty.\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--share", "10"], "at most 1"),
        (["--share", "0.1", "--threshold", "2"], "either"),
        (["other.mp4", "--kinematics", "a.csv"], "belongs to one video"),
        (["--tools", "nowhere"], "not a detector's folder"),
    ],
)
def test_bad_options_are_refused_before_any_video_is_read(run, words, message):
    status, _, err = run("analyze", "video", "missing.mp4", *words)
    assert status == 2
    assert message in err
    assert "missing.mp4" not in err


def test_a_model_gets_the_scan_of_its_recipe_and_labels_no_signal_loss(run, tmp_path):
    model = untrained_model("paper", ["dissection", "closure"])
    for stream in model.streams.values():
        stream.head.bias.data[1] = 100
    save_model(model, tmp_path / "model")
    video = write_video(tmp_path / "a.mp4", drifting(12, 2) + [0 * tissue()] * 12, rate=6)
    (segment,) = analyze(run, video, "--model", tmp_path / "model")["segments"]
    assert (segment["label"], segment["start"], segment["end"]) == ("closure", 0, pytest.approx(2, abs=0.1))
