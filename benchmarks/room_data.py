"""The public multi-camera sets, as views and labels."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ml.kinematics.motion import Floats
from ml.room.calibration import from_projection
from ml.room.detections_skeletons import boxes_around
from ml.room.landmarks import HEIGHT, SHOULDERS
from ml.room.reading import read_sightings
from ml.room.scene import View
from ml.room.sightings import Sightings
from ml.room.tracks import Boxes

LABEL_RATE = 25  # frames a second, of the terrace's labels and of the shelf
MVOR_INTERVAL = 75.0  # seconds between triplets


def mot_boxes(path: Path) -> Boxes:
    """A MOTChallenge file, with frame numbers as times."""
    rows = np.loadtxt(path, delimiter=",", usecols=range(6))
    return _in_order(rows[:, 0], rows[:, 1], np.hstack([rows[:, 2:4], rows[:, 2:4] + rows[:, 4:]]))


def terrace_labels(folder: Path, camera: str) -> Boxes:
    """With frame numbers as times."""
    rows = np.loadtxt(folder / "gt" / f"{camera}.txt", usecols=range(7))
    rows = rows[rows[:, 6] == 0]
    return _in_order(rows[:, 5], rows[:, 0], rows[:, 1:5])


def shelf(folder: Path) -> tuple[list[View], dict[str, Boxes], Boxes]:
    """The views, each camera's boxes around the labelled joints, and squares on the floor. Times are frame numbers."""
    frames, people, joints = _shelf_skeletons(folder / "gt.txt")
    views, labels = [], {}
    for name, camera in json.loads((folder / "calibration.json").read_text()).items():
        size = (camera["imgSize"][0], camera["imgSize"][1])
        projection = np.reshape(camera["K"], (3, 3)) @ np.reshape(camera["RT"], (3, 4))
        sightings = read_sightings(folder / "openpose" / name, fps=LABEL_RATE, image_size=size)
        views.append(View(name, sightings, from_projection(projection, size)))
        pixels = projection[:, :3] @ joints[:, :3] + projection[:, 3:]
        pixels = np.where(joints[:, 3:] > 0, pixels[:, :2] / pixels[:, 2:], np.nan)
        box = np.hstack([np.nanmin(pixels, axis=2), np.nanmax(pixels, axis=2)]).clip(0, size * 2)
        shown = (box[:, 2:] > box[:, :2]).all(axis=1)
        labels[name] = _in_order(frames[shown], people[shown], box[shown])
    middle = (joints[:, :2] * joints[:, 3:]).sum(axis=2) / joints[:, 3:].sum(axis=2)
    return views, labels, squares(frames, people, middle)


def squares(time: Floats, person: Floats, position: Floats) -> Boxes:
    """A square metre around each position. Two have an IoU of 0.3 when they are about half a metre apart."""
    return _in_order(time, person, np.hstack([position - 0.5, position + 0.5]))


def _shelf_skeletons(path: Path) -> tuple[Floats, Floats, Floats]:
    """The frame, the person and the joints (4, joints) of each label."""
    numbers = iter(map(float, path.read_text().split()))
    joints, frames = int(next(numbers)), int(next(numbers))
    found = [
        [frame, *(next(numbers) for _ in range(1 + 4 * joints))]
        for frame in range(frames)
        for _ in range(int(next(numbers)))
    ]
    table = np.array(found)
    table = table[table[:, -joints:].any(axis=1)]
    return table[:, 0], table[:, 1], table[:, 2:].reshape(-1, 4, joints)


@dataclass(frozen=True)
class Theatre:
    views: list[View]
    labels: dict[str, Boxes]  # with triplet numbers as times; ids hold within a triplet, and -1 is unknown


def mvor(folder: Path) -> Theatre:
    notes = json.loads((folder / "camma_mvor_2018.json").read_text())
    found = json.loads((folder / "openpose_kps.json").read_text())
    cameras = notes["cameras_info"]["camParams"]
    to_room = np.diag([1e-3, 1e-3, 1e-3, 1]) @ np.reshape(cameras["firstCamToRoomRef"], (4, 4))
    # The set's z = 0 is in mid-air. The floor is taken to be as far below the labelled shoulders as is usual.
    shoulders = np.array([person["keypoints3D"] for person in notes["annotations3D"]])[:, 8:16].reshape(-1, 4)[:, :3]
    to_room[2, 3] += HEIGHT[SHOULDERS] - np.median(shoulders @ to_room[2, :3] + to_room[2, 3])
    views, labels = [], {}
    for index, (lens, pose) in enumerate(zip(cameras["intrinsics"], cameras["extrinsics"], strict=True)):
        name, size = f"cam{index + 1}", (lens["imagesize"][0], lens["imagesize"][1])
        intrinsics = np.diag([*lens["focallength"], 1])
        intrinsics[:2, 2] = lens["principalpoint"]
        projection = intrinsics @ np.linalg.inv(to_room @ np.reshape(pose, (4, 4)))[:3]
        triplet = {images["images"][index]["id"]: number for number, images in enumerate(notes["multiview_images"])}
        poses = sorted((pose for pose in found if pose["image_id"] in triplet), key=lambda p: triplet[p["image_id"]])
        joints = np.array([pose["coco_keypoints"] for pose in poses]).reshape(-1, 17, 3)
        frames, scores = [triplet[pose["image_id"]] for pose in poses], [pose["score"] for pose in poses]
        sightings = _openpose(len(triplet), np.array(frames), joints, np.array(scores), size)
        views.append(View(name, sightings, from_projection(projection, size)))
        own = [label for label in notes["annotations"] if label["image_id"] in triplet]
        rows = np.array([[triplet[label["image_id"]], label["person_id"], *label["bbox"]] for label in own])
        labels[name] = _in_order(rows[:, 0], rows[:, 1], np.hstack([rows[:, 2:4], rows[:, 2:4] + rows[:, 4:]]))
    return Theatre(views, labels)


def _openpose(frames: int, frame: Floats, joints: Floats, score: Floats, size: tuple[int, int]) -> Sightings:
    times = np.arange(frames, dtype=np.float64) * MVOR_INTERVAL
    return Sightings(times, frame.astype(np.int64), boxes_around(joints), score, joints, None, size, "openpose", score)


def _in_order(time: Floats, person: Floats, box: Floats) -> Boxes:
    order = np.argsort(time, kind="stable")
    return Boxes(time[order], person[order].astype(np.int64), box[order])
