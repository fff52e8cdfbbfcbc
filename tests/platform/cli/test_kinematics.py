"""`analyze`, `train` and `evaluate`, on simulated trials."""

import json
import subprocess
import sys

import numpy as np
import pytest

from ml.simulation.files import write_kinematics, write_labels
from ml.simulation.suturing import MANEUVERS, simulate_trial


@pytest.fixture
def circle(tmp_path):
    """Two turns of 50 mm radius in 20 s, and then a second of zeros."""
    time = np.arange(2000) / 100
    position = 50 * np.column_stack([np.cos(time * np.pi / 5), np.sin(time * np.pi / 5), 0 * time])
    table = np.column_stack([np.arange(2100) / 100, np.vstack([position, np.zeros((100, 3))])])
    np.savetxt(tmp_path / "circle.csv", table, delimiter=",", header="time,left_x_mm,left_y_mm,left_z_mm")
    np.savetxt(tmp_path / "bare.txt", table)
    return tmp_path / "circle.csv"


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    rows = ["recording,labels,performer"]
    for seed in range(4):
        trial = simulate_trial(seed, 0.8, throws=2)
        write_kinematics(trial, folder / f"{seed}.csv")
        write_labels(trial.maneuvers, folder / f"{seed}-labels.csv")
        rows.append(f"{seed}.csv,{seed}-labels.csv,Simulated trainee {seed % 2 + 1}")
    (folder / "manifest.csv").write_text("\n".join(rows))
    return folder / "manifest.csv"


def test_analyze_prints_an_object_for_each_file(run, circle):
    code, out, _ = run("analyze", "kinematics", circle, circle, "--json")
    first, second = map(json.loads, out.splitlines())
    assert (code, first) == (0, second)
    assert first["duration"] == pytest.approx(21)
    assert first["hands"]["left"]["path_length_m"] == pytest.approx(2 * 2 * np.pi * 0.05, rel=0.01)
    assert first["segments"] == []


def test_options_explain_a_bare_table_and_the_text_says_what_was_left_out(run, circle):
    options = ["--columns", "skip, X, Y, Z", "--units", "MM", "--rate", 100]
    code, out, _ = run("analyze", "kinematics", circle.with_name("bare.txt"), *options)
    text = " ".join(out.split())
    assert code == 0
    assert "single Path length 0.62" in text
    assert "sensor dropout 20.00 to 21.00 s 100 samples" in text


def test_a_bad_file_is_named_and_does_not_hold_up_the_others(run, circle):
    code, out, err = run("analyze", "kinematics", circle.with_name("bare.txt"), "absent.csv", circle, "--json")
    assert (code, json.loads(out)["file"]) == (2, str(circle))
    assert "bare.txt: There is no header" in err
    assert "absent.csv: There is no such file" in err


def test_analyze_without_a_model_loads_neither_torch_nor_django(circle):
    script = (
        "import atexit, sys; from maneuvra.cli import main;"
        "atexit.register(lambda: print(sorted({'torch', 'django'} & set(sys.modules)))); main()"
    )
    command = [sys.executable, "-c", script, "analyze", "kinematics", circle]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.endswith("\n[]\n")


def test_a_trained_model_labels_a_recording(run, manifest, tmp_path, circle):
    code, _, err = run("train", "kinematics", manifest, "--out", tmp_path / "new" / "model", "--minutes", 0.04)
    assert code == 0
    assert "Training: " in err
    model = ["--model", tmp_path / "new" / "model"]
    segments = json.loads(run("analyze", "kinematics", manifest.with_name("0.csv"), *model, "--json")[1])["segments"]
    assert set(segments[0]) == {"start", "end", "label", "confidence"}
    assert {segment["label"] for segment in segments} <= set(MANEUVERS)
    assert "Timeline:" in run("analyze", "kinematics", manifest.with_name("0.csv"), *model)[1]
    code, _, err = run("analyze", "kinematics", circle, *model)
    assert code == 2
    assert "circle.csv: The model needs" in err


def test_evaluate_scores_each_performer_in_percent(run, manifest):
    code, out, _ = run("evaluate", "kinematics", manifest, "--minutes", 0.06, "--json")
    scores = json.loads(out)
    assert (code, scores["cases"], scores["performers"]) == (0, 4, 2)
    assert 1 < scores["accuracy"] <= 100
    assert 1 < scores["edit_score"] <= 100
    assert "Simulated trainee 2" in run("evaluate", "kinematics", manifest, "--online", "--minutes", 0.01)[1]


def test_an_unusable_output_folder_is_found_before_training(run, manifest):
    code, _, err = run("train", "kinematics", manifest, "--out", manifest / "model")
    assert code == 2
    assert "cannot be saved" in err
    assert "Training" not in err
