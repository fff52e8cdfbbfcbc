"""`analyze room`, on two people who walk in front of two known cameras."""

import csv
import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from ml.room.scene_file import read_scene
from ml.room.scene_views import _video_size
from tests.room_cameras import BARREL, FLOOR, SIZE, camera_at
from tests.videos import drifting, write_video

CAMERAS = {"door": camera_at(pitch=25), "window": camera_at(x=5, y=6, heading=230, pitch=25)}
FPS = 5


def walkers(time):
    return np.array([[1 + 0.1 * time, 2], [2.8, 1.8 + 0.1 * time]])


@pytest.fixture
def scene(tmp_path):
    """Writes the scene, with changes to the second camera, which starts 2 s late. None takes a key away."""

    def write(first=None, **changes):
        cameras = []
        for (name, camera), offset in zip(CAMERAS.items(), (0, 2), strict=True):
            rows = []
            for frame in range(8 * FPS):
                floor = walkers(offset + frame / FPS)
                for (x, bottom), (_, top) in zip(camera.see(floor), camera.see(floor, height=1.7), strict=True):
                    rows.append([frame + 1, -1, x - (bottom - top) / 6, top, (bottom - top) / 3, bottom - top])
            np.savetxt(tmp_path / f"{name}.txt", rows, "%g", ",")
            recording = {"detections": f"{name}.txt", "fps": FPS, "image_size": SIZE, "offset": offset}
            cameras.append({"name": name, **recording, "homography": camera.homography.tolist()})
        cameras = [cameras[0] | (first or {}), cameras[1] | changes]
        (tmp_path / "scene.json").write_text(json.dumps({"cameras": cameras}, default=np.ndarray.tolist))
        return tmp_path / "scene.json"

    return write


def read_tracks(folder):
    return np.loadtxt(folder / "tracks.csv", delimiter=",", skiprows=1)


def test_it_writes_where_people_walked_and_imports_no_torch(scene, tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "maneuvra",
        "analyze",
        "room",
        scene(),
        "--out",
        tmp_path / "o",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("2 people in 10 s")
    assert not {"torch", "av", "cv2"} & set(done.stderr.split())
    tracks = read_tracks(tmp_path / "o")
    assert len(tracks) == 2 * 10 * FPS
    assert max(np.linalg.norm(walkers(time) - place, axis=1).min() for time, _, *place in tracks) < 0.3
    with (tmp_path / "o/boxes.csv").open() as file:
        assert min(float(row["time"]) for row in csv.DictReader(file) if row["camera"] == "window") == 2


def test_the_papers_thresholds_reach_its_method_only(run, scene, tmp_path):
    people = [
        {"image_id": frame, "score": 0.9, "keypoints": [*ankle, 0.9] * 17, "bbox": [*(ankle - [20, 200]), 40, 200]}
        for frame in range(8 * FPS)
        for ankle in CAMERAS["door"].see(walkers(frame / FPS))
    ]
    (tmp_path / "poses.json").write_text(json.dumps(people))
    words = ["analyze", "room", scene({"detections": "poses.json"}), "--out", tmp_path]
    assert run(*words, "--method", "paper")[1].startswith("2 people")
    assert run(*words, "--method", "paper", "--t11", "0.95")[1].startswith("0 people")
    assert run(*words, "--max-step", "1") == (2, "", "--max-step belongs to --method paper.\n")


def test_a_floor_that_every_camera_mirrors_is_tracked_as_it_is(run, scene, tmp_path):
    door, window = (camera.homography * [[1], [-1], [1]] for camera in CAMERAS.values())
    assert run("analyze", "room", scene({"homography": door}, homography=window), "--out", tmp_path)[0] == 0
    assert max(np.linalg.norm(walkers(t) - [x, -y], axis=1).min() for t, _, x, y in read_tracks(tmp_path)) < 0.3


def test_a_lens_combines_with_points(scene, tmp_path):
    door = camera_at()
    (tmp_path / "lens.json").write_text(json.dumps({"K": door.intrinsics.tolist(), "dist": BARREL}))
    seen = door.see(FLOOR, BARREL)
    points = [{"pixel": pixel, "floor": floor} for pixel, floor in zip(seen[:4], FLOOR, strict=False)]
    camera = read_scene(scene(homography=None, calibration=".\\lens.json", points=points, note="mine"))[1]
    np.testing.assert_allclose(camera.calibrate(SIZE).to_floor(seen), FLOOR, atol=1e-4)


def test_a_calibration_counts_stored_pixels_unless_its_size_is_the_shown_one(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(4, 3)

    video = write_video(tmp_path / "a.mp4", drifting(1, size=(120, 90)), prepare=widen)
    assert [_video_size(video, stated) for stated in (None, (240, 180), (320, 180))] == [
        (120, 90),
        (120, 90),
        (160, 90),
    ]


WINDOW = CAMERAS["window"].homography


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": "door"}, "2 cameras are called door"),
        ({"offset": None, "Ofset": 2}, "Did you mean “offset”"),
        ({"offset": "late"}, "offset"),
        ({"offset": 1.7e9}, "offset is in seconds"),
        ({"fps": None}, "frame rate"),
        ({"image_size": None}, "image_size"),
        ({"video": "door.txt"}, "either “video” or “detections”"),
        ({"detections": "gone.txt"}, "gone.txt cannot be read"),
        ({"detections": None, "video": "door.txt"}, "door.txt: The file is not a video"),
        ({"detections": None, "video": "a.mp4"}, "needs a pose model"),
        ({"homography": None}, "Give a “projection”"),
        ({"homography": np.linalg.inv(WINDOW)}, "Camera window: The homography is inverted"),
        ({"homography": WINDOW * [[100], [100], [1]]}, "centimetres"),
        ({"homography": WINDOW * [[3.28], [3.28], [1]]}, "probably in feet"),
        ({"homography": WINDOW[[1, 0, 2]]}, "window is a mirror image of that of door"),
    ],
)
def test_a_bad_scene_is_explained(run, scene, tmp_path, monkeypatch, changes, cause):
    monkeypatch.setenv("MANEUVRA_WEIGHTS", str(tmp_path))
    if changes.get("video") == "a.mp4":
        write_video(tmp_path / "a.mp4", drifting(1, size=(160, 90)))
    status, _, error = run("analyze", "room", scene(**changes), "--out", tmp_path / "out")
    assert status == 2
    assert cause in error
    assert not (tmp_path / "out").exists()
