"""Scans with chosen boxes and motion, and no pictures."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ml.tools.detections import Detections
from ml.video.areas import WHOLE
from ml.video.sampling import DEFAULT
from ml.video.scans import Part, Scan

LABELS = ["Grasper", "Hook", "SpecimenBag"]


def make_part(samples, boxes=None, *, rate=5, offset=0.0, lost=(), motion=0.0, change=0.0, labels=LABELS, **fields):
    """`boxes`: rows of sample, label, the centre's x and y, and optionally a score. The frame is square."""
    usable = np.ones(samples, bool)
    usable[list(lost)] = False
    detections = None
    if boxes is not None:
        rows = sorted((row, labels.index(label), x, y, *(score or [0.9])) for row, label, x, y, *score in boxes)
        table = np.array(rows).reshape(-1, 5)
        box = np.hstack([table[:, 2:4] - 0.05, table[:, 2:4] + 0.05], dtype=np.float32)
        detections = Detections(labels, table[:, 0] / rate, table[:, 1].astype(np.int64), box, np.float32(table[:, 4]))
    measures = motion * usable.astype(float), change * np.ones(samples), np.zeros((samples, 3), np.int64)
    scan = Scan(
        Path("scan"), replace(DEFAULT, rate=rate), samples / rate, False, WHOLE, 1, usable, *measures, detections
    )
    return Part(replace(scan, **fields), offset)


def moving(label, across, down=0.5, first=0):
    """The boxes of one tool in successive samples."""
    across, down = np.broadcast_arrays(across, down)
    return [(first + row, label, x, y) for row, (x, y) in enumerate(zip(across, down, strict=True))]
