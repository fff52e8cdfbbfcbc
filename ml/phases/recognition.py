"""Phases, gestures or any other track from video: train, recognize, evaluate."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ml.errors import BadInputError, UnsuitableRecordingError
from ml.kinematics.motion import Motion
from ml.phases.examples import Example, Selection
from ml.phases.footage import Footage
from ml.phases.model import PhaseModel
from ml.phases.recipes import DEFAULT_MINUTES, find_sampling
from ml.phases.training import Options, fit, new_model
from ml.progress import Progress, ignore_progress
from ml.segmentation import folders
from ml.segmentation.card import Scores
from ml.segmentation.evaluation import leave_each_out
from ml.segmentation.folders import save_model
from ml.segmentation.model import best_device
from ml.segmentation.recipes import budget_seconds
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import labels_of
from ml.video.sampling import Sampling
from ml.video.scans import Part

__all__ = [
    "Example",
    "PhaseModel",
    "Selection",
    "UnsuitableRecordingError",
    "compare",
    "evaluate",
    "load_model",
    "recognize",
    "save_model",
    "train",
    "untrained_model",
]


def train(
    examples: Sequence[Example],
    *,
    recipe: str = "default",
    minutes: float | None = None,
    start_from: Path | None = None,
    selection: Selection = Selection(),  # noqa: B008 (it is frozen)
    seed: int = 0,
    progress: Progress = ignore_progress,
) -> PhaseModel:
    """`minutes` shrinks the recipe to fit; the default recipe keeps to DEFAULT_MINUTES by itself."""
    options = Options(recipe, _seconds(recipe, minutes), start_from, selection, seed)
    return fit(_usable(examples, recipe), options, progress)


def evaluate(
    examples: Sequence[Example],
    *,
    left_out: Sequence[str] | None = None,
    recipe: str = "default",
    minutes: float | None = None,
    start_from: Path | None = None,
    selection: Selection = Selection(),  # noqa: B008 (it is frozen)
    progress: Progress = ignore_progress,
) -> Scores:
    """Leave each performer out in turn, or those in `left_out` at once. `minutes` is for all the folds together."""
    examples = _usable(examples, recipe)
    performers = _performers(examples)
    options = Options(recipe, _seconds(recipe, minutes), start_from, selection)
    if left_out is not None:
        return score(_hold_out(examples, options, _find_performers(left_out, performers), progress))
    if minutes is not None:
        options = replace(options, seconds=options.seconds / len(performers))
    return leave_each_out(performers, partial(_hold_out, examples, options), progress)


def compare(model: PhaseModel, example: Example) -> Comparison:
    """The model's timeline beside the example's own, however unfamiliar the example looks."""
    predicted = model.segment(example.footage, example.motion)
    return Comparison(example.performer, example.segments, predicted, float(example.footage.end[-1]))


def recognize(
    model: PhaseModel, parts: Sequence[Part], motion: Motion | None = None, progress: Progress = ignore_progress
) -> list[Segment]:
    _check_sampling(parts, model.video.sampling)
    footage = Footage(parts)
    if not len(footage):
        raise UnsuitableRecordingError("This video has no picture to analyse: all of it is signal loss.")
    if model.palettes.are_unlike(footage):
        raise UnsuitableRecordingError(
            "This video is far from the model's training data: its colours are those of another scene or camera. "
            "Check its procedure, or train a model on videos like it."
        )
    return model.segment(footage, motion, progress)


def load_model(folder: Path) -> PhaseModel:
    return folders.load_weights(folder, PhaseModel)


def untrained_model(recipe: str, labels: list[str]) -> PhaseModel:
    """It takes as long to run as a trained one, and refuses nothing."""
    return new_model([], Options(recipe), labels).to(best_device())


def _hold_out(
    examples: list[Example], options: Options, left_out: Collection[str], progress: Progress
) -> list[Comparison]:
    model = fit([example for example in examples if example.performer not in left_out], options, progress)
    return [compare(model, example) for example in examples if example.performer in left_out]


def _seconds(recipe: str, minutes: float | None) -> float:
    return budget_seconds(DEFAULT_MINUTES if minutes is None and recipe == "default" else minutes)


def _usable(examples: Sequence[Example], recipe: str) -> list[Example]:
    sampling = find_sampling(recipe)
    for example in examples:
        _check_sampling(example.parts, sampling)
    usable = [example for example in examples if len(example.footage)]
    if not _performers(usable):
        raise BadInputError("There is nothing to learn from: no label falls on video with a picture.")
    return usable


def _performers(examples: Sequence[Example]) -> list[str]:
    """Those with a label on usable footage."""
    labels = labels_of(examples)
    return sorted({example.performer for example in examples if (example.classes(labels) < len(labels)).any()})


def _find_performers(names: Sequence[str], performers: list[str]) -> set[str]:
    wanted = {name.strip().casefold() for name in names}
    found = {performer for performer in performers if performer.casefold() in wanted}
    if len(found) < len(wanted) or len(found) == len(performers):
        raise BadInputError(f"Hold out some, but not all, of the labelled performers: {', '.join(performers)}.")
    return found


def _check_sampling(parts: Sequence[Part], sampling: Sampling) -> None:
    if any(part.scan.sampling != sampling for part in parts):
        raise BadInputError("The video was scanned for another recipe than this model's.")
