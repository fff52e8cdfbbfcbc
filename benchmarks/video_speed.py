"""Analysing video beside the stock pipeline, on every core of the CPU, and the memory that four hours take.

Maneuvra's times hold all of an analysis: border, scan, detector, key frames, tool tracks and phases. Both sides have
loaded their networks and run once. The weights are random, which costs the same as trained ones.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import av

from benchmarks.figures import Figure, seconds_for
from benchmarks.footage import encode_piece, repeat_piece
from benchmarks.stock_video import StockPipeline
from ml.phases.recognition import PhaseModel, recognize, save_model, untrained_model
from ml.tools.detector import Detector, save_detector, untrained_detector
from ml.video.playback import inspect_video
from ml.video.scanning import scan_video
from ml.video.scans import Part
from ml.video.summarizing import summarize

PHASES = [f"phase {number}" for number in range(7)]
TOOLS = [f"tool {number}" for number in range(7)]
SECONDS = 60  # of video for Maneuvra. The stock pipeline has no cost for each file, so a third of that times it.
HOURS = 4

# A process's peak starts from its parent's, so a small one starts the command.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = encode_piece(folder / "480p.mp4", 854, 480, rate=25, frames=250)
        large = encode_piece(folder / "1080p.mp4", 1920, 1080, rate=30, frames=150)
        stock = StockPipeline(len(PHASES))
        stock.run(encode_piece(folder / "warm-up.mp4", 854, 480, rate=25, frames=25))
        detector, model = untrained_detector("yolo11n", 256, TOOLS), untrained_model("default", PHASES)
        default = partial(_analyze, detector, model)
        paper = partial(_analyze, untrained_detector("yolov8n", 640, TOOLS), untrained_model("paper", PHASES))

        stock_time = _time(stock.run, small, SECONDS // 3)
        yield _cost("480p, stock pipeline", stock_time)
        yield _cost("480p, decoding alone", _time(_decode, small, SECONDS))
        for recipe, work, target in (("the same networks and sizes", paper, 3), ("default recipe", default, 8)):
            work(small)
            time = _time(work, small, SECONDS)
            yield _cost(f"480p, {recipe}", time)
            yield Figure(f"480p, {recipe}, speed-up", stock_time / time, "times", target)

        stock_time, decoding = _time(stock.run, large, SECONDS // 3), _time(_decode, large, SECONDS)
        default(large)
        time = _time(default, large, SECONDS)
        yield _cost("1080p30, stock pipeline", stock_time)
        yield _cost("1080p30, decoding alone", decoding)
        yield _cost("1080p30, default recipe", time)
        yield Figure("1080p30, default recipe, speed-up", stock_time / time, "times", 4)
        yield Figure(
            "1080p30, default recipe, against decoding alone", time / decoding, "times", 1.6, lower_is_better=True
        )

        save_detector(detector, folder / "tools")
        save_model(model, folder / "model")
        yield _peak_memory(folder)


def _analyze(detector: Detector, model: PhaseModel, video: Path) -> None:
    scan = scan_video(video, video.with_suffix(".scan"), sampling=model.video.sampling, detector=detector)
    summarize([Part(scan, 0)])
    recognize(model, [Part(scan, 0)])


def _decode(video: Path) -> None:
    with av.open(str(video)) as container:
        container.streams.video[0].thread_type = "AUTO"
        for _ in container.decode(video=0):
            pass


def _time(work: Callable[[Path], object], piece: Path, seconds: int) -> float:
    """Seconds for each second of video."""
    video = repeat_piece(piece, seconds)
    return seconds_for(partial(work, video)) / (inspect_video(video).duration or seconds)


def _cost(name: str, seconds: float) -> Figure:
    return Figure(f"{name}, on {os.cpu_count()} cores", 1000 * seconds, "ms per second", lower_is_better=True)


def _peak_memory(folder: Path) -> Figure:
    """The file has one small frame a second, to be quick. Its scan still has five samples a second."""
    video = repeat_piece(encode_piece(folder / "long.mp4", 320, 180, rate=1, frames=120), HOURS * 3600)
    command = [sys.executable, "-m", "maneuvra", "analyze", "video", str(video)]
    command += ["--model", str(folder / "model"), "--tools", str(folder / "tools")]
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command]))
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return Figure(f"peak memory, analysing {HOURS} hours", megabytes, "MB", 2000, lower_is_better=True)
