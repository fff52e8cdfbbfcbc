"""Reads a SCENE: the JSON file that lists a room's cameras, each with its recording and its calibration."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec

from ml.errors import BadInputError, naming
from ml.room.calibration import Calibration, Lens, Unit, from_homography, from_points, from_projection, read_calibration
from ml.room.calibration.lens import Size
from ml.room.reading import check_recording

MOST_CAMERAS = 64
MOST_BYTES = 1_000_000
MOST_OFFSET = 48 * 3600  # seconds
_EXPECTED = 'A scene is {"cameras": [{"name", "video" or "detections", "projection" or "homography"}]}.'


@dataclass(frozen=True)
class Point:
    pixel: tuple[float, float]
    floor: tuple[float, float]  # metres


class SceneCamera(msgspec.Struct, frozen=True):
    """As the file has it, but with the paths made usable from anywhere."""

    name: str
    video: str | None = None
    detections: str | None = None
    projection: list[Any] | None = None
    homography: list[Any] | None = None
    calibration: str | None = None  # a file
    unit: Unit = "m"  # of that file
    points: list[Point] | None = None
    offset: float = 0.0
    fps: float | None = None
    image_size: Size | None = None

    def calibrate(self, size: Size) -> Calibration:
        """`size`: of the pictures that the matrices and the points are for."""
        lens = None
        if self.calibration is not None:
            with naming(Path(self.calibration)):
                found = read_calibration(Path(self.calibration), size, unit=self.unit, camera=self.name)
            if not isinstance(found, Lens):
                return found
            lens = found
        if self.projection is not None:
            return from_projection(self.projection, size, lens=lens)
        if self.homography is not None:
            return from_homography(self.homography, size, lens=lens)
        if self.points is None:
            raise BadInputError(f"{self.calibration} describes only the lens. Add “points” on the floor, or the pose.")
        pixels, floor = [point.pixel for point in self.points], [point.floor for point in self.points]
        return from_points(pixels, floor, size, lens=lens).calibration


def read_scene(path: Path) -> list[SceneCamera]:
    """The files that it names exist. Their paths may be relative to it."""
    with naming(path):
        cameras = [_camera(entry, number, path.parent) for number, entry in enumerate(_entries(path), 1)]
        name, count = Counter(camera.name for camera in cameras).most_common(1)[0]
        if count > 1:
            raise BadInputError(f"{count} cameras are called {name}. Give each its own name.")
    return cameras


def _entries(path: Path) -> list[Any]:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadInputError(f"The file is over the limit of {MOST_BYTES // 10**6} MB. {_EXPECTED}")
        data = path.read_bytes()
    except OSError as error:
        raise BadInputError(f"The file cannot be read: {error.strerror}.") from error
    try:
        scene = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"The file is not valid JSON: {error}.") from error
    entries = scene.get("cameras") if isinstance(scene, dict) else None
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise BadInputError(f"It lists no cameras. {_EXPECTED}")
    if len(entries) > MOST_CAMERAS:
        raise BadInputError(f"It has {len(entries)} cameras, and the limit is {MOST_CAMERAS}.")
    return entries


def _camera(entry: dict[str, Any], number: int, folder: Path) -> SceneCamera:
    given = {key: value for key, value in entry.items() if value is not None}
    given["name"] = name = str(given.get("name", "")).strip() or str(number)
    if len(name) > 200 or re.search(r"[\x00-\x1f\ud800-\udfff]", name):
        raise BadInputError(f"The name of camera {number} must be one short line of text.")
    try:
        _check_keys(given)
        for key in {"video", "detections", "calibration"} & set(given):
            given[key] = str(_find(given[key], key, folder))
        camera = msgspec.convert(given, SceneCamera, strict=False)
        if not (math.isfinite(camera.offset) and abs(camera.offset) <= MOST_OFFSET):
            raise BadInputError(f"The offset is in seconds from the start of the scene, at most {MOST_OFFSET:,}.")
        if camera.detections is not None:
            check_recording(camera.fps, camera.image_size)
        elif camera.image_size is not None and min(camera.image_size) < 16:
            raise BadInputError("The image_size is a width and a height, in pixels.")
    except msgspec.ValidationError as error:
        raise BadInputError(f"Camera {name}: {error}.") from error
    except BadInputError as error:
        raise BadInputError(f"Camera {name}: {error}") from error
    return camera


def _check_keys(given: dict[str, Any]) -> None:
    """A key of the user's own may stay, but a misspelt one must not be passed over."""
    known = SceneCamera.__struct_fields__
    for key in given:
        for meant in [] if key in known else get_close_matches(key.lower(), known, 1, 0.75):
            if meant not in given:
                raise BadInputError(f"There is no key “{key}”. Did you mean “{meant}”?")
    if ("video" in given) == ("detections" in given):
        raise BadInputError("Give either “video” or “detections”.")
    if not {"projection", "homography", "calibration", "points"} & set(given):
        raise BadInputError("Give a “projection”, a “homography”, a “calibration” file or “points” on the floor.")
    if "unit" in given and "calibration" not in given and given["unit"] != "m":
        raise BadInputError("“unit” belongs to a “calibration” file. In the scene itself, lengths are in metres.")


def _find(name: object, key: str, folder: Path) -> Path:
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise BadInputError(f"“{key}” must be the path of a file.")
    path = folder / name.replace("\\", "/")  # as it is typed on Windows
    try:
        path.stat()
    except OSError as error:
        raise BadInputError(f"{path} cannot be read: {error.strerror}.") from error
    return path
