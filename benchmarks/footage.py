"""Long H.264 files for benchmarks, made quickly from a short piece of real footage."""

from fractions import Fraction
from itertools import count
from pathlib import Path

import av

from benchmarks.figures import datasets

_CLIP = "clips/cholec80_VID15_1911_signal_loss.mp4"  # 854 x 480 at 25 fps, with a live picture for 27 s


def encode_piece(target: Path, width: int, height: int, rate: int, frames: int) -> Path:
    """The clip's first frames, with x264's default settings. At another rate they play faster or slower."""
    with av.open(str(datasets() / _CLIP)) as source, av.open(str(target), "w") as output:
        stream = output.add_stream("libx264", rate=rate)
        stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"
        stream.codec_context.thread_type = "FRAME"
        for index, decoded in zip(range(frames), source.decode(video=0), strict=False):
            frame = decoded.reformat(width, height, interpolation="LANCZOS")
            frame.pts, frame.time_base = index, Fraction(1, rate)
            frame.pict_type = av.video.frame.PictureType.NONE
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return target


def repeat_piece(piece: Path, seconds: int) -> Path:
    """A file beside the piece that repeats it, without encoding, until it has lasted `seconds`."""
    target = piece.with_stem(f"{piece.stem}-{seconds}")
    with av.open(str(piece)) as source, av.open(str(target), "w") as output:
        video = source.streams.video[0]
        assert video.duration
        assert video.time_base
        stream = output.add_stream_from_template(video)
        for shift in count(0, video.duration):
            if shift * video.time_base >= seconds:
                break
            source.seek(0)
            for packet in source.demux(video):
                if packet.pts is not None and packet.dts is not None:
                    packet.pts, packet.dts, packet.stream = packet.pts + shift, packet.dts + shift, stream
                    output.mux_one(packet)
    return target
