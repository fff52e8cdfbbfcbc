"""The thresholds of the room-tracking paper, in metres and seconds so that they hold at any frame rate."""

import math
from dataclasses import dataclass, fields

from ml.errors import BadInputError

# T11 on each detector's own scale. AlphaPose's 2 is two thirds of its best score, which is about 3.
MIN_SCORES = {"alphapose": 2.0, "yolo": 0.5, "openpose": 0.3, "coco": 0.3, "mot": 0.0}
LONGEST_CORE = 120.0  # seconds
RUNNING_SPEED = 2.0  # metres a second; with T13, which the paper set for 60 fps, it bounds one frame's move


@dataclass(frozen=True)
class PaperOptions:
    min_score: float | None = None  # T11; by default, the detector's own
    min_ankle: float = 0.6  # T12
    max_step: float = 0.4  # T13, metres
    memory: float = 1.0  # T14, seconds
    core_seconds: float | None = None  # T21; by default, half the recording and at most 120
    max_distance: float = 1.2  # T22, metres
    min_similarity: float = 0.6  # T23; skipped without video

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None and not math.isfinite(value):
                raise BadInputError(f"The paper's {field.name} must be a finite number.")
            if value is not None and value < 0 and field.name not in ("min_score", "min_similarity"):
                raise BadInputError(f"The paper's {field.name} cannot be negative.")
        if self.min_ankle > 1 or abs(self.min_similarity) > 1:
            raise BadInputError("The paper's min_ankle is a confidence and min_similarity a correlation: at most 1.")
