"""The video files that Maneuvra accepts."""

from typing import BinaryIO

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".avi", ".wmv", ".asf", ".flv", ".ogv", ".mxf", ".dv"}
    | {".mpg", ".mpeg", ".vob", ".ts", ".mts", ".m2ts", ".dcm", ".dicom"}
)

# FFmpeg's names for their demuxers. Each reads only the file it is given, unlike hls, dash, concat and the like.
CONTAINERS = ("mov", "matroska", "avi", "asf", "flv", "ogg", "mxf", "dv", "mpeg", "mpegts")
BARE_STREAMS = ("h264", "hevc", "mpegvideo", "mjpeg")  # with no timestamps, so only inside DICOM, which has their rate


def is_dicom(file: BinaryIO) -> bool:
    """By its content, since many have no suffix. Leaves the file at its start."""
    file.seek(128)
    mark = file.read(4)
    file.seek(0)
    return mark == b"DICM"
