"""Writes a simulated trial as the files that a recorder and a labeller would give."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ml.segmentation.segments import Segment
from ml.simulation.trial import Trial


def write_kinematics(trial: Trial, path: Path) -> None:
    """A signal file: time, then each hand's position in metres, orientation and grip."""
    names = ["time"]
    columns = [trial.motion.hands["left"].time]
    for side, hand in trial.motion.hands.items():
        names += [f"{side}_{name}" for name in ("x_m", "y_m", "z_m", "qw", "qx", "qy", "qz", "grip")]
        columns += [signal for signal in (hand.position, hand.orientation, hand.grip) if signal is not None]
    np.savetxt(path, np.column_stack(columns), fmt="%.6f", delimiter=",", header=",".join(names), comments="")


def write_labels(segments: Iterable[Segment], path: Path) -> None:
    """A labels file: start, end and label, in seconds."""
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["start", "end", "label"])
        table.writerows([f"{segment.start:.6f}", f"{segment.end:.6f}", segment.label] for segment in segments)
