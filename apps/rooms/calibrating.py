"""Calibrating a camera, from clicked points or from what another program found."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import repeat
from typing import Any, Literal

import msgspec
from django.db import transaction

from apps.rooms.events import camera_calibrated
from apps.rooms.models import Camera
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

Size = tuple[int, int]

LENS_ONLY = "This file describes the lens, and not where the camera is. Click four or more floor points to finish."
OUT_OF_SIGHT = "By this calibration the camera sees nothing of the room's floor. Check the room's size and origin."


@dataclass(frozen=True)
class Point:
    pixel: list[float]
    floor: list[float]
    error_cm: float | None = None


@dataclass(frozen=True)
class CameraCalibration:
    source: Literal["points", "imported", "lens"]
    points: list[Point]
    error_cm: float | None  # known only from five points on
    grid: list[list[list[float]]]  # a line for each metre of the floor, in pixels
    image_size: list[int]
    notice: str | None


def stored_calibration(stored: Any) -> Calibration:
    return msgspec.convert(stored, Calibration)


def describe_calibration(camera: Camera) -> CameraCalibration | None:
    if camera.calibration is None:
        return None
    calibration = stored_calibration(camera.calibration)
    grid = [[list(pixel) for pixel in line] for line in floor_grid(calibration, camera.room.floor.bounds)]
    return CameraCalibration(
        source="points" if camera.points else "imported",
        points=msgspec.convert(camera.points, list[Point]),
        error_cm=camera.error_cm,
        grid=grid,
        image_size=camera.calibration["image_size"],
        notice=(camera.note or None) if grid else OUT_OF_SIGHT,
    )


def calibrate(
    camera: Camera, *, image_size: Size | None = None, dry_run: bool = False, moved: bool = False, **source: Any
) -> CameraCalibration:
    """`source`: `points`, a `homography`, a `projection`, or a `file`'s bytes with its `unit`."""
    size = image_size or camera.image_size
    if size is None:
        raise BadInputError("The size of this camera's pictures is not known. Add a still, or give image_size.")
    if "points" in source:
        _fit(camera, source["points"], size)
    elif isinstance(found := _import(camera, size, **source), Lens):
        camera.lens = asdict(found.resized(size))
        if not camera.points:
            if not dry_run:
                camera.save(update_fields=["lens"])
            return CameraCalibration("lens", [], None, [], list(size), LENS_ONLY)
        _fit(camera, msgspec.convert(camera.points, list[Point]), tuple(camera.calibration["image_size"]))
    else:
        check(found, size)
        camera.calibration = asdict(found.resized(size))
        camera.lens = asdict(found.lens) if found.lens else camera.lens
        camera.points, camera.error_cm, camera.note = [], None, ""
    if not dry_run:
        _save(camera, moved)
    described = describe_calibration(camera)
    assert described is not None
    return described


def _import(camera: Camera, size: Size, *, unit: Any = "m", **source: Any) -> Calibration | Lens:
    if "file" in source:
        read = partial(read_calibration, source["file"], size, unit=unit, camera=camera.name)
        try:
            return read()
        except BadInputError:  # a pose alone needs the lens, which must not bend a matrix that came without one
            return read(lens=_lens(camera))
    if "homography" in source:
        return from_homography(source["homography"], size)
    return from_projection(source["projection"], size)


def _lens(camera: Camera) -> Lens | None:
    return msgspec.convert(camera.lens, Lens) if camera.lens else None


def _fit(camera: Camera, points: list[Point], size: Size) -> None:
    fit = from_points([point.pixel for point in points], [point.floor for point in points], size, lens=_lens(camera))
    errors = fit.errors_cm or repeat(None)
    camera.points = [asdict(replace(point, error_cm=error)) for point, error in zip(points, errors, strict=False)]
    camera.calibration, camera.error_cm, camera.note = asdict(fit.calibration), fit.error_cm, fit.note


@transaction.atomic
def _save(camera: Camera, moved: bool) -> None:
    former = Camera.objects.select_for_update(no_key=True).get(pk=camera.pk).calibration
    camera.save(update_fields=["calibration", "lens", "points", "error_cm", "note"])
    camera_calibrated.send(Camera, camera=camera, former=former if moved else None)


@transaction.atomic
def forget_lens(camera: Camera) -> None:
    """For a lens that was imported by mistake. Clicked points are fitted again without it."""
    camera.lens = None
    if camera.points:
        _fit(camera, msgspec.convert(camera.points, list[Point]), tuple(camera.calibration["image_size"]))
    _save(camera, moved=False)
