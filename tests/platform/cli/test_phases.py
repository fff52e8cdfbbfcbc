import json

import pytest

from ml.simulation.files import write_labels
from ml.simulation.rendering import render_video
from ml.simulation.suturing import MANEUVERS, simulate_trial


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    for seed in range(2):
        trial = simulate_trial(seed, 0.9, throws=1)
        render_video(trial, folder / f"{seed}.mp4")
        write_labels(trial.maneuvers, folder / f"{seed}.csv")
    (folder / "manifest.csv").write_text("Recording;Labels;Performer;Kinematics\n0.mp4;0.csv;A;\n1.mp4;1.csv;B;\n")
    return folder / "manifest.csv"


def test_train_then_analyze(run, manifest, tmp_path):
    code, _, err = run("train", "video", manifest, "--out", tmp_path, "--minutes", "0.02")
    assert code == 0, err
    code, out, err = run("analyze", "video", manifest.with_name("0.mp4"), "--model", tmp_path, "--json")
    assert code == 0, err
    found = {segment["label"] for segment in json.loads(out)["segments"]}
    assert len(found) > 1
    assert found <= set(MANEUVERS)


def test_evaluate_scores_those_held_out(run, manifest):
    code, out, err = run("evaluate", "video", manifest, "--hold-out", "b", "--minutes", "0.02", "--json")
    assert code == 0, err
    scores = json.loads(out)
    assert scores["accuracy_by_performer"] == {"B": scores["accuracy"]}
    assert scores["accuracy"] > 100 / len(MANEUVERS)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--online"], "is for kinematics"),
        (["--recipe", "best"], "no recipe 'best'"),
        (["--share", "10"], "share of key frames"),
        (["--minutes", "0"], "more than zero"),
        (["--start-from", "nowhere.pyth"], "no file nowhere.pyth"),
    ],
)
def test_a_bad_option_is_refused_before_any_video_is_read(run, manifest, tmp_path, words, cause):
    code, _, err = run("train", "video", manifest, "--out", tmp_path, *words)
    assert code == 2
    assert cause in err
    assert "Reading" not in err


def test_labels_of_another_video_are_refused(run, manifest, tmp_path):
    (tmp_path / "long.csv").write_text("start,end,label\n0,5000,dissection\n")
    (tmp_path / "list.csv").write_text(f"recording,labels,performer\n{manifest.with_name('0.mp4')},long.csv,A\n")
    code, _, err = run("train", "video", tmp_path / "list.csv", "--out", tmp_path / "model")
    assert code == 2
    assert "long.csv: The labels run from" in err
