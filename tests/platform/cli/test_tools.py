import json

import pytest

from ml.simulation.suturing import simulate_trial
from ml.simulation.tool_labels import write_tool_dataset


@pytest.fixture
def folder(tmp_path):
    write_tool_dataset([simulate_trial(seed, 1, throws=1) for seed in range(3)], tmp_path / "set", frames_each=4)
    return tmp_path / "set"


def test_a_detector_is_scored_only_on_videos_that_it_has_not_seen(run, folder, tmp_path):
    status, out, _ = run("train", "tools", folder, "--out", tmp_path / "model", "--minutes", 0.003, "--hold-out")
    card = json.loads((tmp_path / "model/card.json").read_text())
    assert status == 0
    assert f"on the held-out videos: {card['held_out_videos'][0]}." in out
    status, out, _ = run("evaluate", "tools", folder, "--model", tmp_path / "model", "--json")
    scores = json.loads(out)
    assert (status, scores["map50"], scores["held_out"]) == (0, card["map50"], True)
    assert (scores["videos"], scores["left_out_videos"]) == (card["held_out_videos"], card["training_videos"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--start-from", "yolo11n.pt"], "There is no file yolo11n.pt."),
        (["--architecture", "resnet"], "There is no architecture resnet."),
        (["--minutes", "0"], "must be above 0"),
    ],
)
def test_a_wrong_option_is_named(run, folder, tmp_path, words, message):
    status, _, errors = run("train", "tools", folder, "--out", tmp_path / "model", *words)
    assert status == 2
    assert message in errors
