"""What tracking gives: where each person was on the floor, and which box was theirs. The web process may read it."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.sources import ArrayFile, Source

_VERSION = 1
_TRACK_ARRAYS = ("time", "person", "position")
_BOX_ARRAYS = ("time", "person", "box")


@dataclass(frozen=True, eq=False)
class Boxes:
    """The tracked people in one camera's frames, in order of time."""

    time: NDArray[np.float64]  # (boxes,), seconds on the room's clock
    person: NDArray[np.int64]  # (boxes,)
    box: NDArray[np.floating[Any]]  # (boxes, 4): left, top, right, bottom, in pixels


@dataclass(frozen=True, eq=False)
class RoomTracks:
    """A row for each person at each moment that they are in the room, in order of time and then of person.

    Moments are `step` apart. Someone who is hidden keeps their rows, and someone who has left has none.
    """

    time: NDArray[np.float64] = field(repr=False)  # (rows,), seconds on the room's clock
    person: NDArray[np.int64] = field(repr=False)  # (rows,), from 1, in order of first appearance
    position: NDArray[np.float64] = field(repr=False)  # (rows, 2), metres
    step: float  # seconds
    covered: list[tuple[float, float]]  # the half-open spans in which any camera recorded, in order and apart
    people: dict[str, NDArray[np.int64]] = field(default_factory=dict, repr=False)  # of each sighting; 0 for nobody
    boxes: dict[str, Boxes] = field(default_factory=dict, repr=False)  # by camera, like `people`
    warnings: list[str] = field(default_factory=list)
    missed: dict[str, Boxes] = field(default_factory=dict, repr=False)  # interpolated, where a camera lost someone

    def all_boxes(self, camera: str) -> Boxes:
        """Those found and those interpolated, as boxes.csv has them."""
        parts = [kind[camera] for kind in (self.boxes, self.missed) if camera in kind]
        time, person, box = (np.concatenate([getattr(part, name) for part in parts]) for name in _BOX_ARRAYS)
        order = np.lexsort((person, time))
        return Boxes(time[order], person[order], box[order])


@dataclass(frozen=True)
class _Header:
    version: int
    step: float
    covered: list[tuple[float, float]]
    people: list[str]
    boxes: list[str]
    missed: list[str]
    warnings: list[str]


def write_tracks(tracks: RoomTracks, file: BinaryIO) -> None:
    cameras = list(tracks.people), list(tracks.boxes), list(tracks.missed)
    header = _Header(_VERSION, tracks.step, tracks.covered, *cameras, tracks.warnings)
    arrays: dict[str, Any] = {name: getattr(tracks, name) for name in _TRACK_ARRAYS}
    arrays["header"] = np.frombuffer(msgspec.json.encode(header, enc_hook=float), np.uint8)
    arrays |= {f"people.{index}": people for index, people in enumerate(tracks.people.values())}
    for kind in ("boxes", "missed"):
        for index, boxes in enumerate(getattr(tracks, kind).values()):
            arrays |= {f"{kind}.{index}.{name}": getattr(boxes, name) for name in _BOX_ARRAYS}
    file.write(safetensors.numpy.save({name: np.ascontiguousarray(array) for name, array in arrays.items()}))


def load_tracks(path: Source, *, with_boxes: bool = True) -> RoomTracks:
    """Without `with_boxes`, `people`, `boxes` and `missed` stay empty: they are most of the file."""
    try:
        file = ArrayFile(path)
        header = msgspec.json.decode(file.read("header").tobytes(), type=_Header)
        if header.version != _VERSION:
            raise ValueError
        time, person, position = (file.read(name) for name in _TRACK_ARRAYS)
        people, boxes, missed = {}, {}, {}
        if with_boxes:
            people = {camera: file.read(f"people.{index}") for index, camera in enumerate(header.people)}
            boxes, missed = _load_boxes(file, "boxes", header.boxes), _load_boxes(file, "missed", header.missed)
    except (OSError, KeyError, ValueError, msgspec.DecodeError) as error:
        raise BadInputError("The room's tracks are missing, damaged or of another version. Track it again.") from error
    return RoomTracks(time, person, position, header.step, header.covered, people, boxes, header.warnings, missed)


def _load_boxes(file: ArrayFile, kind: str, cameras: list[str]) -> dict[str, Boxes]:
    return {
        camera: Boxes(*(file.read(f"{kind}.{index}.{name}") for name in _BOX_ARRAYS))
        for index, camera in enumerate(cameras)
    }


def write_csv(tracks: RoomTracks, folder: Path) -> None:
    """Writes tracks.csv and boxes.csv."""
    folder.mkdir(parents=True, exist_ok=True)
    x, y = tracks.position.round(3).T.tolist()
    rows = zip(tracks.time.round(4).tolist(), tracks.person.tolist(), x, y, strict=True)
    _write_rows(folder / "tracks.csv", "time,person,x,y", rows)
    box_rows = (row for camera in tracks.boxes for row in _box_rows(camera, tracks.all_boxes(camera)))
    _write_rows(folder / "boxes.csv", "camera,time,person,left,top,width,height", box_rows)


def _box_rows(camera: str, boxes: Boxes) -> Iterable[tuple[object, ...]]:
    corner, size = boxes.box[:, :2], boxes.box[:, 2:] - boxes.box[:, :2]
    pixels = np.hstack([corner, size]).astype(np.float64).round(1).T.tolist()
    return zip([camera] * len(size), boxes.time.round(4).tolist(), boxes.person.tolist(), *pixels, strict=True)


def _write_rows(path: Path, header: str, rows: Iterable[tuple[object, ...]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header.split(","))
        writer.writerows(rows)
