"""What a detector says of itself. Nothing here imports torch, so the web process can read a card."""

from dataclasses import dataclass, field

FORMAT_VERSION = 1
ARCHITECTURES = (
    *(f"{family}{scale}" for scale in "nsmlx" for family in ("yolo11", "yolov8", "yolo26", "yolo12", "yolov10")),
    *(f"yolov9{scale}" for scale in "tsmce"),
    "yolov10b",
)


@dataclass(frozen=True)
class DetectorScores:
    """Average precision at an overlap (IoU) of 0.5, from 0 to 1."""

    map50: float
    by_label: dict[str, float]  # only the labels that the scored pictures have


@dataclass(frozen=True)
class DetectorCard:
    format_version: int
    labels: list[str]
    architecture: str
    size: int  # the long side of the network's input, in pixels
    training_videos: list[str] = field(default_factory=list)
    training_images: int = 0
    held_out_videos: list[str] = field(default_factory=list)
    map50: float | None = None  # only ever from `held_out_videos`, which the detector has not seen
    updates: int = 0  # as many as fitted into the time budget
    pretrained: bool = False
    seed: int = 0
