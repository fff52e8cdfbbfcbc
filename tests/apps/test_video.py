"""From an uploaded video to its summary and pictures, with no model."""

import io

import numpy as np
import pytest
from django.core.files.base import ContentFile
from PIL import Image

from apps.core.files import store
from apps.jobs.models import Job
from apps.recordings.models import Recording
from apps.video.models import Scan
from tests.samples import straight_line
from tests.videos import drifting, write_video


def overwrite(name, content):
    store.remove(name)
    store.save(name, ContentFile(content))


def streams(user, case):
    return user.read(f"cases/{case['id']}/video/")["streams"]


def picture(user, case, **query):
    return user.get(f"cases/{case['id']}/video/picture/", query)


def test_a_video_plays_before_its_scan_and_then_gets_key_frames_with_no_model(trainee, case, work, tmp_path):
    write_video(tmp_path / "a.mp4", drifting(60) + [np.zeros((120, 160, 3), np.uint8)] * 20, rate=10)
    assert streams(trainee, case) == []
    recording = trainee.upload(case, (tmp_path / "a.mp4").read_bytes(), "a.mp4")
    work(queue="cpu")
    assert trainee.read(f"recordings/{recording['id']}/")["playback_url"]
    assert list(Job.objects.active().values_list("kind", "queue")) == [("scan", "gpu")]
    assert [(one["state"], one["summary"]) for one in streams(trainee, case)] == [("waiting", None)]

    work()
    (stream,) = streams(trainee, case)
    summary = stream["summary"]
    assert (stream["state"], summary["key_frame_basis"], summary["tools"]) == ("ready", "image motion", None)
    assert "no tool detector" in stream["tools_message"]
    assert summary["signal_loss"] == [{"start": pytest.approx(6, abs=0.21), "end": pytest.approx(8, abs=0.21)}]
    assert len(summary["key_frames"]) == pytest.approx(3, abs=1)  # a tenth of six seconds' samples
    assert summary["activity"]["values"][2] == pytest.approx(10 / 160, rel=0.15)  # a pixel a frame
    assert trainee.read(f"cases/{case['id']}/video/boxes/") == {"frames": []}
    brightness = [np.mean(Image.open(io.BytesIO(picture(trainee, case, time=time).content))) for time in (1, 8)]
    assert brightness[0] > 60 > 5 > brightness[1]
    assert picture(trainee, case, time=9).status_code == 404


def test_results_follow_late_parts_offsets_kinematics_and_deletions(trainee, case, footage, work):
    def settled():
        assert all(stream["summary"] is None for stream in streams(trainee, case)), "an outdated summary is shown"
        work()
        return streams(trainee, case)[0]["summary"]

    second = trainee.upload(case, footage, "b.mp4", part=2)
    assert settled()["duration"] == pytest.approx(4)
    first = trainee.upload(case, footage, "a.mp4", part=1)
    work(kind="playback")
    assert settled()["duration"] == pytest.approx(8)

    scans = set(Scan.objects.values_list("file", flat=True))
    trainee.change(f"recordings/{second['id']}/", offset=10)
    key_frames = np.array(settled()["key_frames"])
    assert key_frames.max() > 10
    assert not ((key_frames > 4) & (key_frames < 10)).any()
    assert set(Scan.objects.values_list("file", flat=True)) == scans

    trainee.upload(case, straight_line(14))
    work(kind="signals")
    assert settled()["key_frame_basis"] == "kinematics"

    trainee.delete(f"recordings/{first['id']}/")
    assert min(settled()["key_frames"]) >= 10
    trainee.delete(f"recordings/{second['id']}/")
    work()
    assert streams(trainee, case) == []
    assert not any(store.exists(scan) for scan in scans)
    assert trainee.read(f"cases/{case['id']}/")["status"] == "ready"


def test_a_failed_scan_spoils_nothing_else_and_can_be_run_again(trainee, case, footage, work):
    recording = trainee.upload(case, footage, "a.mp4")
    work(kind="playback")
    original = Recording.objects.get().original
    overwrite(original, b"damaged")
    work()
    trainee.upload(case, straight_line())
    work()
    assert trainee.read(f"recordings/{recording['id']}/")["status"] == "ready"
    assert trainee.read(f"cases/{case['id']}/feedback/")["people"][0]["performance"]["whole"]["hands"]
    (stream,) = streams(trainee, case)
    assert stream["state"] == "stopped"
    assert '"Scan endoscope, part 1" failed' in stream["message"]

    overwrite(original, footage)
    job = Job.objects.get(kind="scan")
    assert job.attempt == 1
    trainee.create(f"jobs/{job.pk}/rerun/")
    work()
    assert streams(trainee, case)[0]["summary"]["key_frames"]


def test_each_stream_has_its_summary_and_the_endoscope_is_the_main_one(trainee, case, footage, work):
    trainee.upload(case, footage, "a.mp4", stream="ceiling", offset=20)
    trainee.upload(case, footage, "b.mp4")
    work()
    found = [(one["stream"], one["is_main"], round(one["summary"]["duration"])) for one in streams(trainee, case)]
    assert found == [("endoscope", True, 4), ("ceiling", False, 24)]
    asked = [{}, {"stream": "ceiling"}, {"stream": "floor"}]
    assert [picture(trainee, case, time=21, **query).status_code for query in asked] == [404, 200, 404]


def test_pictures_are_for_those_who_may_watch_that_part(trainee, faculty, footage, work):
    case = trainee.create("cases/")
    first, _ = (trainee.upload(case, footage, "a.mp4", part=part) for part in (1, 2))
    work()
    (stream,) = streams(faculty, case)
    assert stream["summary"]["key_frames"]
    assert not stream["can_watch"]
    assert picture(faculty, case, time=1).status_code == 404
    assert picture(trainee, case, time=1, v=stream["version"])["Cache-Control"] == "private, no-store"

    trainee.create(f"recordings/{first['id']}/clear/")
    assert [picture(faculty, case, time=time).status_code for time in (3.9, 4, 5)] == [200, 404, 404]
    assert picture(faculty, case, time=1, v=stream["version"])["Cache-Control"] == "private, no-store"


@pytest.mark.parametrize("query", ["boxes/?end=121", "boxes/?start=2&end=1", "picture/?time=nan", "picture/?time=-1"])
def test_bad_times_are_refused(trainee, case, query):
    assert trainee.get(f"cases/{case['id']}/video/{query}").status_code == 400
