"""The tool detector on m2cai16-tool-locations, with two videos held out, and the cost of detecting.

Training has one thread and is timed by that thread's work, so a busy machine gives the same figure. That is half of
what the target allows.
"""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.figures import Figure, datasets
from ml.runtime.threads import torch_threads
from ml.tools.datasets import Dataset, read_dataset
from ml.tools.detector import Detector
from ml.tools.pictures import load_picture
from ml.tools.scoring import evaluate_detector
from ml.tools.training import train_detector

TEST_VIDEOS = ("v02", "v07")
MINUTES = 30
TARGET = 0.55
TIMED_FRAMES = 200


def figures() -> Iterator[Figure]:
    dataset = read_dataset(datasets() / "tools")
    with torch_threads(1):
        yield from _train_and_score(dataset.without(TEST_VIDEOS), dataset.only(TEST_VIDEOS))


def _train_and_score(seen: Dataset, unseen: Dataset) -> Iterator[Figure]:
    began = time.process_time()
    weights = datasets() / "weights" / "yolo11n-pose.pt"
    detector = train_detector(seen, start_from=weights, minutes=MINUTES, clock=time.process_time)
    yield Figure("tools: training on one core", (time.process_time() - began) / 60, "core-minutes")
    yield Figure("tools: updates", detector.card.updates, "updates")
    scores = evaluate_detector(detector, unseen)
    yield Figure(f"tools: mAP50 on {' and '.join(TEST_VIDEOS)}", scores.map50, "fraction", TARGET)
    for label, precision in scores.by_label.items():
        yield Figure(f"tools: AP50 of {label}", precision, "fraction")
    yield Figure("tools: detection on one core", _ms_per_frame(detector, unseen), "ms/frame")


def _ms_per_frame(detector: Detector, dataset: Dataset) -> float:
    frames = np.stack([load_picture(dataset.images[0], detector.size).pixels] * TIMED_FRAMES)
    detector.detect(frames[:1], [0])
    began = time.process_time()
    detector.detect(frames, np.arange(TIMED_FRAMES))
    return 1000 * (time.process_time() - began) / TIMED_FRAMES
