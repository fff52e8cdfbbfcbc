"""`analyze`, `train` and `generate` for tremor."""

import json

import numpy as np
import pytest

from ml.simulation.steadiness import write_hold


@pytest.fixture
def sines(tmp_path):
    """At 9 Hz, 20 micrometres on the right and 40 on the left, which doubles after 20 s."""
    time = np.arange(7500) / 250
    wave = np.sin(2 * np.pi * 9 * time)
    table = np.column_stack([time, 20 * wave, *[0 * time + 900] * 3, 40 * wave * (1 + (time >= 20)), 0 * time + 900])
    header = "time," + ",".join(f"{side}_{axis}_um" for side in ("right", "left") for axis in "xyz")
    np.savetxt(tmp_path / "sines.csv", table, delimiter=",", header=header, comments="")
    return tmp_path / "sines.csv"


@pytest.fixture
def holds(tmp_path):
    paths = [tmp_path / f"hold-{seed}.csv" for seed in range(3)]
    for seed, path in enumerate(paths):
        write_hold(path, seed=seed, amplitude=20e-6)
    return paths


def analyse(run, *words):
    status, out, err = run("analyze", "tremor", *words, "--json")
    assert status == 0, err
    return json.loads(out)


def test_each_hand_and_any_range_is_measured(run, sines):
    found = analyse(run, sines)
    assert (found["hand"], found["peak_hz"], found["scored_on"]) == ("right", 9, "second half")
    assert [found["rms_um"], found["band_rms_um"]] == pytest.approx([20 / np.sqrt(2)] * 2, rel=0.005)
    assert found["models"]["arma"]["improvement_pct"] > 99
    late = analyse(run, sines, "--start", 21)["hands"]["left"]
    assert (late["seconds"], late["rms_um"]) == (9, pytest.approx(80 / np.sqrt(2), rel=0.005))
    assert late["models"] == {}
    assert "needs 10 s" in late["why_not_modelled"]
    assert analyse(run, sines, "--moving")["rms_um"] is None
    assert "The band peaks at 9.0 Hz." in run("analyze", "tremor", sines, "--sweep")[1]


def test_a_slow_file_gets_no_number_and_does_not_hold_up_the_rest(run, holds, tmp_path):
    write_hold(tmp_path / "slow.csv", seed=0, amplitude=20e-6, rate=30)
    status, out, err = run("analyze", "tremor", tmp_path / "slow.csv", holds[0], "--json")
    assert (status, json.loads(out)["file"]) == (2, str(holds[0]))
    assert "slow.csv: The stream is too slow to measure tremor" in err


def test_a_second_recording_must_be_another_one(run, holds):
    assert analyse(run, holds[0], "--score-on", holds[1])["scored_on"] == "second recording"
    assert "cannot be scored on the recording" in run("analyze", "tremor", holds[0], "--score-on", holds[0])[2]


def test_a_saved_model_predicts_a_stranger_and_generates_tremor_of_the_same_kind(run, holds, tmp_path):
    model = tmp_path / "model.json"
    status, out, _ = run("train", "tremor", *holds[:2], "--out", model)
    assert (status, "each file left out" in out) == (0, True)
    models = analyse(run, holds[2], "--model", model)["models"]
    assert models["saved"]["improvement_pct"] == pytest.approx(models["arma"]["improvement_pct"], abs=5)
    (tmp_path / "synthetic.csv").write_text(run("generate", "tremor", model, "--seconds", 120)[1])
    synthetic = analyse(run, tmp_path / "synthetic.csv")
    assert (synthetic["band_rms_um"], synthetic["peak_hz"]) == (pytest.approx(20, rel=0.15), pytest.approx(9, abs=0.7))


def test_a_bad_model_is_refused_and_no_recording_is_written_over(run, holds, tmp_path):
    assert run("train", "tremor", holds[0], "--out", holds[1])[0] == 2
    axis = {"ar": [1.1], "ma": [], "noise": 1e-6}
    for content, cause in [("{", "not a tremor model"), (json.dumps(dict.fromkeys("xyz", axis)), "unstable")]:
        (tmp_path / "bad.json").write_text(content)
        status, _, err = run("generate", "tremor", tmp_path / "bad.json")
        assert (status, cause in err) == (2, True)
