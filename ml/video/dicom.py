"""The video inside a DICOM file, as a file of its own. Of the tags, only its coding and its timing are read."""

import io
import os
import struct
import warnings
from array import array
from bisect import bisect_right
from typing import BinaryIO

from pydicom import Dataset, dcmread
from pydicom.filereader import read_dataset, read_preamble
from pydicom.uid import JPEGBaseline8Bit, MPEGTransferSyntaxes

from ml.errors import BadInputError

_ITEM = struct.Struct("<4sI")  # a tag and a length (DICOM PS3.5, A.4)
_FRAGMENT = b"\xfe\xff\x00\xe0"
_END = b"\xfe\xff\xdd\xe0"
_PIXEL_DATA = b"\xe0\x7f\x10\x00"
_UNDEFINED_LENGTH = b"\xff" * 4
_TIMING = ["NumberOfFrames", "FrameTime", "CineRate", "RecommendedDisplayFrameRate"]
_DAMAGED = "The DICOM file is damaged, or cut off before its video. Copy it from the recorder again."
_NO_VIDEO = (
    "The DICOM file holds no video that can be read here. "
    "Export it as MPEG-2, H.264, HEVC or multi-frame baseline JPEG, or as an MP4 file."
)


class DicomVideo(io.RawIOBase):
    """Joins the fragments of the pixel data as they are read."""

    def __init__(self, file: BinaryIO) -> None:
        self.is_jpeg, self.frames, self.frame_seconds = _read_tags(file)
        if self.is_jpeg and self.frames < 2:
            raise BadInputError("The DICOM file holds a still picture, and no video.")
        self._file = file
        self._starts = array("q")  # of each fragment, in the file
        self._bounds = array("q", [0])  # of the fragments, in the video
        self._position = 0
        self.cut_off = not self._find_fragments()
        self.size = self._bounds[-1]
        if not self.size:
            raise BadInputError(_DAMAGED)

    def _find_fragments(self) -> bool:
        """Whether all of them are there."""
        file = self._file
        head = file.read(12)
        if head[:4] != _PIXEL_DATA or head[8:] != _UNDEFINED_LENGTH:
            return False
        first = position = file.tell()
        end = file.seek(0, os.SEEK_END)
        while position + _ITEM.size <= end:
            tag, length = _ITEM.unpack(os.pread(file.fileno(), _ITEM.size, position))
            if tag != _FRAGMENT:
                return bool(tag == _END)
            start = position + _ITEM.size
            if position != first and length:  # the first item is a table of offsets
                self._starts.append(start)
                self._bounds.append(self._bounds[-1] + min(length, end - start))
            position = start + length
        return False

    def read(self, size: int = -1) -> bytes:
        """Stops at the end of a fragment."""
        if self._position >= self.size:
            return b""
        index = bisect_right(self._bounds, self._position) - 1
        left = self._bounds[index + 1] - self._position
        start = self._starts[index] + self._position - self._bounds[index]
        data = os.pread(self._file.fileno(), left if size < 0 else min(size, left), start)
        self._position += len(data)
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self.size)[whence])
        return self._position

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


def _read_tags(file: BinaryIO) -> tuple[bool, int, float | None]:
    """Whether the frames are JPEG, their number, and the seconds of each. Leaves the file at its pixel data."""
    try:
        with warnings.catch_warnings(action="ignore"):  # pydicom's warnings quote the tags
            read_preamble(file, force=False)
            # The coding comes first, since pydicom would load a deflated file whole.
            meta = read_dataset(file, False, True, stop_when=lambda tag, *_: tag.group != 2)
            coding = meta.TransferSyntaxUID
            if coding in (*MPEGTransferSyntaxes, JPEGBaseline8Bit):
                file.seek(0)
                tags = dcmread(file, stop_before_pixels=True, specific_tags=[*_TIMING])
                return coding == JPEGBaseline8Bit, int(tags.get("NumberOfFrames") or 0), _frame_seconds(tags)
    except Exception:  # pydicom has no one error for a damaged file, and its messages quote the tags too
        raise BadInputError(_DAMAGED) from None
    raise BadInputError(_NO_VIDEO)


def _frame_seconds(tags: Dataset) -> float | None:
    rate = float(tags.get("CineRate") or tags.get("RecommendedDisplayFrameRate") or "inf")
    seconds = float(tags.get("FrameTime") or 0) / 1000 or 1 / rate
    return seconds if 0.001 <= seconds <= 60 else None
