import io

import numpy as np
import pytest
from scipy.signal import lfilter

from apps.jobs.models import Job
from ml.tremor.model_files import read_model
from tests.apps.holds import add_hold, hold, micrometres, steadiness

AR = [0.3, -0.8]  # a resonance near 9 Hz
NOISE = 10  # micrometres
RMS = NOISE * np.sqrt(3 * (1 - AR[1]) / ((1 + AR[1]) * ((1 - AR[1]) ** 2 - AR[0] ** 2)))  # of three such axes
BEST_GAIN = 100 * (1 - NOISE * np.sqrt(3) / (RMS * np.sqrt(2 * (1 - AR[0] / (1 - AR[1])))))


def resonance(seed, seconds=60):
    noise = np.random.default_rng(seed).normal(0, NOISE, (seconds * 40, 3))
    rows = np.column_stack([np.arange(len(noise)) / 40, 5000 + lfilter([1], [1, -AR[0], -AR[1]], noise, axis=0)])
    file = io.BytesIO()
    np.savetxt(file, rows, fmt="%.4f", delimiter=",", header="time,x_um,y_um,z_um", comments="")
    return file.getvalue()


def test_a_model_is_fitted_once_exported_and_dropped_with_its_inputs(trainee, new_user, procedure, work, tmp_path):
    case, second = (add_hold(trainee, procedure, resonance(seed, 30)) for seed in (1, 2))
    work()
    asked = {"case": case["id"], "second": second["id"], "order": 2}
    path = f"tremor-models/{trainee.create('tremor-models/', **asked)['id']}/"
    assert trainee.get(f"{path}export/").status_code == 409
    work()
    fit = trainee.create("tremor-models/", **asked)
    assert (fit["status"], fit["result"]["scored_on"]) == ("succeeded", "second recording")
    assert fit["result"]["scores"]["ar"]["improvement_pct"] == pytest.approx(BEST_GAIN, abs=4)
    assert {len(scores) for scores in fit["result"]["sweep"].values()} == {40}

    (tmp_path / "model.json").write_bytes(trainee.get(f"{path}export/").content)
    assert read_model(tmp_path / "model.json").x.ar == pytest.approx(AR, abs=0.08)
    again = add_hold(trainee, procedure, trainee.get(f"{path}synthetic/", {"seconds": 120}).content)
    work()
    assert micrometres(steadiness(trainee, again), "rms") == pytest.approx(RMS, rel=0.1)
    assert trainee.get(f"{path}synthetic/", {"seconds": 1e9}).status_code == 400

    theirs = add_hold(new_user("peer", "trainee"), procedure, resonance(3, 12))
    for wrong in [{"second": case["id"]}, {"second": theirs["id"]}, {"order": 41}, {"side": "left"}]:
        assert trainee.post("tremor-models/", asked | wrong).status_code == 400
    trainee.change(f"cases/{case['id']}/steadiness/", condition="braced", task="moving")
    assert trainee.get(path).status_code == 200
    trainee.upload(second, resonance(4, 12), stream="hand")
    work()
    assert trainee.get(path).status_code == 404
    assert not Job.objects.filter(kind="tremor_model").exists()


def test_a_range_too_short_to_model_says_so_and_leaves_the_case_ready(trainee, procedure, work):
    case = add_hold(trainee, procedure, hold())
    work()
    fit = trainee.create("tremor-models/", case=case["id"], start=0, end=4)
    work()
    assert "needs 10 s" in trainee.read(f"tremor-models/{fit['id']}/")["error"]
    assert trainee.read(f"cases/{case['id']}/")["status"] == "ready"


def test_faculty_average_a_group_and_each_person_is_left_out(admin, faculty, trainee, procedure, work):
    people = [admin.person, faculty.person, trainee.person, trainee.person]
    cases = [add_hold(faculty, procedure, resonance(seed), participants=[one]) for seed, one in enumerate(people)]
    nobodys = add_hold(faculty, procedure, resonance(9, 12))
    work()
    ids = [case["id"] for case in cases]
    offered = faculty.read("generalised-tremor-models/candidates/", procedure=procedure["id"], stream="hand")["cases"]
    assert {one["case"] for one in offered} == set(ids)
    asked = {"name": "Everyone", "cases": ids, "order": 2}
    assert trainee.post("generalised-tremor-models/", asked).status_code == 403
    assert faculty.post("generalised-tremor-models/", asked | {"cases": [ids[0], nobodys["id"]]}).status_code == 400
    path = f"generalised-tremor-models/{faculty.create('generalised-tremor-models/', **asked)['id']}/"
    work()

    group = faculty.read(path)
    result = group["result"]
    assert (result["recordings"], result["people"], result["repaired"], group["out_of_date"]) == (4, 3, False, False)
    assert result["largest_pole"] == pytest.approx(0.8**0.5, abs=0.02)
    assert [one["improvement_pct"] for one in result["left_out"]] == pytest.approx([BEST_GAIN] * 3, abs=4)
    assert faculty.read(f"{path}export/")["z"]["ar"] == pytest.approx(AR, abs=0.03)
    assert trainee.get(path).status_code == 404

    admin.delete(f"cases/{ids[0]}/")
    assert faculty.read(path)["out_of_date"]
    faculty.post(f"jobs/{group['job']}/rerun/")
    work()
    assert (faculty.read(path)["result"]["people"], faculty.read(path)["out_of_date"]) == (2, False)
    assert faculty.delete(path).status_code == 204
