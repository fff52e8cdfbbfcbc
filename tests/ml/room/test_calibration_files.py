"""Files that OpenCV itself wrote, and files as people type them."""

import json

import cv2
import numpy as np
import pytest

from ml.errors import BadInputError
from ml.room.calibration import Lens, read_calibration
from tests.room_cameras import BARREL, FLOOR, SIZE, camera_at

CAMERA = camera_at()
K, T = CAMERA.intrinsics.tolist(), CAMERA.translation
WHOLE = {"K": K, "dist": BARREL, "R": CAMERA.rotation.tolist(), "t": T.tolist()}


def read(content, size=SIZE, **options):
    data = content if isinstance(content, bytes) else (content if isinstance(content, str) else json.dumps(content))
    return read_calibration(data if isinstance(data, bytes) else data.encode(), size, **options)


def assert_true(calibration, distortion=BARREL, scale=1.0):
    np.testing.assert_allclose(calibration.to_floor(CAMERA.see(FLOOR, distortion) * scale), FLOOR, atol=1e-4)


@pytest.mark.parametrize("suffix", ["yml", "xml", "json"])
def test_what_opencv_writes(tmp_path, suffix):
    path = tmp_path / f"camera.{suffix}"
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
    storage.write("calibration_time", "Mon 4 Jan: 09:00")
    storage.write("image_width", SIZE[0])
    storage.write("image_height", SIZE[1])
    storage.writeComment("flags: +fix_aspectRatio")
    storage.write("camera_matrix", CAMERA.intrinsics)
    storage.write("distortion_coefficients", np.array([BARREL]))
    storage.write("rvec", CAMERA.rvec)
    storage.write("tvec", T[:, None])
    storage.release()
    assert_true(read_calibration(path, camera="any name"))
    assert_true(read_calibration(path, (640, 360)), scale=0.5)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (WHOLE, {}),
        (json.dumps(WHOLE).encode("utf-16"), {}),
        ({"mtx": K, "dist": [BARREL], "rvec": CAMERA.rvec.tolist(), "tvec": (T * 1000).tolist()}, {"unit": "mm"}),
        ({"K": CAMERA.intrinsics.T.tolist(), "D": BARREL, "R": WHOLE["R"], "t_cm": (T * 100).tolist()}, {"unit": "mm"}),
        ({"units": "Centimetres", "cameras": [{**WHOLE, "t": (T * 100).tolist()}]}, {}),
        ({"door": {**WHOLE, "t": [0, 0, 9]}, "Window": WHOLE}, {"camera": "window"}),
        ({"K": K, "D": BARREL, "H": CAMERA.homography.tolist()}, {}),
        ({"R": WHOLE["R"], "t": WHOLE["t"]}, {"lens": Lens(K, BARREL)}),
        (
            {
                "intrinsics": {"fx": 800, "fy": 800, "cx": 650, "cy": 352},
                "distortion": dict(zip(["k1", "k2", "p1", "p2", "k3"], BARREL, strict=True)),
                "extrinsics": {"rotation": WHOLE["R"], "translation": WHOLE["t"]},
            },
            {},
        ),
    ],
)
def test_the_forms_that_people_use(content, options):
    assert_true(read(content, **options))


@pytest.mark.parametrize("separator", [" ", ", ", ";", "\t"])
def test_a_bare_matrix(separator):
    for matrix in (CAMERA.homography, CAMERA.projection):
        text = "\r\n".join(separator.join(map(str, row)) for row in matrix)
        assert_true(read(f"\ufeff# by the door\n{text}\n\n"), None)
        assert_true(read(json.dumps(matrix.tolist(), indent=1)), None)
        if "," not in separator and separator != " ":
            assert_true(read(text.replace(".", ",").replace("-", "\u2212")), None)


def test_ros_describes_only_the_lens():
    text = f"""# Saal 3, T\u00fcr
%YAML:1.0
image_width: 1280
image_height: 720
camera_matrix: {{rows: 3, cols: 3, data: {CAMERA.intrinsics.ravel().tolist()}}}
distortion_model: plumb_bob
distortion_coefficients: {{rows: 1, cols: 5, data: {BARREL}}}
projection_matrix: {{rows: 3, cols: 4, data: [700, 0, 650, 0, 0, 700, 352, 0, 0, 0, 1, 0]}}"""
    assert read(text) == Lens(K, BARREL, False, SIZE)


def test_opencvs_own_sample(datasets):
    path = datasets / "poses/opencv_intrinsics.yml"
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_READ)
    matrix, distortion = (storage.getNode(name).mat() for name in ("camera_matrix", "distortion_coefficients"))
    lens = read_calibration(path)
    assert lens == Lens(matrix.tolist(), distortion.ravel().tolist(), False, (640, 480))
    corners = np.array([[0.0, 0], [640, 480]])
    rays = np.column_stack([lens.undistort(corners), [1, 1]]) @ np.linalg.inv(matrix).T
    back = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), matrix, distortion)[0][:, 0]
    np.testing.assert_allclose(back, corners, atol=0.01)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no calibration"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not YAML, XML or JSON"),
        (b" " * 1_000_001, "limit is 1 MB"),
        ("<opencv_storage><K>", "damaged"),
        ("[" * 5000 + "x", "damaged"),
        ("a: &a [1, 2]\nK: [*a, *a]", "aliases"),
        ("1 2 3\n4 5 6", "the file has 6"),
        ("1 (2) 3\n4 5 6\n7 8 1", "no calibration"),
        ({"a": WHOLE, "b": WHOLE}, "several cameras: a, b"),
        ({**WHOLE, "dist": BARREL[:4]}, "fisheye"),
        ({**WHOLE, "dist": [0.28, -1.25, 6.4, 0, 0]}, "k1, k2, p1, p2, k3"),
        ({**WHOLE, "R": [110, 20, 5]}, "degrees"),
        ({**WHOLE, "R": np.ones(9).tolist()}, "no rotation"),
        ({**WHOLE, "K": "none"}, "list of numbers"),
        ({**WHOLE, "K": [[2400, 0, 1920], [0, 2400, 1080], [0, 0, 1]]}, "about 3840 by 2160"),
        ({**WHOLE, "image_size": [1280, 960]}, "another shape"),
        ({**WHOLE, "unit": "yards"}, "m, cm or mm"),
        ({"R": WHOLE["R"], "t": WHOLE["t"]}, "no camera_matrix"),
        ({"K": K, "R": CAMERA.rotation.tolist(), "position": [0, -1, 2.8]}, "translation"),
        (json.dumps(K), "camera matrix alone"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_explained(content, cause):
    with pytest.raises(BadInputError, match=cause):
        read(content)
