"""What a model says of itself. Nothing here imports torch, so the web process can read a card."""

from dataclasses import dataclass

from ml.segmentation.recipes import Recipe
from ml.video.card import VideoCard

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Scores:
    """Agreement with the labels on labelled time, in percent.

    Each figure is averaged over a performer's cases and then over performers.
    """

    accuracy: float
    macro_f1: float
    edit_score: float
    edit_distance: float  # the activity paper's: lower is better
    f1_at_10: float
    f1_at_25: float
    f1_at_50: float
    labels: list[str]
    confusion: list[list[float]]  # seconds; rows true, columns predicted: `labels`, then "no activity"
    accuracy_by_performer: dict[str, float]
    cases: int
    performers: int


@dataclass(frozen=True)
class Card:
    format_version: int
    labels: list[str]
    inputs: list[str]  # what a recording must have, such as "left position"
    recipe: str
    online: bool
    training_cases: list[str]
    performers: int
    scores: Scores | None  # only ever from performers whom the scored model had not seen
    settings: Recipe  # as planned for the time budget; a slow machine may have skipped updates
    channels: int
    seed: int
    video: VideoCard | None = None
