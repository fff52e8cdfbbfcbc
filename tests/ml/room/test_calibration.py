"""Against OpenCV's projection of known cameras."""

import json
import re

import cv2
import msgspec
import numpy as np
import pytest

from ml.errors import BadInputError
from ml.room.calibration import (
    Calibration,
    Lens,
    check,
    floor_grid,
    from_homography,
    from_points,
    from_projection,
    read_calibration,
)
from ml.room.calibration.camera import camera_position, guess_projection
from tests.room_cameras import BARREL, FLOOR, SIZE, camera_at, random_cameras

CAMERA = camera_at()
PIXELS = CAMERA.see(FLOOR)
SWAP = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1]])


def in_unit(factor):
    return np.diag([factor, factor, 1])


@pytest.mark.parametrize("scale", [1, -1, 1e-4, -3e5])
def test_a_matrix_means_the_same_at_any_scale(scale):
    for calibration in (from_homography(scale * CAMERA.homography, SIZE), from_projection(scale * CAMERA.projection)):
        np.testing.assert_allclose(calibration.to_floor(PIXELS), FLOOR, atol=1e-6)
        np.testing.assert_allclose(calibration.to_image(FLOOR), PIXELS, atol=1e-5)
        assert msgspec.json.decode(msgspec.json.encode(calibration), type=Calibration) == calibration


def test_z_is_turned_towards_the_camera():
    calibration = from_projection(CAMERA.projection * [1, 1, -1, 1], SIZE)
    np.testing.assert_allclose(calibration.projection, CAMERA.projection, atol=1e-9)


def test_the_sky_is_nowhere_and_what_is_behind_is_unseen():
    level = from_projection(camera_at(heading=90, pitch=0).projection, SIZE)
    assert np.isnan(level.to_floor([640, 100])).all()
    assert np.isnan(level.to_image([0, -5])).all()


@pytest.mark.parametrize(
    "distortion", [BARREL, [0.4, -0.1, 0.001, 0.002, 0, 0.7, -0.05, 0.01], [*BARREL, 0, 0, 0, 1e-3, -2e-4, 2e-3, 1e-4]]
)
def test_distortion_is_opencvs(distortion):
    calibration = from_projection(CAMERA.projection, SIZE, lens=Lens(CAMERA.intrinsics.tolist(), distortion))
    seen = CAMERA.see(FLOOR, distortion)
    assert np.abs(seen - PIXELS).max() > 5
    np.testing.assert_allclose(calibration.to_image(FLOOR), seen, atol=1e-5)
    np.testing.assert_allclose(calibration.to_floor(seen), FLOOR, atol=1e-4)


def test_a_fisheye_is_opencvs():
    distortion = np.array([-0.03, 0.01, -0.004, 0.001])
    points = np.column_stack([FLOOR, np.zeros(len(FLOOR))])[None]
    seen = cv2.fisheye.projectPoints(points, CAMERA.rvec, CAMERA.translation, CAMERA.intrinsics, distortion)[0][0]
    lens = Lens(CAMERA.intrinsics.tolist(), distortion.tolist(), fisheye=True)
    np.testing.assert_allclose(lens.distort(PIXELS), seen, atol=1e-5)
    np.testing.assert_allclose(lens.undistort(seen), PIXELS, atol=0.01)


def test_another_resolution_shows_the_same_floor_and_another_shape_is_refused():
    calibration = from_projection(CAMERA.projection, SIZE, lens=Lens(CAMERA.intrinsics.tolist(), BARREL))
    halved = calibration.resized((640, 360))
    np.testing.assert_allclose(halved.to_floor(CAMERA.see(FLOOR, BARREL) / 2), FLOOR, atol=1e-4)
    with pytest.raises(BadInputError, match=r"1280 by 720 .* 640 by 480"):
        calibration.resized((640, 480))


def test_a_homography_gives_its_camera_away():
    projection, stretch = guess_projection(from_homography(CAMERA.homography, SIZE).homography, SIZE)
    assert stretch < 1.02
    np.testing.assert_allclose(camera_position(projection), [0, -1, 2.8], atol=0.1)


def test_every_true_camera_passes():
    for camera in random_cameras(150):
        for calibration in (from_homography(camera.homography, SIZE), from_projection(camera.projection, SIZE)):
            check(calibration, SIZE)
            assert not calibration.mirrored


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (np.linalg.inv, "inverted"),
        (np.transpose, "transposed"),
        (lambda homography: in_unit(100) @ homography, "probably in centimetres"),
        (lambda homography: in_unit(1000) @ homography, "probably in millimetres"),
        (lambda homography: in_unit(0.01) @ homography, "converted twice"),
        (lambda homography: np.linalg.inv(in_unit(100) @ homography), "inverted.*centimetres"),
        (lambda homography: SWAP @ homography, "mirrored"),
        (lambda homography: homography * [[1], [-1], [1]], "mirrored"),
        (lambda homography: homography[[0, 0, 2]], "degenerate"),
    ],
)
def test_a_mistaken_homography_is_always_caught_and_nearly_always_explained(mistake, cause):
    explained = []
    for camera in random_cameras(60):
        with pytest.raises(BadInputError) as caught:
            check(from_homography(mistake(camera.homography), SIZE), SIZE)
        explained.append(bool(re.search(cause, str(caught.value))))
    assert np.mean(explained) >= 0.9


@pytest.mark.parametrize(
    ("projection", "cause"),
    [
        (CAMERA.projection * [1, 1, 1, 1000], "millimetres"),
        (CAMERA.projection * [1, 1, 1, 39.37], "inches"),
        (CAMERA.projection[:, [1, 0, 2, 3]], "mirrored"),
        (CAMERA.projection * [1, 1, 1, 0], "origin cannot be at the camera"),
        (np.column_stack([CAMERA.rotation, CAMERA.translation]), "without the camera matrix"),
        (in_unit(3) @ CAMERA.projection, "about 3900 by 2112"),
        (in_unit(2 / 3) @ CAMERA.projection, "about 867 by 469"),
        (CAMERA.projection.T, "3 rows of 4 numbers, but it is 4 by 3"),
        (CAMERA.projection * [1, np.nan, 1, 1], "missing or infinite"),
        (np.zeros((3, 4)), "degenerate"),
        ([[1, 2], "three"], "3 rows of 4 numbers"),
    ],
)
def test_a_mistaken_projection_is_explained(projection, cause):
    with pytest.raises(BadInputError, match=cause):
        check(from_projection(projection, SIZE), SIZE)


def test_four_points_have_no_error_to_show():
    fit = from_points(PIXELS[:4], FLOOR[:4], SIZE)
    assert (fit.errors_cm, fit.error_cm) == (None, None)
    assert "fifth" in fit.note
    np.testing.assert_allclose(fit.calibration.to_floor(PIXELS), FLOOR, atol=1e-6)


def test_more_points_have_the_error_that_opencv_finds():
    clicked = PIXELS + np.random.default_rng(0).normal(0, 4, PIXELS.shape)
    theirs = cv2.perspectiveTransform(clicked[None], cv2.findHomography(clicked, FLOOR)[0])[0]
    fit = from_points(clicked, FLOOR, SIZE)
    assert fit.errors_cm == pytest.approx(100 * np.linalg.norm(theirs - FLOOR, axis=1), abs=0.06)
    assert 1 < fit.error_cm < 5
    assert fit.note == ""


def test_a_lens_straightens_the_clicks():
    seen = CAMERA.see(FLOOR, BARREL)
    assert from_points(seen, FLOOR, SIZE).error_cm > 0.5
    fit = from_points(seen / 2, FLOOR, (640, 360), lens=Lens(CAMERA.intrinsics.tolist(), BARREL, image_size=SIZE))
    assert fit.error_cm == 0


def test_a_misplaced_point_is_named():
    assert "Point 5 is probably misplaced" in from_points(PIXELS, FLOOR + 0.9 * (np.arange(7) == 4)[:, None], SIZE).note


LINE = np.array([[1, 1], [1.5, 2], [2, 3], [3, 1.5]])


@pytest.mark.parametrize(
    ("pixels", "floor", "cause"),
    [
        (PIXELS[:3], FLOOR[:3], "4 to 200 points"),
        (PIXELS, FLOOR[:6], "7 points in the picture, but 6"),
        (CAMERA.see(LINE), LINE, "one line"),
        (PIXELS[[0, 1, 2, 1]], FLOOR[:4], "Points 2 and 4 are in the same place"),
        (PIXELS[:4], FLOOR[[0, 2, 1, 3]], "same number in both"),
        (PIXELS[:4], FLOOR[:4] * [1, -1], "mirrored"),
        (PIXELS, FLOOR * 100, "centimetres"),
        (PIXELS + np.array([[3, 0], [0, -4], [2, 2], [-3, 1], [0, 0], [4, 0], [0, 3]]), FLOOR * 1000, "millimetres"),
        (PIXELS * 3, FLOOR, "outside the picture"),
        (PIXELS, FLOOR * np.nan, "two numbers"),
    ],
)
def test_bad_points_are_explained(pixels, floor, cause):
    with pytest.raises(BadInputError, match=cause):
        from_points(pixels, floor, SIZE)


def test_the_grid_lies_on_whole_metres_and_stops_at_the_picture():
    calibration = from_projection(CAMERA.projection, SIZE, lens=Lens(CAMERA.intrinsics.tolist(), BARREL))
    lines = floor_grid(calibration, (-4, -4, 5, 5))
    assert len(lines) >= 10
    for line in lines:
        inner = np.array(line[1:-1]).reshape(-1, 2)
        assert ((inner >= 0) & (inner <= SIZE)).all()
        floor = calibration.to_floor(inner)
        assert np.abs(floor - floor.round()).max(axis=0, initial=0).min() < 0.01


def test_every_public_calibration_passes(datasets):
    files = {"terrace/calibration.json": ("c{}", 4, (360, 288)), "shelf/calibration.json": ("{}", 5, (1032, 776))}
    files["shelf/homographies.json"] = "c{}", 5, (1032, 776)
    found = [
        (read_calibration(datasets / file, size, camera=name.format(index)), size)
        for file, (name, count, size) in files.items()
        for index in range(count)
    ]
    mvor = json.loads((datasets / "mvor/camma_mvor_2018.json").read_text())["cameras_info"]["camParams"]
    for lens, pose in zip(mvor["intrinsics"], mvor["extrinsics"], strict=True):
        to_camera = np.linalg.inv(np.reshape(mvor["firstCamToRoomRef"], (4, 4)) @ np.reshape(pose, (4, 4)))
        k1, k2, k3, p1, p2 = lens["distortion"]
        file = {"K": lens["focallength"] + lens["principalpoint"], "D": [k1, k2, p1, p2, k3], "RT": to_camera.tolist()}
        found.append((read_calibration(json.dumps(file).encode(), (640, 480), unit="mm"), (640, 480)))
    for calibration, size in found:
        check(calibration, size)
        check(from_homography(calibration.homography, size), size)
    scene = json.loads((datasets / "terrace/scene.json").read_text())["cameras"]
    np.testing.assert_allclose(
        [found[index][0].projection for index in range(4)], [c["projection"] for c in scene], atol=1e-3
    )
