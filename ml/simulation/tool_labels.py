"""Writes simulated frames with the true boxes of their instruments, as a dataset in YOLO form."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from ml.simulation.camera import HEIGHT, WIDTH
from ml.simulation.rendering import draw_frames, make_instruments
from ml.simulation.trial import RATE, Trial

LABEL = "Needle driver"


def write_tool_dataset(trials: Iterable[Trial], folder: Path, *, frames_each: int = 60) -> None:
    """Each trial is one video, of which about `frames_each` evenly spread frames are written."""
    for kind in ("images", "labels"):
        (folder / kind).mkdir(parents=True, exist_ok=True)
    (folder / "classes.txt").write_text(f"{LABEL}\n", encoding="utf-8")
    for number, trial in enumerate(trials, 1):
        every = max(1, round(trial.motion.duration * RATE / frames_each))
        boxes = np.stack([instrument.box[::every] for instrument in make_instruments(trial)], axis=1)
        shares = (boxes / ([WIDTH, HEIGHT] * 2)).clip(0, 1)
        for index, (image, box) in enumerate(zip(draw_frames(trial, every), shares, strict=True)):
            name = f"simulated{number:02}_{index * every:06}"
            rows = np.column_stack([np.zeros(len(box)), (box[:, :2] + box[:, 2:]) / 2, box[:, 2:] - box[:, :2]])
            (folder / "images" / f"{name}.jpg").write_bytes(cv2.imencode(".jpg", image)[1].tobytes())
            np.savetxt(folder / "labels" / f"{name}.txt", rows, "%d %.5f %.5f %.5f %.5f")
