"""Reads the people that another detector found: AlphaPose, OpenPose, COCO keypoints or MOTChallenge."""

import mmap
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from ml.errors import BadInputError
from ml.room.detections import FORMATS, Rows, check_bytes, to_sightings
from ml.room.detections_json import read_json, read_openpose
from ml.room.detections_mot import read_mot
from ml.room.sightings import Sightings
from ml.tools.archives import check_packing

SUFFIXES = (".json", ".txt", ".csv", ".tsv", ".zip")
MOST_FILES = 1_000_000
MOST_FRAME_BYTES = 10_000_000  # of one of OpenPose's files
LEAST_FPS, MOST_FPS = 0.001, 1000
MOST_PIXELS = 32_768  # along a side

_ZIP = b"PK\x03\x04"
_FILLERS = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte order marks and white space, in UTF-8 and UTF-16


def read_sightings(path: Path, *, fps: float, image_size: tuple[int, int]) -> Sightings:
    """From a file, or from a folder or a zip of OpenPose's files. The format's first frame is at time 0."""
    check_recording(fps, image_size)
    try:
        rows = _read_folder(path) if path.is_dir() else _read_file(path, may_be_zip=True)
    except FileNotFoundError as error:
        raise BadInputError("There is no such file.") from error
    except OSError as error:
        raise BadInputError(f"The file cannot be read: {error.strerror or error}.") from error
    return to_sightings(rows, fps, (int(image_size[0]), int(image_size[1])))


def check_recording(fps: float | None, image_size: tuple[int, int] | None) -> None:
    """What a detections file does not say of itself."""
    if fps is None or not LEAST_FPS <= fps <= MOST_FPS:
        raise BadInputError(f"Detections need the frame rate (fps) of their video, from {LEAST_FPS} to {MOST_FPS}.")
    if image_size is None or not 16 <= min(image_size) <= max(image_size) <= MOST_PIXELS:
        raise BadInputError("Detections need the width and the height (image_size) of their video, in pixels.")


def looks_like_detections(path: Path) -> bool:
    """Rather than a video. It goes by the content, so the name may be any."""
    if path.is_dir():
        return True
    head = _head(path)
    text = head.translate(None, _FILLERS)
    return head.startswith(_ZIP) or (bool(text) and min(text) >= ord(" "))


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(512)


def _read_file(path: Path, *, may_be_zip: bool) -> Rows:
    head = _head(path)
    check_bytes(path.stat().st_size)
    if may_be_zip and head.startswith(_ZIP):
        return _read_zip(path)
    if not head.lstrip(_FILLERS).startswith((b"[", b"{")):
        if head and not looks_like_detections(path):
            raise BadInputError(f"The file holds no detections from {FORMATS}. Is it a video?")
        return read_mot(path)
    with path.open("rb") as file:
        # The map closes with its last view, which a traceback may still hold.
        return read_json(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)), path.name)


def _read_folder(folder: Path) -> Rows:
    with os.scandir(folder) as entries:
        sizes = {entry.name: entry.stat().st_size for entry in entries if _is_wanted(entry.name) and entry.is_file()}
    if len(sizes) == 1:
        return _read_file(folder / next(iter(sizes)), may_be_zip=False)
    return read_openpose(_frame_files(sizes, lambda name: (folder / name).read_bytes()))


def _read_zip(path: Path) -> Rows:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if _is_wanted(member.filename)]
            for member in members:
                check_packing(member)
            sizes = {member.filename: member.file_size for member in members}  # zipfile stops at the stated size
            if len(sizes) != 1:
                return read_openpose(_frame_files(sizes, archive.read))
            check_bytes(members[0].file_size)
            with tempfile.TemporaryDirectory() as folder:
                return _read_file(Path(archive.extract(members[0], folder)), may_be_zip=False)
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError, NotImplementedError) as error:
        raise BadInputError("The zip file is damaged or cut off.") from error


def _is_wanted(path: str) -> bool:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    return name.endswith(SUFFIXES[:-1]) and not name.startswith(".")  # macOS adds a hidden twin of each file


def _frame_files(sizes: dict[str, int], read: Callable[[str], bytes]) -> Iterator[tuple[str, bytes]]:
    names = [name for name in sizes if name.lower().endswith("_keypoints.json")]
    names = names or [name for name in sizes if name.lower().endswith(".json")]
    if not names:
        raise BadInputError("A folder or a zip must hold OpenPose's JSON files, or just one file of detections.")
    if len(names) > MOST_FILES:
        raise BadInputError(f"There are over {MOST_FILES:,} files, which is the limit. Split them into parts.")
    check_bytes(sum(sizes[name] for name in names))
    largest = max(names, key=lambda name: sizes[name])
    if sizes[largest] > MOST_FRAME_BYTES:
        raise BadInputError(f"{largest} is too large to be one frame of OpenPose. Give a file like that by itself.")
    return ((name, read(name)) for name in sorted(names))
