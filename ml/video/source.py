"""Opens an uploaded video safely, and reads its packets up to wherever the file ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO, TypeAlias, cast

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.video.formats import BARE_STREAMS, CONTAINERS, is_dicom

Packet: TypeAlias = "av.Packet[VideoStream]"  # generic only in its type stubs

MAX_PIXELS = 8192 * 4352
MAX_HOURS = 48
TOO_LONG = f"The video lasts over {MAX_HOURS} hours, which is the limit. Split it into parts."
_END_TOLERANCE = 0.5  # seconds by which a whole file may fall short of its stated length
_NO_PICTURES = "The file holds no video: it has no pictures, or only sound."


class VideoSource:
    """The main video stream of an open file."""

    def __init__(self, container: InputContainer, stream: VideoStream, size: int) -> None:
        self.container = container
        self.stream = stream
        self.format = container.format.name.split(",")[0]
        self.time_base = stream.time_base or Fraction(1, av.time_base)
        self.frame_seconds = 1 / float(stream.guessed_rate or stream.average_rate or 25)
        self.has_stamps = self.format not in BARE_STREAMS
        self.duration = container.duration / av.time_base if container.duration and self.has_stamps else None  # stated
        self.partial = False  # set once something turns out to be lost
        self.trimmed = False  # set at a picture that the file holds and says not to show
        self.size = size

    def packets(self, progress: Progress = ignore_progress) -> Iterator[Packet]:
        reached = 0.0
        count = 0
        try:
            # Sound counts towards the stated length, so all streams show how far the file reaches.
            for packet in self.container.demux():
                stamp = packet.dts if packet.pts is None else packet.pts
                if stamp is not None and packet.time_base is not None:
                    reached = max(reached, (stamp + (packet.duration or 0)) * float(packet.time_base))
                if packet.stream is self.stream and packet.size:
                    if count % 10 == 0 and packet.pos is not None:
                        progress(min(packet.pos / self.size, 1.0))
                    count += 1
                    self.trimmed |= packet.is_discard
                    yield packet  # type: ignore[misc]
        except (av.FFmpegError, IndexError):  # PyAV raises IndexError for a stream that appears midway
            self.partial = True
        self.partial |= self._is_cut_off(count, reached)

    def _is_cut_off(self, packets: int, reached: float) -> bool:
        stated = self.duration or 0
        if not self.has_stamps or (self.format == "mov" and packets == self.stream.frames):
            return False
        if self.format == "mpegts":  # it states no length, but is made of packets of one of these sizes
            return all(self.size % size for size in (188, 192, 204))
        if self.format == "avi":  # FFmpeg shortens a cut-off AVI's duration to fit, but not its frame count
            stated = float(self.stream.frames * self.time_base)
        return reached < stated - max(_END_TOLERANCE, 2 * self.frame_seconds)


@contextmanager
def open_video(path: Path) -> Iterator[VideoSource]:
    """FFmpeg gets an open file and no protocol, so nothing in the file can make it open another."""
    try:
        size = path.stat().st_size
        file = path.open("rb")
    except OSError as error:
        raise BadInputError(f"The file cannot be read: {error.strerror}.") from error
    with file:
        if not size:
            raise BadInputError("The file is empty.")
        with _open_dicom(file) if is_dicom(file) else _open_container(file, size, CONTAINERS) as source:
            if (source.duration or 0) > MAX_HOURS * 3600:
                raise BadInputError(TOO_LONG)
            yield source


@contextmanager
def _open_container(
    file: BinaryIO, size: int, formats: tuple[str, ...], known: str | None = None
) -> Iterator[VideoSource]:
    options = {"format_whitelist": ",".join(formats), "protocol_whitelist": "none"}
    try:
        container = av.open(file, mode="r", format=known, container_options=options, metadata_errors="ignore")
    except (av.FFmpegError, OSError) as error:
        file.seek(0)
        raise BadInputError(_explain_refusal(file.read(12))) from error
    with container:
        yield VideoSource(container, _choose_stream(container), size)


@contextmanager
def _open_dicom(file: BinaryIO) -> Iterator[VideoSource]:
    from ml.video.dicom import DicomVideo  # pydicom takes a while to import

    video = DicomVideo(file)
    known = "mjpeg" if video.is_jpeg else None
    with _open_container(cast(BinaryIO, video), video.size, CONTAINERS + BARE_STREAMS, known) as source:
        source.partial = video.cut_off
        if not source.has_stamps:
            if video.frame_seconds is None:
                raise BadInputError("The DICOM file does not state its frame rate. Export the video as an MP4 file.")
            source.frame_seconds = video.frame_seconds
            source.duration = video.frames * video.frame_seconds or None
        yield source


def _explain_refusal(head: bytes) -> str:
    if head[4:8] == b"ftyp":
        return (
            "The video is damaged or cut off before its index, so none of it can be played. "
            "Copy it from the recorder again."
        )
    return "The file is not a video. Use a recording such as MP4, MOV, MKV, WebM, AVI or MPEG, not a playlist."


def _choose_stream(container: InputContainer) -> VideoStream:
    streams = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
    if not streams:
        raise BadInputError(_NO_PICTURES)
    known = [stream for stream in streams if stream.codec_context is not None]
    if not known:
        raise BadInputError("The video uses a codec that cannot be decoded here. Export it as H.264 and use that.")
    stream = max(known, key=lambda stream: stream.width * stream.height)
    check_resolution(stream.width, stream.height)
    return stream


def check_resolution(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise BadInputError(f"The video is {width} by {height} pixels, and the limit is 8K (8192 by 4352).")
