"""A scan: all that analysis needs of a video, in one file. The web process may read it.

The file holds the JPEG pictures, then the index (safetensors), a JSON header and a trailer that points to both.
"""

import os
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, BinaryIO

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from PIL import Image

from ml.errors import BadInputError
from ml.sources import Source
from ml.tools.detections import Detections
from ml.video.areas import Area
from ml.video.sampling import Sampling

Rows = Iterable[int] | NDArray[np.integer[Any]]

_MARK = b"MNVSCAN1"  # its last character is the version
_TRAILER = struct.Struct("<QQ8s")  # where the index and the header start, and the mark
_SAMPLE_ARRAYS = ("usable", "motion", "change", "places")
_BOX_ARRAYS = ("time", "label", "box", "score")


@dataclass(frozen=True, eq=False)
class Scan:
    """Sample `row` shows the frame nearest to row / rate. Any thread may read it, and no file stays open."""

    path: Source
    sampling: Sampling
    duration: float  # seconds
    partial: bool  # the video is cut off or damaged, and the scan holds what could be decoded
    area: Area  # the kept picture, within the shown frame
    aspect: float  # its width / its height
    usable: NDArray[np.bool_] = field(repr=False)  # (samples,), False in signal loss and holes in the timestamps
    motion: NDArray[np.float64] = field(repr=False)  # (samples,), mean flow in image widths a second
    change: NDArray[np.float64] = field(repr=False)  # (samples,), MSE of grey levels against the sample before
    places: NDArray[np.int64] = field(repr=False)  # (samples, 3): where its picture starts, its flow starts and ends
    detections: Detections | None = field(repr=False)  # boxes in shares of the shown frame, at sample times

    @property
    def time(self) -> NDArray[np.float64]:
        """(samples,), seconds."""
        return np.arange(len(self.usable), dtype=np.float64) / self.sampling.rate

    def jpeg(self, row: int) -> bytes:
        """Stretched to the sampling's size: show it at `aspect`."""
        return self._read(self.places[[row], :2])[0]

    def pictures(self, rows: Rows) -> NDArray[np.uint8]:
        """(rows, height, width, 3), RGB."""
        return self._decode(self.places[list(rows), :2], (self.sampling.height, self.sampling.width, 3))

    def flows(self, rows: Rows) -> NDArray[np.uint8]:
        """(rows, height, width, channels), coded as `Flow` does it."""
        channels, height, width = self.sampling.flow_channels, self.sampling.flow_height, self.sampling.flow_width
        stacked = self._decode(self.places[list(rows), 1:], (channels * height, width))
        return stacked.reshape(-1, channels, height, width).transpose(0, 2, 3, 1)

    def _read(self, places: NDArray[np.int64]) -> list[bytes]:
        found = []
        with self.path.open("rb") as file:
            for start, end in places.tolist():
                file.seek(start)
                found.append(file.read(end - start))
        return found

    def _decode(self, places: NDArray[np.int64], shape: tuple[int, ...]) -> NDArray[np.uint8]:
        pixels = np.empty((len(places), *shape), np.uint8)
        mode, size = "RGB" if len(shape) == 3 else "L", (shape[1], shape[0])
        for index, jpeg in enumerate(self._read(places)):  # Image.open would parse each header in Python
            pixels[index] = np.asarray(Image.frombytes(mode, size, jpeg, "jpeg", mode, ""))
        return pixels


@dataclass(frozen=True)
class Part:
    """A scan on the clock of its case."""

    scan: Scan
    offset: float  # seconds


@dataclass(frozen=True)
class _Header:
    sampling: Sampling
    duration: float
    partial: bool
    area: Area
    aspect: float
    labels: list[str] | None  # the detector's


def open_scan(path: Source) -> Scan:
    """Reads the index only."""
    try:
        with path.open("rb") as file:
            end = file.seek(-_TRAILER.size, os.SEEK_END)
            index_start, header_start, mark = _TRAILER.unpack(file.read(_TRAILER.size))
            if mark != _MARK or not index_start < header_start < end:
                raise ValueError
            file.seek(index_start)
            arrays: dict[str, Any] = safetensors.numpy.load(file.read(header_start - index_start))
            header = msgspec.json.decode(file.read(end - header_start), type=_Header)
    except (OSError, ValueError, msgspec.DecodeError, safetensors.SafetensorError) as error:
        raise BadInputError("The video's scan is missing, damaged or of another version. Analyse it again.") from error
    boxes = None if header.labels is None else Detections(header.labels, *(arrays[name] for name in _BOX_ARRAYS))
    samples = {name: arrays[name] for name in _SAMPLE_ARRAYS}
    about = header.sampling, header.duration, header.partial, header.area, header.aspect
    return Scan(path, *about, **samples, detections=boxes)


def write_index(scan: Scan, file: BinaryIO) -> None:
    """Completes a file that holds the scan's pictures."""
    boxes = scan.detections
    arrays = {name: getattr(scan, name) for name in _SAMPLE_ARRAYS}
    arrays |= {name: getattr(boxes, name) for name in _BOX_ARRAYS if boxes is not None}
    labels = None if boxes is None else boxes.labels
    index_start = file.tell()
    file.write(safetensors.numpy.save({name: np.ascontiguousarray(array) for name, array in arrays.items()}))
    header_start = file.tell()
    file.write(msgspec.json.encode(_Header(scan.sampling, scan.duration, scan.partial, scan.area, scan.aspect, labels)))
    file.write(_TRAILER.pack(index_start, header_start, _MARK))
