"""The boxes that a room's tracks rest on. They outlast a new offset or calibration, so edits are tied to them."""

from bisect import bisect_left
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import BinaryIO

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.room.tracks import RoomTracks
from ml.sources import ArrayFile, Source

_ROWS_BETWEEN_MARKS = 8192
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93], dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Every tracked box of every camera, in order of time."""

    time: NDArray[np.float64]
    person: NDArray[np.int32]  # before any edit
    camera: NDArray[np.int16]  # an index into the cameras of `RoomTracks.boxes`
    box: NDArray[np.float32]  # (boxes, 4): left, top, right, bottom, in pixels

    def keys(self, rows: NDArray[np.intp] | slice) -> NDArray[np.int64]:
        """A hash of each box's corners, which is the same in any tracking of the same detections."""
        corners = np.ascontiguousarray(self.box[rows]).view(np.uint32)
        mixed = sum((corners[:, side] * mixer for side, mixer in enumerate(_MIXERS)), np.zeros(len(corners), np.uint64))
        return (mixed >> np.uint64(12)).astype(np.int64)  # few enough bits for any reader of JSON

    def find(self, keys: list[int]) -> NDArray[np.intp]:
        """The rows of those keys that just one box has."""
        order, ascending = self._index
        first, stop = np.searchsorted(ascending, keys), np.searchsorted(ascending, keys, "right")
        return np.asarray(order[first[stop - first == 1]])

    @cached_property
    def _index(self) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        keys = self.keys(slice(None))
        order = np.argsort(keys)
        return order, keys[order]


def gather_evidence(tracks: RoomTracks) -> Evidence:
    cameras = list(tracks.boxes.values())
    time = np.concatenate([boxes.time for boxes in cameras])
    order = np.argsort(time, kind="stable")
    return Evidence(
        time=time[order],
        person=np.concatenate([boxes.person for boxes in cameras], dtype=np.int32)[order],
        camera=np.repeat(np.arange(len(cameras), dtype=np.int16), [len(boxes.time) for boxes in cameras])[order],
        box=np.concatenate([boxes.box for boxes in cameras], dtype=np.float32)[order],
    )


def seen_rows(tracks: RoomTracks, evidence: Evidence) -> NDArray[np.bool_]:
    """For each row of the tracks, whether a camera saw that person at that moment."""
    if not len(tracks.time):
        return np.zeros(0, dtype=bool)

    def places(time: NDArray[np.float64], person: NDArray[np.integer]) -> NDArray[np.int64]:
        moment = np.rint((time - tracks.time[0]) / tracks.step).astype(np.int64)
        return np.asarray(moment + (person.astype(np.int64) << 32))

    sighted = np.sort(places(evidence.time, evidence.person))
    rows = places(tracks.time, tracks.person)
    return np.searchsorted(sighted, rows, "right") > np.searchsorted(sighted, rows)


def write_evidence(evidence: Evidence, seen: NDArray[np.bool_], file: BinaryIO) -> None:
    arrays = {field.name: getattr(evidence, field.name) for field in fields(Evidence)}
    file.write(safetensors.numpy.save(arrays | {"seen": seen}))


class EvidenceFile:
    """What `write_evidence` wrote. A few seconds of it take a few small reads, however long the case."""

    def __init__(self, source: Source) -> None:
        self._file = ArrayFile(source)
        self._time_of = cache(lambda row: self._file.read("time", slice(row, row + 1))[0])

    def seen(self) -> NDArray[np.bool_]:
        return self._file.read("seen")

    def between(self, start: float = -np.inf, end: float = np.inf) -> Evidence:
        marks = range(0, self._file.length("time"), _ROWS_BETWEEN_MARKS)
        before, after = (bisect_left(marks, time, key=self._time_of) * _ROWS_BETWEEN_MARKS for time in (start, end))
        before = max(before - _ROWS_BETWEEN_MARKS, 0)
        time = self._file.read("time", slice(before, after))
        first, stop = np.searchsorted(time, [start, end]).tolist()
        rows = slice(before + first, before + stop)
        return Evidence(time[first:stop], *(self._file.read(name, rows) for name in ("person", "camera", "box")))
