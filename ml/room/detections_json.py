"""Reads the JSON of AlphaPose, COCO and OpenPose, a few thousand people at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from typing import Annotated, Any

import msgspec
import numpy as np

from ml.errors import BadInputError
from ml.room.detections import Rows, check_rows
from ml.room.detections_skeletons import boxes_around, joint_scores, to_coco
from ml.room.sightings import Source

_CHUNK = 4096
_UNKNOWN = "This JSON is not from AlphaPose, OpenPose or COCO"
_NO_BOX = [np.nan] * 4
_ALPHAPOSE_MOST = 3.5  # a little over the highest score that it gives

_Box = Annotated[list[float], msgspec.Meta(min_length=4, max_length=4)]  # left, top, width and height


class _Person(msgspec.Struct, gc=False):
    """Of AlphaPose or COCO."""

    image_id: int | str
    keypoints: list[float] = []
    coco_keypoints: list[float] = []  # beside `keypoints` of another skeleton, as in MVOR
    score: float | None = None
    box: _Box | None = None
    bbox: _Box | None = None
    category_id: int | str = 1
    iscrowd: int | bool = 0


class _Image(msgspec.Struct, gc=False):
    id: int | str
    file_name: str = ""


class _Category(msgspec.Struct):
    id: int | str
    name: str = ""


class _Dataset(msgspec.Struct):
    annotations: list[msgspec.Raw]
    images: list[_Image] = []
    categories: list[_Category] = []


class _Skeleton(msgspec.Struct, gc=False):
    pose_keypoints_2d: list[float] = []
    pose_keypoints: list[float] = []  # before OpenPose 1.3


class _Frame(msgspec.Struct, gc=False):
    people: list[_Skeleton]


_frames = msgspec.json.Decoder(_Frame, strict=False)
_people = msgspec.json.Decoder(_Person, strict=False)


def read_json(data: bytes | memoryview, name: str) -> Rows:
    """`name` is the file's, which numbers a lone frame of OpenPose."""
    with _explaining():
        data = as_utf8(data)
        top = msgspec.json.decode(data, type=list[msgspec.Raw] | dict[str, msgspec.Raw])
        if isinstance(top, list):
            return _read_people(top, {}, {"1"})
        if "annotations" in top:
            return _read_dataset(msgspec.json.decode(data, type=_Dataset))
        if "people" in top:
            return read_openpose([(name, data)])
        if not all(re.search(r"\d", key) and b'"people"' in bytes(frame) for key, frame in islice(top.items(), 3)):
            raise BadInputError(f"{_UNKNOWN}: it is no list of people, and has no “annotations” or “people”.")
        return read_openpose((key, memoryview(frame)) for key, frame in top.items())  # AlphaPose's --format open


def read_openpose(files: Iterable[tuple[str, bytes | memoryview]]) -> Rows:
    """From the name and the contents of each frame's file."""
    names: dict[int, str] = {}
    numbers: list[int] = []
    waiting: list[list[float]] = []
    chunks = []
    for name, data in files:
        number = frame_number(name)
        if names.setdefault(number, name) != name:
            raise BadInputError(f"{names[number]} and {name} are both frame {number}. Give one camera's files only.")
        with _explaining(f"{name}: "):
            people = _frames.decode(as_utf8(data)).people
        numbers += [number] * len(people)
        waiting += [person.pose_keypoints_2d or person.pose_keypoints for person in people]
        if len(waiting) >= _CHUNK:
            check_rows(len(numbers))
            chunks.append(to_coco(waiting))
            waiting = []
    joints = np.concatenate([*chunks, to_coco(waiting)])
    listed = np.fromiter(names, np.int64)
    return Rows("openpose", np.array(numbers, np.int64), boxes_around(joints), joint_scores(joints), joints, listed)


def frame_number(name: int | str) -> int:
    """The last number in a picture's name, without its folder and its suffix."""
    digits = re.search(r"(\d+)\D*$", re.sub(r"\.[A-Za-z]\w*$", "", re.split(r"[/\\]", str(name))[-1])[-200:])
    if digits is None:
        raise BadInputError(f"“{str(name)[:80]}” has no frame number. Frames are named like 17.jpg, or numbered.")
    return min(int(digits[1]), 2**62)


def as_utf8(data: bytes | memoryview) -> bytes | memoryview:
    encoding = json.detect_encoding(bytes(data[:4]))
    return data if encoding == "utf-8" else str(data, encoding).encode()


@contextmanager
def _explaining(where: str = "") -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise BadInputError(f"{where}{_UNKNOWN}: {error}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInputError(f"{where}The JSON is damaged or cut off, or holds a NaN: {error}.") from error


def _read_dataset(dataset: _Dataset) -> Rows:
    """Frames go by the numbers in the pictures' names or, if those do not tell them apart, by their ids."""
    names = [image.file_name for image in dataset.images]
    numbers = [frame_number(name) for name in names if re.search(r"\d", PurePosixPath(name).stem)]
    if len(set(numbers)) < len(names):
        numbers = [frame_number(image.id) for image in dataset.images]
    first = int(min(numbers, default=0) == 1)
    known = {image.id: number - first for image, number in zip(dataset.images, numbers, strict=True)}
    categories = {str(category.id) for category in dataset.categories if category.name.lower() == "person"}
    rows = _read_people(dataset.annotations, dict(known), categories or {"1"})
    return replace(rows, listed=np.union1d(list(known.values()), rows.number)) if known else rows


def _read_people(records: list[msgspec.Raw], numbers: dict[int | str, int], categories: set[str]) -> Rows:
    """`numbers`: those of the frames that are known already. `categories`: which boxes without joints are people."""
    check_rows(len(records))
    chunks = [
        _read_chunk(records[start : start + _CHUNK], start, numbers, categories)
        for start in range(0, max(len(records), 1), _CHUNK)
    ]
    number, box, score, joints = map(np.concatenate, zip(*chunks, strict=True))
    has_joints = bool(joints[..., 2].any())
    source: Source = "alphapose" if has_joints and 1 < np.fmax.reduce(score, initial=0) <= _ALPHAPOSE_MOST else "coco"
    if has_joints and np.isnan(score).all():
        score = np.where(joints[..., 2].any(axis=1), joint_scores(joints), np.nan)
    return Rows(source, number, box, score, joints if has_joints else None)


def _read_chunk(
    records: list[msgspec.Raw], start: int, numbers: dict[int | str, int], categories: set[str]
) -> tuple[Any, ...]:
    people: list[_Person] = []
    try:
        people.extend(map(_people.decode, records))
    except msgspec.ValidationError as error:
        raise BadInputError(f"{_UNKNOWN}. In entry {start + len(people) + 1:,}: {error}.") from error
    people = [one for one in people if not one.iscrowd and (one.keypoints or str(one.category_id) in categories)]
    numbers.update({name: frame_number(name) for name in {one.image_id for one in people} if name not in numbers})
    joints = to_coco([one.coco_keypoints or one.keypoints for one in people])
    box = np.array([one.box or one.bbox or _NO_BOX for one in people]).reshape(-1, 4).clip(-1e9, 1e9)
    box[:, 2:] += box[:, :2]
    unboxed = ~(box[:, 2:] > box[:, :2]).all(axis=1)
    box[unboxed] = boxes_around(joints[unboxed])
    score = np.array([one.score for one in people], np.float64).clip(-1e9, 1e9)
    return np.array([numbers[one.image_id] for one in people], np.int64), box, score, joints
