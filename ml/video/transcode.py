"""Encodes any video as H.264 that browsers play: upright, with square pixels and its own timestamps."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import av
import av.filter
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType, VideoFrame

from ml.progress import Progress, ignore_progress
from ml.video.source import VideoSource

MAX_SIDES = (1920, 1080)  # the long and the short side of a transcoded copy
_TICK = Fraction(1, 90_000)
_KEY_FRAME_SECONDS = 1.0  # so that seeking is quick
_ENCODER = {"preset": "ultrafast", "crf": "24", "forced-idr": "1"}
_YUV_MATRICES = (1, 5, 6, 9)  # BT.709, the two BT.601 and BT.2020, in FFmpeg's numbering


@dataclass(frozen=True)
class View:
    """How a stream's pictures are meant to be shown."""

    width: int
    height: int
    turns: tuple[str, ...]  # FFmpeg filters that set them upright


def find_view(source: VideoSource, frame: VideoFrame) -> View:
    turns = _find_turns(frame)
    width = round(frame.width * (source.stream.sample_aspect_ratio or 1))
    return View(frame.height, width, turns) if "transpose" in turns else View(width, frame.height, turns)


def decode_frames(source: VideoSource, progress: Progress = ignore_progress) -> Iterator[VideoFrame]:
    """Every picture that decodes. The others mark the source as partial."""
    decoder = source.stream.codec_context
    started = False
    for packet in source.packets(progress):
        source.partial |= packet.is_corrupt
        try:
            frames = decoder.decode(packet)
        except av.FFmpegError:
            source.partial |= started  # a stream may well begin between two key frames
            continue
        started = started or bool(frames)
        yield from frames
    try:
        yield from decoder.decode(None)
    except av.FFmpegError:
        source.partial = True


def transcode(source: VideoSource, output: OutputContainer, view: View, progress: Progress) -> tuple[float, View]:
    """Returns the duration in seconds, and the size of the copy."""
    view = _fit(view)
    source.stream.codec_context.thread_type = "AUTO"
    rate = Fraction(1 / source.frame_seconds).limit_denominator(1001)
    stream = output.add_stream("libx264", rate=rate, options=_ENCODER)
    stream.width, stream.height, stream.pix_fmt = view.width, view.height, "yuv420p"
    stream.time_base = stream.codec_context.time_base = _TICK
    stream.codec_context.thread_type = "FRAME"
    if (matrix := source.stream.codec_context.colorspace) in _YUV_MATRICES:
        stream.codec_context.colorspace = matrix

    def write(frame: VideoFrame | None) -> None:
        for packet in stream.encode(frame):
            packet.duration = round(source.frame_seconds / _TICK)  # the muxer uses only the last one
            output.mux_one(packet)

    converter = _Converter(view)
    time = next_key = 0.0
    for time, decoded in _time_frames(source, progress):
        frame = converter.convert(decoded)
        frame.pts, frame.time_base = round(time / _TICK), _TICK
        frame.pict_type = PictureType.I if time >= next_key else PictureType.NONE
        next_key = time + _KEY_FRAME_SECONDS if time >= next_key else next_key
        write(frame)
    write(None)
    return time + source.frame_seconds, view


def _time_frames(source: VideoSource, progress: Progress) -> Iterator[tuple[float, VideoFrame]]:
    """Each picture with its time from the first. Without a usable timestamp, it follows the one before."""
    # These containers stamp pictures in decoding order, which with B-frames is not the order of display.
    by_decoding = source.format in ("avi", "asf") and source.stream.codec_context.has_b_frames
    origin = last = None
    for frame in decode_frames(source, progress):
        stamp = frame.dts if by_decoding or frame.pts is None else frame.pts
        expected = 0.0 if last is None else last + source.frame_seconds
        time = expected
        if stamp is not None:
            seconds = float(stamp * source.time_base)
            if origin is None or (last is not None and seconds - origin < last - 1):  # the clock starts, or restarts
                origin = seconds - expected
            time = seconds - origin if last is None else max(seconds - origin, last + 0.001)
        last = time
        yield time, frame


def _find_turns(frame: VideoFrame) -> tuple[str, ...]:
    side_data = frame.side_data.get("DISPLAYMATRIX")
    if side_data is None:
        return ()
    a, b, _, c, d = np.frombuffer(bytes(side_data), np.int32)[:5].tolist()  # x' = ax + cy and y' = bx + dy
    sideways = abs(b) > abs(a)
    across, down = (c, b) if sideways else (a, d)
    turns = {"transpose": sideways, "hflip": across < 0, "vflip": down < 0}
    return tuple(turn for turn, needed in turns.items() if needed)


def _fit(view: View) -> View:
    """No larger than MAX_SIDES, and even, as 4:2:0 colour needs."""
    short, long = sorted((view.width, view.height))
    scale = min(1.0, MAX_SIDES[0] / long, MAX_SIDES[1] / max(short, 1))
    width, height = (max(2, round(side * scale) // 2 * 2) for side in (view.width, view.height))
    return View(width, height, view.turns)


class _Converter:
    """Turns and scales pictures to one view, even if their size or format changes midway."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._form: tuple[int, int, str, bool] | None = None
        self._graph = av.filter.Graph()

    def convert(self, frame: VideoFrame) -> VideoFrame:
        form = (frame.width, frame.height, frame.format.name, bool(frame.interlaced_frame))
        if form != self._form:
            self._form, self._graph = form, self._build(frame)
        self._graph.vpush(frame)
        return self._graph.vpull()

    def _build(self, frame: VideoFrame) -> av.filter.Graph:
        graph = av.filter.Graph()
        graph.link_nodes(
            graph.add_buffer(width=frame.width, height=frame.height, format=frame.format, time_base=_TICK),
            *([graph.add("field", "top")] if frame.interlaced_frame else []),  # one field shows no comb
            *(graph.add(turn) for turn in self._view.turns),
            graph.add("scale", f"{self._view.width}:{self._view.height}:flags=bilinear:out_range=tv"),
            graph.add("format", "yuv420p"),
            graph.add("setsar", "1"),
            graph.add("buffersink"),
        ).configure()
        return graph
