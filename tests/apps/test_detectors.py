"""From a zip of labelled pictures, or a trained folder, to tools in a procedure's cases."""

import io
import zipfile

import pytest
import torch
from PIL import Image

from apps.cases.models import Procedure
from apps.core.files import names, store
from apps.jobs.models import Job
from apps.video.models import Detector, Scan
from maneuvra.installing import install_detector
from ml.tools.detector import save_detector, untrained_detector
from tests.videos import tissue


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def dataset():
    picture = io.BytesIO()
    Image.fromarray(tissue()).save(picture, "JPEG")
    names = [f"{patient}_{frame:04}" for patient in ("smith", "jones", "brown") for frame in range(10)]
    labels = {f"labels/{name}.txt": "0 0.5 0.5 0.4 0.4" for name in names}
    return zipped({"classes.txt": "Hook"} | labels | {f"images/{name}.jpg": picture.getvalue() for name in names})


def send(user, procedure, content):
    fields = {"procedure": procedure["id"], "file": io.BytesIO(content), "minutes": 0.01}
    return user.post("detectors/", fields, format="multipart")


def kept_zips():
    return names("datasets")


def stream(user, case):
    return user.read(f"cases/{case['id']}/video/")["streams"][0]


def boxes(user, case, **query):
    return user.read(f"cases/{case['id']}/video/boxes/", **query)["frames"]


@pytest.fixture
def install(procedure, tmp_path):
    """Installs a real detector that is sure of a hook everywhere."""
    detector = untrained_detector("yolo11n", 32, ["Hook"])
    with torch.no_grad():
        detector.network.model[-1].cv3[-1][-1].bias.fill_(3)
    save_detector(detector, tmp_path / "detector")
    return lambda: install_detector(tmp_path / "detector", Procedure.objects.get(pk=procedure["id"]))


def test_faculty_train_a_detector_on_a_zip_which_is_then_not_kept(faculty, trainee, procedure, work):
    assert send(trainee, procedure, dataset()).status_code == 403
    job = send(faculty, procedure, dataset()).json()
    work()
    assert faculty.read(f"jobs/{job['id']}/")["error"] == ""
    (detector,) = trainee.list("detectors/", procedure=procedure["id"], is_active=True)
    card = detector["card"]
    assert (card["labels"], card["training_videos"], card["held_out_videos"]) == (
        ["Hook"],
        ["Video 1", "Video 2"],
        ["Video 3"],
    )
    assert 0 <= card["map50"] <= 1
    assert kept_zips() == []

    faculty.create(f"jobs/{job['id']}/rerun/")
    work()
    assert "Upload them again" in faculty.read(f"jobs/{job['id']}/")["error"]

    send(faculty, procedure, dataset())
    work()
    report = faculty.read(f"detectors/{faculty.list('detectors/')[0]['id']}/report/")
    assert (list(report["by_label"]), report["comparison"]["other"]) == (["Hook"], detector["id"])
    assert report["comparison"]["scores"][0]["other"] == pytest.approx(100 * card["map50"])
    assert "same 10 pictures" in report["comparison"]["basis"]


def test_a_zip_that_is_useless_replaced_or_orphaned_is_not_kept(admin, procedure, work):
    assert "not a zip" in send(admin, procedure, dataset()[:100]).json()["detail"]
    job = send(admin, procedure, zipped({"weights.pt": "never unpickled"})).json()
    work()
    assert "no images" in admin.read(f"jobs/{job['id']}/")["error"]
    assert kept_zips() == []

    send(admin, procedure, dataset())
    send(admin, procedure, dataset())
    assert len(kept_zips()) == 1
    admin.delete(f"procedures/{procedure['id']}/")
    assert (kept_zips(), Job.objects.count()) == ([], 0)


def test_tools_follow_the_procedures_detector(admin, trainee, procedure, case, install, footage, work):
    trainee.upload(case, footage, "a.mp4", offset=100)
    trainee.upload(case, footage, "b.mp4", stream="ceiling")
    work()
    earlier = Scan.objects.get(recording__stream="endoscope").file
    detector = install()
    assert list(Job.objects.active().values_list("title", "queue")) == [("Scan endoscope, part 1", "bulk")]
    assert stream(trainee, case)["summary"]["key_frames"]
    work()
    assert not store.exists(earlier)
    found = stream(trainee, case)
    assert (found["detector"], found["tools_message"]) == (str(detector.pk), None)
    assert [(tool["label"], round(tool["seconds_in_view"])) for tool in found["summary"]["tools"]] == [("Hook", 4)]
    frames = boxes(trainee, case, start=101, end=102)
    assert [frame["time"] for frame in frames] == [101, 101.2, 101.4, 101.6, 101.8]
    assert {frame["boxes"][0]["label"] for frame in frames} == {"Hook"}
    assert boxes(trainee, case, stream="ceiling") == []

    other = admin.create("procedures/", name="Another")
    admin.create("cases/edit/", cases=[case["id"]], procedure=other["id"])
    assert (stream(trainee, case)["summary"]["tools"], boxes(trainee, case)) == (None, [])
    assert Job.objects.active().get(kind="scan").queue == "bulk"
    work()
    assert stream(trainee, case)["summary"]["key_frame_basis"] == "image motion"

    trainee.change(f"cases/{case['id']}/", procedure=procedure["id"])
    assert Job.objects.active().get(kind="scan").queue == "gpu"
    work()
    assert boxes(trainee, case)


def test_a_demo_detector_does_not_run_on_a_real_case(trainee, case, install, footage, work):
    install()
    Detector.objects.update(simulated=True)
    trainee.upload(case, footage, "a.mp4")
    work()
    assert Scan.objects.get().detector is None
    assert "does not run on real recordings" in stream(trainee, case)["tools_message"]


def test_a_detector_is_switched_off_and_on_and_moves_to_another_site(
    admin, new_user, trainee, case, install, footage, work
):
    trainee.upload(case, footage, "a.mp4")
    work()
    path = f"detectors/{install().pk}/"
    Job.objects.active().update(status="cancelled")
    assert admin.read(f"{path}reanalysis/")["stopped"] == 1
    assert admin.create(f"{path}reanalysis/")["waiting"] == 1
    work()
    assert admin.read(f"{path}reanalysis/")["done"] == 1
    for switch, finds_tools in (("deactivate", False), ("activate", True)):
        admin.create(f"{path}{switch}/")
        work()
        assert bool(boxes(trainee, case)) == finds_tools

    other = new_user("other", "admin", "Elsewhere")
    there = other.create("procedures/", name="Theirs", tracks=[{"name": "phase"}])
    archive = admin.get(f"{path}export/").getvalue()
    misplaced = other.post(
        "models/import/", {"track": there["tracks"][0]["id"], "file": io.BytesIO(archive)}, "multipart"
    )
    assert "tool detector" in misplaced.json()["detail"]
    other.post("detectors/import/", {"procedure": there["id"], "file": io.BytesIO(archive)}, "multipart")
    work()
    (arrived,) = other.list("detectors/", is_active=True)
    assert (arrived["card"]["labels"], arrived["imported"], kept_zips()) == (["Hook"], True, [])
