"""Blanking one minute of a four-hour playback copy, beside encoding all of it again. The video is simulated."""

import tempfile
import time
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from benchmarks.figures import Figure
from ml.video.blanking import blank_playback
from ml.video.marks import Mark, Rectangle

HOURS = 4
RATE = 25
SIZE = (1280, 720)
LOOP_SECONDS = 4


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        loop = _write_loop(folder / "loop.mp4")
        short = _repeat(loop, folder / "short.mp4", 20)
        rectangle = _cpu_seconds(short, Mark(0, None, Rectangle(0, 0, 0.3, 0.1))) * HOURS * 3600 / 20
        minute = _cpu_seconds(_repeat(loop, folder / "long.mp4", HOURS * 3600), Mark(7001, 7061))
    yield Figure(f"Blank one minute of {HOURS} hours at 720p", minute, "CPU s")
    yield Figure(f"Encode all {HOURS} hours again, as a rectangle over them does (from 20 s)", rectangle, "CPU s")
    yield Figure("Blanking a minute, against encoding all again", rectangle / minute, "times faster", target=2)


def _cpu_seconds(source: Path, mark: Mark) -> float:
    start = time.process_time()
    blank_playback(source, source.with_name("blanked.mp4"), [mark])
    return time.process_time() - start


def _write_loop(path: Path) -> Path:
    coarse = np.random.default_rng(0).integers(60, 200, (9, 16, 3), np.uint8)
    texture = cv2.resize(coarse, SIZE, interpolation=cv2.INTER_CUBIC)
    with av.open(str(path), "w") as output:
        stream = output.add_stream("libx264", rate=RATE, options={"preset": "veryfast", "g": str(2 * RATE)})
        stream.width, stream.height = SIZE
        for index in range(LOOP_SECONDS * RATE):
            picture = np.roll(np.asarray(texture, np.uint8), 2 * index, axis=1)
            output.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        output.mux(stream.encode(None))
    return path


def _repeat(loop: Path, path: Path, seconds: int) -> Path:
    with av.open(str(loop)) as source, av.open(str(path), "w") as output:
        stream = output.add_stream_from_template(source.streams.video[0])
        tick = source.streams.video[0].time_base or Fraction(1)
        packets = [(bytes(one), one.pts or 0, one.dts or 0, one.is_keyframe) for one in source.demux() if one.size]
        for start in range(0, seconds, LOOP_SECONDS):
            shift = int(start / tick)
            for data, pts, dts, is_key in packets:
                packet = av.Packet(data)
                packet.stream, packet.time_base, packet.is_keyframe = stream, tick, is_key
                packet.pts, packet.dts = pts + shift, dts + shift
                output.mux_one(packet)
    return path
