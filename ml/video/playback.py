"""The copy of a video that browsers get: an MP4 that starts at once, with no sound and no metadata."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
from av.container import OutputContainer
from av.video.frame import VideoFrame

from ml.progress import Progress, ignore_progress
from ml.video.decoding import first_frame
from ml.video.remux import CannotCopyError, remux
from ml.video.source import VideoSource, open_video
from ml.video.transcode import transcode
from ml.video.views import View, find_view

_BROWSER_PROFILES = ("Constrained Baseline", "Baseline", "Main", "High")


@dataclass(frozen=True)
class VideoInfo:
    can_copy: bool  # browsers play the stream as it is, so its playback copy takes a moment
    codec: str
    width: int  # as shown: after rotation, in square pixels
    height: int
    duration: float | None  # seconds, where the file states it


@dataclass(frozen=True)
class Playback:
    duration: float  # seconds
    width: int
    height: int
    partial: bool  # the original is cut off or damaged, and the copy holds what could be decoded
    trimmed: bool = False  # the copy holds pictures from before its start, until `blank_playback` takes them out


def inspect_video(path: Path) -> VideoInfo:
    """Decodes the first picture only."""
    return _inspect(Path(path))[0]


def make_playback(
    source: Path, target: Path, progress: Progress = ignore_progress, *, allow_copy: bool = True
) -> Playback:
    """Write the playback copy to `target`, with its first picture at time 0. A failure leaves no file."""
    source, target = Path(source), Path(target)
    info, view, first_pts = _inspect(source)
    try:
        playback = _copy(source, target, view, first_pts, progress) if info.can_copy and allow_copy else None
        if playback is None or _inspect(target)[1].turns != view.turns:  # marks must lie alike in it and in the scan
            playback = _transcode(source, target, view, progress)
        progress(1.0)
    except BaseException:
        target.unlink(missing_ok=True)
        raise
    return playback


def _inspect(path: Path) -> tuple[VideoInfo, View, int]:
    with open_video(path) as source:
        frame = first_frame(source)
        view = find_view(source, frame)
        info = VideoInfo(
            can_copy=_browsers_play(source, frame) and len(view.turns) % 2 == 0,  # not all browsers mirror
            codec=source.stream.codec_context.name,
            width=view.width,
            height=view.height,
            duration=source.duration,
        )
        return info, view, frame.pts or 0


def _browsers_play(source: VideoSource, frame: VideoFrame) -> bool:
    """Only 8-bit 4:2:0 H.264 plays in every browser."""
    decoder = source.stream.codec_context
    return (
        decoder.name == "h264"
        and decoder.profile in _BROWSER_PROFILES
        and frame.format.name in ("yuv420p", "yuvj420p")
        and source.has_stamps
        and not frame.interlaced_frame
        and (source.stream.sample_aspect_ratio or 1) == 1
        and not (source.format in ("avi", "asf") and decoder.has_b_frames)  # these store no display times
    )


def open_mp4(target: Path) -> OutputContainer:
    options = {"movflags": "+faststart", "fflags": "+bitexact"}  # bitexact leaves out the encoder's name
    return av.open(f"file:{target}", mode="w", format="mp4", container_options=options)


def _copy(path: Path, target: Path, view: View, first_pts: int, progress: Progress) -> Playback | None:
    with suppress(CannotCopyError), open_video(path) as source, open_mp4(target) as output:
        duration = remux(source, output, first_pts, progress)
        return Playback(duration, view.width, view.height, source.partial, source.trimmed)
    return None


def _transcode(path: Path, target: Path, view: View, progress: Progress) -> Playback:
    with open_video(path) as source, open_mp4(target) as output:
        duration, view = transcode(source, output, view, progress)
        return Playback(duration, view.width, view.height, source.partial)
