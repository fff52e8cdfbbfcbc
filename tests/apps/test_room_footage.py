"""A room's video: who may reach it, what it is used for, and the pose weights."""

import base64

import pytest

from apps.accounts.models import Member
from apps.analyses.queueing import training_timelines
from apps.cases.models import Case, Track
from apps.core import files
from apps.jobs.models import Job
from apps.tracking.queueing import resume_detection
from ml.weights import PUBLISHED
from tests.apps.theatre import add_camera, add_room, calibrate, detections
from tests.samples import straight_line, video
from tests.videos import drifting, write_video

TUS = {"Tus-Resumable": "1.0.0"}


@pytest.fixture
def camera(admin, settings, tmp_path):
    settings.WEIGHTS_DIR = tmp_path / "weights"
    return add_camera(admin, add_room(admin), calibrated=False)


def begin(user, content, **said):
    metadata = ",".join(f"{key} {base64.b64encode(value.encode()).decode()}" for key, value in said.items())
    return user.post("uploads/", headers=TUS | {"Upload-Length": str(len(content)), "Upload-Metadata": metadata})


def send(user, url, content, offset=0):
    headers = TUS | {"Upload-Offset": str(offset)}
    return user.patch(url, content, content_type="application/offset+octet-stream", headers=headers)


def test_room_video_is_for_admins_from_its_first_byte_whatever_changes(admin, new_user, trainee, case, camera, work):
    uploader, content = new_user("uploader", "admin"), video()
    url = begin(uploader, content, filename="room.mp4", case=case["id"], camera=camera["id"], kind="video")["Location"]
    send(uploader, url, content[:100])
    send(uploader, url, content[100:], 100)
    path = f"recordings/{url.split('/')[-2]}/"
    Member.objects.filter(pk=uploader.member.pk).update(role="faculty")

    def assert_closed():
        for user in (uploader, trainee):
            for route in (path, f"{path}playback/", f"{path}original/", f"cameras/{camera['id']}/still/", url):
                assert user.get(route, headers=TUS).status_code == 404, route
            assert user.list("recordings/") == user.list("jobs/") == user.list("cases/", search="room.mp4") == []
            assert user.read(f"cases/{case['id']}/")["filename"] is None

    assert_closed()
    work()
    assert admin.post(f"{path}clear/").status_code == 400
    assert admin.patch(path, {"stream": "endoscope"}).status_code == 400
    kept = admin.change(path, kind="video", camera=None)
    assert (kept["kind"], kept["camera"]) == ("room_video", camera["id"])
    admin.change(f"cases/{case['id']}/", is_reference=True, participants=[uploader.person, trainee.person])
    assert_closed()
    assert trainee.read(f"cases/{case['id']}/")["status"] == "empty"
    for route in (kept["playback_url"], kept["original_url"], admin.read(f"cameras/{camera['id']}/")["still_url"]):
        assert admin.get(route).status_code == 200


def test_an_unfinished_upload_goes_with_its_camera(admin, case, camera):
    url = begin(admin, video(), filename="room.mp4", case=case["id"], camera=camera["id"])["Location"]
    send(admin, url, video()[:100])
    assert admin.delete(f"cameras/{camera['id']}/").status_code == 204
    assert send(admin, url, video()[100:], 100).status_code == 404
    assert not files.names(f"cases/{case['id']}")


def test_a_rooms_file_without_its_camera_is_refused_and_not_opened_up(admin, faculty, case, camera):
    for said in ({"camera": ""}, {"kind": "room_video"}, {"fps": "25"}):
        assert "which camera" in admin.send(case, video(), "room.mp4", **said).json()["detail"]
        assert begin(admin, video(), filename="room.mp4", case=case["id"], **said).status_code == 400
    assert "that you may use" in faculty.send(case, video(), "room.mp4", camera=camera["id"]).json()["detail"]
    assert "frame rate" in admin.send(case, detections(), "a.json", camera=camera["id"]).json()["detail"]
    assert "image_width" in admin.send(case, detections(), "a.json", camera=camera["id"], fps=5).json()["detail"]
    assert "below 0" in admin.send(case, video(), "view.mp4", offset=-1).json()["detail"]
    assert admin.list("recordings/") == []


def test_room_video_is_not_scanned_played_measured_or_learnt_from(admin, trainee, procedure, case, camera, work):
    trainee.upload(case, straight_line(1))
    work()
    routes = [f"cases/{case['id']}/{route}" for route in ("", "feedback/", "recognition/", "video/")]
    summary, *results = (trainee.read(route) for route in routes)
    recording = admin.upload(case, video(), "room.mp4", camera=camera["id"], offset=30)
    work()
    assert [trainee.read(route) for route in routes] == [summary | {"can_delete": False}, *results]
    assert admin.read(f"cases/{case['id']}/video/")["streams"] == []
    assert admin.get(f"cases/{case['id']}/video/picture/", {"time": 31}).status_code == 404
    assert set(Job.objects.filter(subject=recording["id"]).values_list("kind", flat=True)) == {"playback", "people"}
    track = Track.objects.get(pk=procedure["tracks"][0]["id"])
    timeline = admin.create("timelines/", case=case["id"], track=str(track.pk), segments=[])
    admin.create(f"timelines/{timeline['id']}/approve/")
    assert (training_timelines(track).count(), training_timelines(track, "video").count()) == (1, 0)

    assert admin.read(f"cameras/{camera['id']}/")["image_size"] == [64, 48]
    admin.delete(f"recordings/{recording['id']}/")
    assert admin.get(f"cameras/{camera['id']}/still/").status_code == 404
    assert not files.names(f"{Case.objects.get().folder}/{recording['id']}")


def test_weights_put_in_the_folder_are_noticed(admin, case, camera, work, settings):
    admin.upload(case, video(), "room.mp4", camera=camera["id"])
    work()
    resume_detection()
    assert admin.read(f"cases/{case['id']}/room/")["state"] == "needs_weights"
    settings.WEIGHTS_DIR.mkdir()
    (settings.WEIGHTS_DIR / PUBLISHED["pose"].filename).write_bytes(b"PK\x03\x04")
    resume_detection()
    assert Job.objects.get(kind="people").status == "queued"


def test_each_camera_waits_for_the_weights_and_then_goes_on(admin, faculty, case, mirror, datasets, work, tmp_path):
    room = add_room(admin)
    cameras = [add_camera(admin, room, index, calibrated=False) for index in range(2)]
    content = write_video(tmp_path / "room.mp4", drifting(2, size=(160, 90)), rate=5).read_bytes()
    for camera in cameras:
        admin.upload(case, content, "room.mp4", camera=camera["id"])
    work()
    path = f"cases/{case['id']}/room/"
    assert list(Job.objects.filter(kind="people").values_list("queue", flat=True)) == ["gpu", "gpu"]
    assert PUBLISHED["pose"].filename in admin.read(path)["message"]
    assert (faculty.read(path)["state"], str(tmp_path) in faculty.read(path)["message"]) == ("needs_weights", False)

    mirror("pose", (datasets / "weights/yolo11n-pose.pt").read_bytes())  # and the other downloads fail
    admin.create("weights/")
    work()
    assert faculty.read(path)["state"] == "needs_calibration"
    for index, camera in enumerate(cameras):
        calibrate(admin, camera, index)
    work()
    figures = faculty.read(path)["figures"]
    assert (figures["people"], figures["end"]) == ([], pytest.approx(0.4))
