"""What a model says of itself. Nothing here imports torch, so the web process can read a card."""

from dataclasses import dataclass, replace
from typing import Literal

from ml.segmentation.recipes import Recipe
from ml.video.card import VideoCard

FORMAT_VERSION = 1
CARD = "card.json"
WEIGHTS = "weights.safetensors"

HeldOutBy = Literal["performers", "cases"]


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
    performers: int  # 0 where nobody was named
    scores: Scores | None  # only ever from cases that the scored model had not seen
    settings: Recipe  # as planned for the time budget; a slow machine may have skipped updates
    channels: int
    seed: int
    video: VideoCard | None = None
    held_out_by: HeldOutBy = "performers"  # with "cases", it may have seen others by the same people


def without_names(card: Card) -> Card:
    """Every member of a site sees a card, and so do other sites. A manifest's file names may be those of patients."""
    scores = card.scores
    if scores:
        accuracies = enumerate(sorted(scores.accuracy_by_performer.values(), reverse=True), 1)
        scores = replace(scores, accuracy_by_performer={f"Performer {number}": one for number, one in accuracies})
    cases = [f"Case {number + 1}" for number in range(len(card.training_cases))]
    return replace(card, training_cases=cases, scores=scores)
