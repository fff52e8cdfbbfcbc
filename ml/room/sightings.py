"""The people that one camera saw, frame by frame. The web process may read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, Literal

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.errors import BadInputError

Source = Literal["yolo", "alphapose", "openpose", "coco", "mot"]
Values = NDArray[np.floating[Any]]

RATE = 5.0  # frames a second that are analysed
JOINTS = 17  # COCO's: nose, then left and right eye, ear, shoulder, elbow, wrist, hip, knee and ankle
SHOULDERS, HIPS, KNEES, ANKLES = [5, 6], [11, 12], [13, 14], [15, 16]

_KEY = "maneuvra.sightings.v1"
_ROWS = ("frame", "box", "score", "joints", "appearance", "raw_score")


@dataclass(frozen=True, eq=False)
class Sightings:
    """One row for each person in each frame. Pixels are those of the whole frame as it is shown."""

    frame_times: NDArray[np.float64]  # (frames,), the recording's seconds: every frame analysed, also the empty ones
    frame: NDArray[np.int64]  # (n,), indices into `frame_times`, ascending
    box: Values  # (n, 4): left, top, right and bottom
    score: Values  # (n,), from 0 to 1
    joints: Values | None  # (n, 17, 3): x, y and a confidence, which is 0 for a joint that was not found
    appearance: Values | None  # (n, 2 * bins): colour histograms of the torso, then the legs; each sums to 1, or is 0
    image_size: tuple[int, int]  # width and height
    source: Source
    raw_score: Values  # (n,), on the detector's own scale
    partial: bool = False  # the video is cut off or damaged, and these are the frames that could be decoded

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def time(self) -> NDArray[np.float64]:
        """(n,), seconds."""
        return self.frame_times[self.frame]

    def take(self, rows: NDArray[np.bool_] | NDArray[np.integer[Any]]) -> "Sightings":
        """Some of the rows, in all of the frames."""
        taken: dict[str, Any] = {name: array[rows] for name in _ROWS if (array := getattr(self, name)) is not None}
        return replace(self, **taken)

    def stretched(self, size: tuple[int, int]) -> "Sightings":
        """In the pixels of the same picture at another size."""
        if size == self.image_size:
            return self
        ratio = np.array([*np.divide(size, self.image_size), 1], np.float32)
        joints = None if self.joints is None else self.joints * ratio
        return replace(self, box=self.box * np.tile(ratio[:2], 2), joints=joints, image_size=size)


@dataclass(frozen=True)
class _Header:
    image_size: tuple[int, int]
    source: Source
    partial: bool


def write_sightings(sightings: Sightings, file: BinaryIO) -> None:
    arrays = {name: getattr(sightings, name) for name in ("frame_times", *_ROWS)}
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items() if array is not None}
    header = _Header(sightings.image_size, sightings.source, sightings.partial)
    file.write(safetensors.numpy.save(arrays, {_KEY: msgspec.json.encode(header, enc_hook=int).decode()}))


def load_sightings(path: Path) -> Sightings:
    try:
        with safetensors.safe_open(path, "numpy") as file:
            header = msgspec.json.decode((file.metadata() or {})[_KEY], type=_Header)
            names = file.keys()
            arrays: dict[str, Any] = {"joints": None, "appearance": None} | {n: file.get_tensor(n) for n in names}
    except (OSError, KeyError, msgspec.DecodeError, safetensors.SafetensorError) as error:
        raise BadInputError(
            "The people found in this recording are missing, damaged or of another version. Analyse it again."
        ) from error
    return Sightings(**arrays, image_size=header.image_size, source=header.source, partial=header.partial)


def join_sightings(parts: Sequence[tuple[Sightings, float]]) -> Sightings:
    """One camera's parts, each with its offset, on the clock of those offsets and in the first part's pixels.

    Where parts overlap, the earlier one counts. If only some have joints or colours, the others get zeros.
    """
    ordered = sorted(parts, key=lambda part: part[1] + part[0].frame_times[:1].sum())
    pieces: list[Sightings] = []
    frames, reached = 0, -np.inf
    for sightings, offset in ordered:
        times = sightings.frame_times + offset
        repeated = int(np.searchsorted(times, reached, side="right"))
        piece = _resized(sightings.take(sightings.frame >= repeated), ordered[0][0].image_size)
        pieces.append(replace(piece, frame_times=times[repeated:], frame=piece.frame - repeated + frames))
        frames += len(times) - repeated
        reached = times.max(initial=reached)
    joined: dict[str, Any] = {name: _concatenated(pieces, name) for name in ("frame_times", *_ROWS)}
    return replace(pieces[0], **joined, partial=any(piece.partial for piece in pieces))


def size_ratio(size: Sequence[int], to: Sequence[int]) -> NDArray[np.float64] | None:
    """(2,): the factors from one picture's pixels to another's. None if their shapes differ, as after a crop."""
    ratio = np.asarray(to, np.float64) / np.asarray(size)
    return ratio if abs(ratio[0] / ratio[1] - 1) < 0.02 else None


def _resized(sightings: Sightings, size: tuple[int, int]) -> Sightings:
    if size_ratio(sightings.image_size, size) is None:
        shapes = " and ".join(f"{width} by {height}" for width, height in (size, sightings.image_size))
        raise BadInputError(f"The parts of one camera have pictures of different shapes: {shapes} pixels.")
    return sightings.stretched(size)


def _concatenated(pieces: list[Sightings], name: str) -> NDArray[Any] | None:
    arrays = [getattr(piece, name) for piece in pieces]
    like = next((array for array in arrays if array is not None), None)
    if like is None:
        return None
    return np.concatenate(
        [
            np.zeros((len(piece), *like.shape[1:]), like.dtype) if array is None else array
            for piece, array in zip(pieces, arrays, strict=True)
        ]
    )
