"""Decodes a video's pictures, and gives each its time on the one clock that playback and analysis share."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise, repeat

import av
from av.video.codeccontext import VideoCodecContext
from av.video.frame import VideoFrame

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.video.source import MAX_HOURS, TOO_LONG, Packet, VideoSource, check_resolution

Wanted = Callable[[float, float], bool]
"""Whether the picture that is the nearest one from the first time to the second, in seconds, will be used."""

_AROUND = 8  # packets on each side that are searched for a picture's neighbours in time
_UNDECODABLE = "None of the video's pictures can be decoded: it is empty, damaged or encrypted."
_RESTART = 1.0  # seconds by which timestamps must go back to count as a new clock


def first_frame(source: VideoSource) -> VideoFrame:
    frame = next(_decode(source, zip(source.packets(), repeat(True))), None)
    if frame is None:
        raise BadInputError(_UNDECODABLE)
    return frame


def timed_frames(
    source: VideoSource, progress: Progress = ignore_progress, wanted: Wanted | None = None
) -> Iterator[tuple[float, VideoFrame]]:
    """Each picture that decodes, with its time from the first. The others mark the source as partial.

    Pictures that are not `wanted` may be left out, where no other depends on them. The rest are exactly the same.
    """
    decoder = source.stream.codec_context
    decoder.thread_type = "AUTO"
    clock = _Clock(source)
    packets = source.packets(progress)
    marked = _mark_wanted(packets, clock, wanted) if wanted and _can_skip(decoder) else zip(packets, repeat(True))
    frame = None
    for frame in _decode(source, marked):
        yield clock.advance(frame), frame
    if frame is None:
        raise BadInputError(_UNDECODABLE)


class _Clock:
    def __init__(self, source: VideoSource) -> None:
        # These containers stamp pictures in decoding order, which with B-frames is not the order of display.
        self._by_decoding = source.format in ("avi", "asf") and source.stream.codec_context.has_b_frames
        self._has_stamps = source.has_stamps
        self._tick = float(source.time_base)
        self._step = source.frame_seconds
        self._origin: float | None = None
        self._last: float | None = None
        self._in_fields = False

    def advance(self, frame: VideoFrame) -> float:
        """The picture's time. Without a usable timestamp, it follows the one before."""
        stamp = frame.dts if self._by_decoding or frame.pts is None else frame.pts
        last = self._last
        time = 0.0 if last is None else last + self._step
        if stamp is not None and self._has_stamps:
            seconds = stamp * self._tick
            if self._origin is None or (last is not None and seconds - self._origin < last - _RESTART):
                self._origin = seconds - time
            time = seconds - self._origin if last is None else max(seconds - self._origin, last + 0.001)
        if time > MAX_HOURS * 3600:
            raise BadInputError(TOO_LONG)
        self._last = time
        self._in_fields |= bool(frame.interlaced_frame)
        return time

    def foresee(self, stamp: float) -> float | None:
        """The time that a packet's picture will get, if that is certain. A field's packet is only half a picture."""
        if self._origin is None or self._last is None or self._in_fields or self._by_decoding:
            return None
        time = stamp * self._tick - self._origin
        return time if time > self._last else None


def _can_skip(decoder: VideoCodecContext) -> bool:
    if decoder.name == "hevc":  # a higher temporal layer may depend on what HEVC calls a non-reference picture
        header = decoder.extradata or b""
        return len(header) > 21 and header[0] == 1 and header[21] >> 3 & 7 == 1  # ISO 14496-15, numTemporalLayers
    return decoder.name in ("h264", "mpeg2video") or decoder.codec.intra_only


def _mark_wanted(packets: Iterator[Packet], clock: _Clock, wanted: Wanted) -> Iterator[tuple[Packet, bool]]:
    window: deque[Packet | None] = deque([None] * 2 * _AROUND, maxlen=2 * _AROUND + 1)
    stamps: deque[tuple[int | None, int | None]] = deque(maxlen=window.maxlen)
    for coming in chain(packets, [None] * _AROUND):
        window.append(coming)
        stamps.append((None, None) if coming is None else (coming.pts, coming.dts))
        if (packet := window[_AROUND]) is not None:
            span = _nearest_span(packet.pts, stamps)
            start, end = (None, None) if span is None else map(clock.foresee, span)
            yield packet, start is None or end is None or wanted(start, end)


def _nearest_span(own: int | None, around: Iterable[tuple[int | None, int | None]]) -> tuple[float, float] | None:
    """The timestamps between which a picture may be the nearest. None unless all (pts, dts) around it are regular."""
    shown, decoded = [], []
    for pts, dts in around:
        if pts is None or dts is None:
            return None
        shown.append(pts)
        decoded.append(dts)
    if own is None or not min(shown) < own < max(shown) or any(a >= b for a, b in pairwise(decoded)):
        return None
    before = max(pts for pts in shown if pts < own)
    after = min(pts for pts in shown if pts > own)
    return (before + own) / 2, (own + after) / 2


def _decode(source: VideoSource, packets: Iterable[tuple[Packet, bool]]) -> Iterator[VideoFrame]:
    decoder = source.stream.codec_context
    independent = decoder.codec.intra_only
    started = False
    for packet, wanted in packets:
        source.partial |= packet.is_corrupt
        if independent and not wanted:
            continue
        decoder.skip_frame = "DEFAULT" if wanted else "NONREF"
        try:
            frames = decoder.decode(packet)
        except av.FFmpegError:
            source.partial |= started  # a stream may well begin between two key frames
            continue
        source.partial |= started and any(frame.is_corrupt for frame in frames)  # patched up by the decoder
        started = started or bool(frames)
        for frame in frames:
            check_resolution(frame.width, frame.height)  # a stream may outgrow its header
        yield from frames
    try:
        yield from decoder.decode(None)
    except av.FFmpegError:
        source.partial = True
