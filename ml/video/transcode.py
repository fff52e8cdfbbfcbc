"""Encodes any video as H.264 that browsers play: upright, with square pixels and its own timestamps."""

from fractions import Fraction

from av.container import OutputContainer
from av.video.frame import PictureType, VideoFrame

from ml.progress import Progress
from ml.video.decoding import timed_frames
from ml.video.source import VideoSource
from ml.video.views import Converter, View

MAX_SIDES = (1920, 1080)  # the long and the short side of a transcoded copy
_TICK = Fraction(1, 90_000)
KEY_FRAME_SECONDS = 1.0  # so that seeking is quick
ENCODER = {"preset": "ultrafast", "crf": "24", "forced-idr": "1"}
_YUV_MATRICES = (1, 5, 6, 9)  # BT.709, the two BT.601 and BT.2020, in FFmpeg's numbering


def transcode(source: VideoSource, output: OutputContainer, view: View, progress: Progress) -> tuple[float, View]:
    """Returns the duration in seconds, and the size of the copy."""
    view = _fit(view)
    rate = Fraction(1 / source.frame_seconds).limit_denominator(1001)
    stream = output.add_stream("libx264", rate=rate, options=ENCODER)
    stream.width, stream.height, stream.pix_fmt = view.width, view.height, "yuv420p"
    stream.time_base = stream.codec_context.time_base = _TICK
    stream.codec_context.thread_type = "FRAME"
    if (matrix := source.stream.codec_context.colorspace) in _YUV_MATRICES:
        stream.codec_context.colorspace = matrix

    def write(frame: VideoFrame | None) -> None:
        for packet in stream.encode(frame):
            packet.duration = round(source.frame_seconds / _TICK)  # the muxer uses only the last one
            output.mux_one(packet)

    converter = Converter(view, "yuv420p", "flags=bilinear:out_range=tv", threads=0)
    time = next_key = 0.0
    for time, decoded in timed_frames(source, progress):
        frame = converter.convert(decoded)
        frame.pts, frame.time_base = round(time / _TICK), _TICK
        frame.pict_type = PictureType.I if time >= next_key else PictureType.NONE
        next_key = time + KEY_FRAME_SECONDS if time >= next_key else next_key
        write(frame)
    write(None)
    return time + source.frame_seconds, view


def _fit(view: View) -> View:
    """No larger than MAX_SIDES, and even, as 4:2:0 colour needs."""
    short, long = sorted((view.width, view.height))
    scale = min(1.0, MAX_SIDES[0] / long, MAX_SIDES[1] / max(short, 1))
    width, height = (max(2, round(side * scale) // 2 * 2) for side in (view.width, view.height))
    return view.stretched(width, height)
