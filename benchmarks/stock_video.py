"""The key-frame paper's pipeline as anyone would write it, to time Maneuvra against. Its weights are random."""

import ml.runtime.offline  # noqa: F401

# isort: split
import os
from collections import deque
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from pytorchvideo.models.x3d import create_x3d
from ultralytics.models.yolo.model import YOLO

RATE = 6  # samples a second
CLIP = 16  # samples
SIZE = 224


class StockPipeline:
    def __init__(self, phases: int) -> None:
        self._detector: Any = YOLO("yolov8n.yaml")
        self._detector.predict(np.zeros((480, 854, 3), np.uint8), device="cpu", verbose=False)  # sets its own threads
        sizes = {"input_clip_length": CLIP, "input_crop_size": SIZE, "model_num_class": phases}
        self._networks = [create_x3d(**sizes).eval() for _ in ("colour", "flow")]  # X3D-M

    def run(self, path: Path) -> list[int]:
        """A phase for each second."""
        torch.set_num_threads(os.cpu_count() or 1)
        cv2.setNumThreads(os.cpu_count() or 1)
        capture = cv2.VideoCapture(str(path))
        frame_rate = capture.get(cv2.CAP_PROP_FPS)
        clips: list[deque[torch.Tensor]] = [deque(maxlen=CLIP), deque(maxlen=CLIP)]
        before = None
        phases = []
        frames = samples = 0
        while capture.grab():
            frames += 1
            if (frames - 1) * RATE < samples * frame_rate:
                continue
            samples += 1
            frame = capture.retrieve()[1]
            self._detector.predict(frame, device="cpu", verbose=False)
            small = cv2.resize(frame, (SIZE, SIZE))
            grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
            clips[0].append(torch.from_numpy(cv2.cvtColor(small, cv2.COLOR_BGR2RGB)).permute(2, 0, 1) / 255)
            clips[1].append(_flow_magnitude(grey if before is None else before, grey).expand(3, -1, -1))
            before = grey
            if samples % RATE == 0:
                phases.append(self._classify(clips))
        capture.release()
        return phases

    @torch.inference_mode()
    def _classify(self, clips: list[deque[torch.Tensor]]) -> int:
        filled = [torch.stack([clip[0]] * (CLIP - len(clip)) + list(clip), dim=1)[None] for clip in clips]
        return int(
            torch.cat([network(clip) for network, clip in zip(self._networks, filled, strict=True)]).sum(0).argmax()
        )


def _flow_magnitude(before: Any, after: Any) -> torch.Tensor:
    flow = cv2.calcOpticalFlowFarneback(before, after, None, 0.5, 3, 15, 3, 5, 1.2, 0)
    return torch.from_numpy(cv2.magnitude(flow[..., 0], flow[..., 1]))
