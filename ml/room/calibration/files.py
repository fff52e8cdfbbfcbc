"""Reads a calibration file: a homography, a projection matrix, or OpenCV's camera matrix, distortion and pose."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from scipy.spatial.transform import Rotation

from ml.errors import BadInputError
from ml.room.calibration.camera import Calibration, as_matrix, from_homography, from_projection
from ml.room.calibration.documents import MOST_BYTES, parse_document
from ml.room.calibration.lens import Floats, Lens, Size, make_lens

Unit = Literal["m", "cm", "mm"]

_METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001}
_ROLES = {
    name: role
    for role, names in {
        "intrinsics": "cameramatrix k mtx cammatrix cameramat intrinsics intrinsic intrinsicmatrix",
        "distortion": "distortioncoefficients distortioncoeffs distortion distcoeffs distcoeff distcoefs dist d",
        "model": "distortionmodel",
        "fisheye": "fisheyemodel fisheye",
        "rotation": "rvec r rotation rotationmatrix rotationvector rot rmat",
        "translation": "tvec t translation translationvector trans",
        "pose": "rt extrinsics extrinsic extrinsicmatrix",
        "projection": "projection projectionmatrix p",
        "homography": "homography homographymatrix h himagetofloor",
        "size": "imagesize imgsize resolution size dim",
        "width": "imagewidth width",
        "height": "imageheight height",
        "unit": "unit units",
        **{name: name for name in ("fx", "fy", "cx", "cy", "k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6")},
    }.items()
    for name in names.split()
}
_GROUPS = ("intrinsics", "distortion", "pose", "size")  # which may hold named values in place of a matrix
_EXPECTED = (
    "It needs a homography or a projection in plain numbers, or a camera_matrix with its distortion_coefficients and "
    "perhaps rvec and tvec."
)


@dataclass(frozen=True)
class _Camera:
    values: dict[str, Any]  # by role
    units: dict[str, str]  # of those whose name ends in one, as t_cm does

    def metres(self, role: str, default: Unit) -> float:
        unit = str(self.units.get(role) or self.values.get("unit") or default).lower()
        unit = re.sub(r"met(er|re)s?$", "m", unit).replace("centi", "c").replace("milli", "m")
        if unit not in _METRES:
            raise BadInputError(f"The unit of a calibration must be m, cm or mm, and not “{unit[:20]}”.")
        return _METRES[unit]

    def numbers(self, role: str) -> Floats:
        """Empty if the file has none."""
        try:
            numbers = np.array(self.values.get(role, []), np.float64).ravel()
        except (TypeError, ValueError, OverflowError) as error:
            raise BadInputError(f"The {role} must be a list of numbers.") from error
        if not (np.abs(numbers) < 1e30).all():
            raise BadInputError(f"The {role} has a number that is missing or infinite.")
        return numbers

    def number(self, role: str, default: float = 0.0) -> float:
        return float(self.numbers(role).sum()) if role in self.values else default


def read_calibration(
    source: Path | bytes,
    image_size: Size | None = None,
    *,
    unit: Unit = "m",
    camera: str | None = None,
    lens: Lens | None = None,
) -> Calibration | Lens:
    """A `Lens` if the file does not say where the camera is: `from_points` takes it. `check` the others.

    The result is for pictures of `image_size`. `unit` counts where the file states none. `camera` picks one of
    several in the file. `lens` serves a file that has only the pose.
    """
    found = _choose(parse_document(source if isinstance(source, bytes) else _read(source)), camera)
    size = _size(found) or image_size
    own = _lens(found, size)
    result = _place(found, size, own or (lens and size and lens.resized(size)) or lens, unit) or own
    if result is None:
        raise BadInputError(f"The file holds no calibration. {_EXPECTED}")
    return result.resized(image_size) if image_size else result


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"The file cannot be read: {error.strerror}.") from error


def _choose(document: Any, name: str | None) -> _Camera:
    if isinstance(document, list) and document and not isinstance(document[0], dict):
        numbers = _Camera({"matrix": document}, {}).numbers("matrix")
        count = len(numbers)
        if count not in (9, 12):
            raise BadInputError(f"A homography has 9 numbers and a projection 12, but the file has {count}.")
        if count == 9 and numbers[[1, 3, 6, 7, 8]].tolist() == [0, 0, 0, 0, 1] and numbers[[0, 4]].min() >= 16:
            raise BadInputError(f"The file seems to hold a camera matrix alone. {_EXPECTED}")
        return _Camera({"homography" if count == 9 else "projection": document}, {})
    cameras = _find_cameras(document, "")
    if len(cameras) <= 1:
        return next(iter(cameras.values()), _Camera({}, {}))
    for key, camera in cameras.items():
        if name is not None and key.casefold() == name.casefold():
            return camera
    names = ", ".join(key[:40] for key in list(cameras)[:12])
    raise BadInputError(f"The file holds several cameras: {names}. Name this camera as one of them, or give only its.")


def _find_cameras(node: Any, name: str) -> dict[str, _Camera]:
    if isinstance(node, list):
        node = {str(index): child for index, child in enumerate(node) if isinstance(child, dict)}
    if not isinstance(node, dict):
        return {}
    name = label if isinstance(label := node.get("name"), str) else name
    camera = _gather(node, _Camera({}, {}))
    if {"intrinsics", "fx", "rotation", "pose", "projection", "homography"} & set(camera.values):
        return {name: camera}
    found = {key: inner for label, child in node.items() for key, inner in _find_cameras(child, label).items()}
    # What stands above the cameras, such as a unit, holds for each.
    return {key: _Camera(camera.values | inner.values, inner.units) for key, inner in found.items()}


def _gather(node: dict[str, Any], camera: _Camera) -> _Camera:
    for key, value in node.items():
        name, *unit = re.split(r"[_ ]\(?([cm]?m)\)?$", key.lower())
        role = _ROLES.get(re.sub(r"[^a-z0-9]", "", name))
        if role in _GROUPS and isinstance(value, dict):
            _gather(value, camera)
        elif role is not None and value not in (None, "", []) and not (unit and role in ("width", "height", "size")):
            camera.values[role] = value
            camera.units[role] = unit[0] if unit else ""
    return camera


def _size(camera: _Camera) -> Size | None:
    size = camera.numbers("size") if "size" in camera.values else [camera.number("width"), camera.number("height")]
    return (round(size[0]), round(size[1])) if len(size) == 2 and min(size) >= 16 else None


def _lens(camera: _Camera, size: Size | None) -> Lens | None:
    values = camera.values
    if "intrinsics" in values:
        matrix = camera.numbers("intrinsics")
    elif {"fx", "cx", "cy"} <= set(values):
        focal = camera.number("fx")
        matrix = np.array([focal, camera.number("fy", focal), camera.number("cx"), camera.number("cy")])
    else:
        return None
    if len(matrix) == 4:
        matrix = np.array([matrix[0], 0, matrix[2], 0, matrix[1], matrix[3], 0, 0, 1])
    fisheye = _is_fisheye(camera)
    if "distortion" in values:
        distortion = camera.numbers("distortion").tolist()
    else:
        names = ["k1", "k2", "k3", "k4"] if fisheye else ["k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"]
        distortion = [camera.number(name) for name in names]
    if fisheye is None and len(distortion) == 4 and any(distortion):
        raise BadInputError(
            "Four distortion coefficients may be an ordinary lens's or a fisheye's. "
            "Add “distortion_model: plumb_bob” or “distortion_model: fisheye” to the file."
        )
    return make_lens(as_matrix(matrix, (3, 3), "camera matrix"), distortion, bool(fisheye), size)


def _is_fisheye(camera: _Camera) -> bool | None:
    if "model" not in camera.values:
        flag = camera.values.get("fisheye")
        return None if flag is None else str(flag).lower() in ("1", "1.0", "true", "yes")
    model = re.sub(r"[^a-z]", "", str(camera.values["model"]).lower())
    if model not in ("fisheye", "equidistant", "plumbbob", "rationalpolynomial", "radtan", "opencv", "pinhole", "none"):
        raise BadInputError(f"The distortion model “{model[:30]}” is not OpenCV's: plumb_bob or fisheye.")
    return model in ("fisheye", "equidistant")


def _place(camera: _Camera, size: Size | None, lens: Lens | None, unit: Unit) -> Calibration | None:
    """From whatever says most about the camera."""
    values = camera.values
    has_matrix = "projection" in values or "homography" in values  # ROS's projection comes with an R of its own
    if "pose" in values or "translation" in values or ("rotation" in values and not has_matrix):
        pose = _pose(camera, unit)
        if lens is not None:
            return from_projection(lens.intrinsics @ pose, size, lens=lens)
        if not has_matrix:
            raise BadInputError("The file has the camera's pose, but no camera_matrix. Add that to it.")
    if "projection" in values:
        projection = as_matrix(values["projection"], (3, 4), "projection")
        if lens is None or projection[2].tolist() != [0, 0, 1, 0]:  # ROS's is only the rectified camera matrix
            projection[:, 3] *= camera.metres("projection", unit)
            return from_projection(projection, size, lens=lens)
    if "homography" in values:
        homography = as_matrix(values["homography"], (3, 3), "homography")
        homography[:2] *= camera.metres("homography", unit)
        return from_homography(homography, size, lens=lens)
    return None


def _pose(camera: _Camera, unit: Unit) -> Floats:
    """3x4, from the room's metres to the camera's."""
    if "pose" in camera.values:
        numbers = camera.numbers("pose")
        pose = as_matrix(numbers[:12] if len(numbers) == 16 else numbers, (3, 4), "pose, [R|t],")
        pose[:, 3] *= camera.metres("pose", unit)
    else:
        turn = camera.numbers("rotation")
        shift = camera.numbers("translation") * camera.metres("translation", unit)
        if len(turn) not in (3, 9) or len(shift) != 3:
            raise BadInputError("A pose is a rotation of 3 numbers (rvec) or of 9, and a translation (tvec) of 3.")
        if len(turn) == 3 and np.linalg.norm(turn) > 2 * np.pi:
            raise BadInputError("The rotation seems to be in degrees. It must be OpenCV's rvec, in radians.")
        pose = np.column_stack(
            [Rotation.from_rotvec(turn).as_matrix() if len(turn) == 3 else turn.reshape(3, 3), shift]
        )
    if not np.allclose(pose[:, :3] @ pose[:, :3].T, np.eye(3), atol=0.02):
        raise BadInputError("The rotation matrix is no rotation. A number may be mistyped, or out of order.")
    return pose
