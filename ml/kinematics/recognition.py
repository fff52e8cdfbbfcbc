"""Gestures, maneuvers or any other track from instrument motion: train, recognize, evaluate."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.errors import BadInputError, UnsuitableRecordingError
from ml.kinematics.features import default_features, paper_features
from ml.kinematics.motion import Motion
from ml.kinematics.refusals import explain_objection
from ml.kinematics.steps import inputs_of, read_steps
from ml.progress import Progress, ignore_progress
from ml.segmentation.card import Scores
from ml.segmentation.evaluation import leave_one_performer_out
from ml.segmentation.folders import load_model, save_model
from ml.segmentation.model import Model
from ml.segmentation.recipes import budget_seconds
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Features, Labelled
from ml.segmentation.training import Options, fit

__all__ = [
    "Example",
    "Model",
    "UnsuitableRecordingError",
    "evaluate",
    "load_model",
    "recognize",
    "save_model",
    "train",
]


@dataclass(frozen=True)
class Example:
    name: str
    performer: str
    motion: Motion
    segments: list[Segment]  # gaps mean "no activity"


def train(
    examples: Sequence[Example],
    *,
    online: bool = False,
    recipe: str = "default",
    minutes: float | None = None,
    seed: int = 0,
    progress: Progress = ignore_progress,
) -> Model:
    """A model of the inputs that all `examples` have. `minutes` shrinks the recipe to fit."""
    options = Options(_shared_inputs(examples), recipe, online, budget_seconds(minutes), seed)
    return fit(_cases(examples, options), options, progress)


def evaluate(
    examples: Sequence[Example],
    *,
    online: bool = False,
    recipe: str = "default",
    minutes: float | None = None,
    progress: Progress = ignore_progress,
) -> Scores:
    """Leave one performer out. `minutes` is for all the folds together."""
    options = Options(_shared_inputs(examples), recipe, online, budget_seconds(minutes))
    return leave_one_performer_out(_cases(examples, options), options, progress)


def recognize(model: Model, motion: Motion, *, guarded: bool = True) -> list[Segment]:
    """Unless it is `guarded`, a recording gets its timeline however unfamiliar it looks."""
    card = model.card
    offered = inputs_of(motion)
    if missing := [name for name in card.inputs if name not in offered]:
        raise UnsuitableRecordingError(
            f"The model needs {', '.join(missing)}, which this recording lacks. "
            "Train a model on recordings like this one."
        )
    features = _features(motion, card.inputs, card.recipe, card.online)
    if features.values.shape[1] != card.channels:
        raise BadInputError("The model's card lists inputs that its weights were not trained on.")
    if not len(features.values):
        raise UnsuitableRecordingError(
            "This recording has no stretch of time with all the instruments that the model needs."
        )
    if guarded and (objection := model.object_to(features)):
        raise UnsuitableRecordingError(explain_objection(objection))
    return model.segment(features)


def _shared_inputs(examples: Sequence[Example]) -> list[str]:
    if not examples:
        raise BadInputError("There are no labelled recordings to learn from.")
    shared = inputs_of(examples[0].motion)
    for example in examples:
        offered = inputs_of(example.motion)
        shared = [name for name in shared if name in offered]
        if not shared:
            raise BadInputError(f"{example.name} has no instrument in common with the other recordings.")
    return shared


def _cases(examples: Sequence[Example], options: Options) -> list[Labelled]:
    return [
        Labelled(
            example.name,
            example.performer,
            _features(example.motion, options.inputs, options.recipe, options.online),
            example.segments,
        )
        for example in examples
    ]


def _features(motion: Motion, inputs: list[str], recipe: str, online: bool) -> Features:
    describe = paper_features if recipe == "paper" else default_features
    return describe(read_steps(motion, inputs), online=online)
