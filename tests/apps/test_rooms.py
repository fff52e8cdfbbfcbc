"""Rooms, their cameras and calibrations."""

import io
import json

import cv2
import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from apps.core import files
from tests.apps.theatre import add_camera, add_room, detections, picture, put_picture, simulated

FLOOR = np.array([[2, 1], [5, 1], [5, 5], [2, 5], [3, 3.5], [4.5, 2.5]])
PROJECTION = np.array(simulated().views[0].calibration.projection)
SIZE = [1920, 1080]


def clicks(floor=FLOOR):
    pixels = cv2.perspectiveTransform(FLOOR[None], PROJECTION[:, [0, 1, 3]])[0]
    return [{"pixel": pixel, "floor": place} for pixel, place in zip(pixels.tolist(), floor.tolist(), strict=True)]


@pytest.fixture
def room(admin):
    return add_room(admin)


@pytest.fixture
def path(admin, room):
    return f"cameras/{add_camera(admin, room, calibrated=False)['id']}/"


def test_admins_manage_rooms_and_faculty_put_cases_in_them(admin, faculty, trainee, case, room):
    assert faculty.post("rooms/", {"name": "Mine", "width": 5, "length": 5}).status_code == 403
    assert faculty.change(f"cases/{case['id']}/", room=room["id"])["room_name"] == "Theatre 1"
    assert [one["id"] for one in faculty.list("cases/", room=room["id"])] == [case["id"]]
    assert faculty.read(f"cases/{case['id']}/room/")["state"] == "no_recordings"

    seen = trainee.change(f"cases/{case['id']}/", title="Renamed", room=None)
    assert (seen["room"], seen["room_name"], trainee.list("cases/", room=room["id"])) == (None, None, [])
    assert faculty.read(f"cases/{case['id']}/")["room"] == room["id"]
    assert admin.delete(f"rooms/{room['id']}/").status_code == 204
    assert faculty.read(f"cases/{case['id']}/room/")["state"] == "no_room"


def test_a_room_that_cannot_be_is_refused(admin, room):
    door = room["zones"][1]
    for change, cause in [
        ({"width": 700}, "in metres"),
        ({"length": "NaN"}, "valid number"),
        ({"zones": [door, door]}, "Two zones"),
        ({"zones": [{"name": "Half a zone"}]}, "required"),
        ({"origin_x": 50}, "outside the room"),
    ]:
        assert cause in admin.patch(f"rooms/{room['id']}/", change).json()["detail"]
    assert "Another room" in admin.post("rooms/", {"name": "theatre 1", "width": 5, "length": 5}).json()["detail"]


def test_clicked_points_give_their_errors_and_the_grid(admin, path):
    assert "Add a still" in admin.post(f"{path}calibration/", {"points": clicks()}).json()["detail"]
    put_picture(admin, f"{path}still/", picture(SIZE))
    careless = FLOOR.copy()
    careless[4, 0] += 0.2
    tried = admin.create(f"{path}calibration/", points=clicks(careless), dry_run=True)
    assert np.argmax([point["error_cm"] for point in tried["points"]]) == 4
    assert 3 < tried["error_cm"] < 20
    assert admin.read(path)["calibration"] is None

    saved = admin.create(f"{path}calibration/", points=clicks())
    assert admin.read(path)["calibration"] == saved
    assert saved["error_cm"] == 0
    for line in saved["grid"]:
        on_floor = cv2.perspectiveTransform(np.array([line]), np.linalg.inv(PROJECTION[:, [0, 1, 3]]))[0]
        assert np.abs(on_floor - on_floor[0].round()).max(axis=0).min() < 0.01
    assert len(saved["grid"]) > 10


def test_a_wrong_calibration_is_refused_with_its_cause(admin, path):
    to_image = PROJECTION[:, [0, 1, 3]]
    for said, cause in [
        ({"homography": to_image.tolist()}, "inverted"),
        ({"projection": (PROJECTION * [1, 1, 1, 1000]).tolist()}, "millimetres"),
        ({"homography": [[1, 2, 3], [4, 5]]}, "3 rows of 3"),
        ({"points": clicks(FLOOR[:, ::-1])}, "mirrored"),
        ({"points": clicks()[:3]}, "4 to"),
        ({}, "exactly one"),
    ]:
        assert cause in admin.post(f"{path}calibration/", said | {"image_size": SIZE}).json()["detail"]
    assert admin.read(path)["calibration"] is None


def test_an_opencv_lens_is_kept_for_the_points_that_follow(admin, path):
    intrinsics, rotation, centre = cv2.decomposeProjectionMatrix(PROJECTION)[:3]
    distortion = np.array([-0.25, 0.06, 0, 0, 0])
    pose = cv2.Rodrigues(rotation)[0], -rotation @ (centre[:3] / centre[3])
    bent = cv2.projectPoints(np.column_stack([FLOOR, np.zeros(6)]), *pose, intrinsics, distortion)[0][:, 0]
    points = [point | {"pixel": pixel} for point, pixel in zip(clicks(), bent.tolist(), strict=True)]
    lens = json.dumps({"camera_matrix": intrinsics.tolist(), "dist_coeffs": distortion.tolist()}).encode()
    said = {"file": SimpleUploadedFile("lens.json", lens), "image_size": SIZE}
    assert admin.post(f"{path}calibration/", said, format="multipart").json()["source"] == "lens"
    assert admin.create(f"{path}calibration/", points=points, image_size=SIZE)["error_cm"] < 0.2

    assert admin.delete(f"{path}lens/").status_code == 204
    assert admin.read(path)["calibration"]["error_cm"] > 0.5


def test_a_picture_is_turned_upright_stripped_and_deleted_with_its_owner(admin, room, path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "A patient's name"})
    put_picture(admin, f"{path}still/", picture())
    assert put_picture(admin, f"{path}still/", picture(exif=exif)).json()["image_size"] == [90, 160]
    served = admin.get(f"{path}still/")
    content = served.getvalue()
    assert (Image.open(io.BytesIO(content)).size, served["Cache-Control"]) == ((90, 160), "private, no-store")
    assert b"patient" not in content
    for broken in (b"<svg onload='alert(1)'/>", picture((800, 800))[:2000]):
        assert "JPEG or a PNG" in put_picture(admin, f"rooms/{room['id']}/plan/", broken).json()["detail"]
    folder = f"rooms/{room['id']}"
    assert len(files.names(folder)) == 1
    admin.delete(f"rooms/{room['id']}/")
    assert not files.names(folder)


def test_a_camera_and_a_room_stay_while_a_case_has_their_recordings(admin, trainee, room, case):
    camera, other = add_camera(admin, room), add_room(admin, "Theatre 2")
    admin.upload(case, detections(), "people.json", camera=camera["id"], fps=5)
    assert admin.delete(f"cameras/{camera['id']}/").status_code == 409
    assert admin.delete(f"rooms/{room['id']}/").status_code == 409
    assert trainee.delete(f"cases/{case['id']}/").status_code == 403  # though they made it
    for elsewhere in (other["id"], None):
        assert "recordings of its room" in admin.patch(f"cases/{case['id']}/", {"room": elsewhere}).json()["detail"]
    assert "stays in its room" in admin.patch(f"cameras/{camera['id']}/", {"room": other["id"]}).json()["detail"]
    put_picture(admin, f"cameras/{camera['id']}/still/", picture())  # of another size than the calibration's
    assert "image_width" in admin.send(case, detections(), "more.json", camera=camera["id"], fps=5).json()["detail"]
    refused = admin.send(case, detections(), "people.json", camera=add_camera(admin, other)["id"], fps=5)
    assert "another room" in refused.json()["detail"]
