"""Opening a stream's scans."""

from functools import lru_cache

from apps.core.files import StoredFile, local_path
from apps.video.streams import Stream
from ml.video.scans import Part, Scan, open_scan


def stream_parts(stream: Stream) -> list[Part]:
    return [Part(open_stored(scan.file), scan.recording.offset) for scan in stream.scans]


def local_parts(stream: Stream) -> list[Part]:
    """For a job that reads all of the pictures."""
    return [Part(open_scan(local_path(scan.file)), scan.recording.offset) for scan in stream.scans]


@lru_cache(maxsize=16)  # for playing a few cases; a stored name never gets other contents
def open_stored(name: str) -> Scan:
    return open_scan(StoredFile(name))
