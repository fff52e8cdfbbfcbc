"""Finding people: four 1080p cameras against real time, and beside Ultralytics' `predict` loop.

Both sides have every core, the same weights, the same frames and an input of 640 pixels, and both are warm. On a
video, each does its own reading, and Maneuvra also measures each person's colours.
"""

import ml.runtime.offline  # noqa: F401

# isort: split
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

import av
import numpy as np
import torch
from ultralytics.models import YOLO

from benchmarks.figures import Figure, datasets, seconds_for
from ml.room.poses import LEAST_SCORE, SIZE, PoseModel, detect_people, load_pose_model
from ml.room.sightings import RATE
from ml.runtime.threads import torch_threads
from ml.video.areas import Area
from ml.video.frames import FrameReader, read_view
from ml.video.views import Converter

CAMERAS = 4
SECONDS = 16
FPS = 25
RUNS = 2  # of each side, of which the quicker counts
TARGET_SPEED_UP = 2.5
CORES = os.cpu_count() or 1
_SETTINGS: dict[str, Any] = {"imgsz": SIZE, "conf": LEAST_SCORE, "verbose": False}


def figures() -> Iterator[Figure]:
    weights, terrace = datasets() / "weights" / "yolo11n-pose.pt", datasets() / "terrace"
    with tempfile.TemporaryDirectory() as folder, torch_threads(CORES):
        large = Path(folder, "1080p.mp4")
        write_1080p(terrace / "video_25fps" / "c0.mp4", large, SECONDS)
        ours, theirs = load_pose_model(weights), YOLO(weights)
        theirs.predict(np.zeros((SIZE, SIZE, 3), np.uint8), **_SETTINGS)
        torch.set_num_threads(CORES)  # its first call takes a core from both sides
        detect_people(large, ours)
        seconds = seconds_for(lambda: [detect_people(large, ours) for _ in range(CAMERAS)])
        yield Figure(f"room: {CAMERAS} cameras at 1080p on {CORES} cores", SECONDS / seconds, "x real time", 1.0)
        yield from _on_frames(large, ours, theirs)
        yield from _on_video("a terrace video", terrace / "video" / "c0.mp4", ours, theirs, 1, TARGET_SPEED_UP)
        # Here most of the time goes to the H.264 decoder, which both share.
        yield from _on_video("a 1080p video, with decoding", large, ours, theirs, round(FPS / RATE), None)


def write_1080p(source: Path, target: Path, seconds: int) -> None:
    """Enlarged, and coded as room cameras do it: at 8 Mbit/s with no B-frames, so that no frame can be skipped."""
    view = read_view(source).cropped(Area(0, 0.1, 1, 0.8)).stretched(1920, 1080)
    converter = Converter(view, "yuv420p", "flags=bicubic")
    with av.open(source) as original, av.open(target, "w") as copy:
        stream = copy.add_stream("libx264", FPS, {"preset": "superfast", "bf": "0", "g": str(2 * FPS)})
        stream.width, stream.height, stream.bit_rate = view.width, view.height, 8_000_000
        crowded = islice(original.decode(video=0), 60 * FPS, (60 + seconds) * FPS)
        for index, frame in enumerate(map(converter.convert, crowded)):
            frame.pts, frame.time_base, frame.pict_type = index, Fraction(1, FPS), 0
            copy.mux(stream.encode(frame))
        copy.mux(stream.encode(None))


def _on_frames(video: Path, ours: PoseModel, theirs: Any) -> Iterator[Figure]:
    frames = [frame.pictures[0] for frame in FrameReader(video, RATE, [read_view(video)])]
    reversed_frames = [np.ascontiguousarray(frame[..., ::-1]) for frame in frames]  # Ultralytics takes BGR

    def detect() -> None:
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(lambda frame: ours.detect(frame[None]), frames))

    def predict() -> None:
        for frame in reversed_frames:
            theirs.predict(frame, **_SETTINGS)

    theirs.predict(reversed_frames[0], **_SETTINGS)
    yield from _compare("1080p frames", detect, predict, len(frames), TARGET_SPEED_UP)


def _on_video(
    name: str, video: Path, ours: PoseModel, theirs: Any, stride: int, target: float | None
) -> Iterator[Figure]:
    def predict() -> int:
        return sum(len(result) for result in theirs.predict(video, vid_stride=stride, stream=True, **_SETTINGS))

    first = next(iter(FrameReader(video, RATE, [read_view(video)]))).pictures[0]
    ours.detect(first[None])
    theirs.predict(first, **_SETTINGS)
    with av.open(video) as container:
        frames = container.streams.video[0].frames // stride
    yield from _compare(name, lambda: detect_people(video, ours), predict, frames, target)


def _compare(
    name: str, ours: Callable[[], object], theirs: Callable[[], object], frames: int, target: float | None
) -> Iterator[Figure]:
    seconds = np.min([(seconds_for(ours), seconds_for(theirs)) for _ in range(RUNS)], axis=0)
    our_ms, their_ms = (1000 * seconds / frames).tolist()
    yield Figure(f"room: people in {name}", our_ms, "ms/frame", lower_is_better=True)
    yield Figure(f"room: people in {name}, by Ultralytics", their_ms, "ms/frame", lower_is_better=True)
    yield Figure(f"room: people in {name}, speed-up", their_ms / our_ms, "times", target)
