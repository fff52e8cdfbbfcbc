"""From labelled features to a model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.segmentation.card import FORMAT_VERSION, Card
from ml.segmentation.cores import run_side_by_side
from ml.segmentation.crops import Crops
from ml.segmentation.decoding import learn_surprise
from ml.segmentation.familiarity import Familiarity
from ml.segmentation.habits import Habits
from ml.segmentation.model import Model, best_device
from ml.segmentation.optimizing import optimize
from ml.segmentation.recipes import Recipe, find_recipe, shrink
from ml.segmentation.sequences import Features, Indices, Labelled, labels_of, step_classes
from ml.segmentation.stillness import learn_stillness

DISAGREEMENT_CASES = 5


@dataclass(frozen=True)
class Options:
    inputs: list[str]  # what the features were made from, for the card
    recipe: str = "default"
    online: bool = False
    seconds: float = math.inf  # a budget that shrinks the recipe
    seed: int = 0
    settings: Recipe | None = None  # in place of the named recipe's
    guarded: bool = True  # whether it learns what to object to


def fit(cases: Sequence[Labelled], options: Options, progress: Progress = ignore_progress) -> Model:
    cases = [case for case in cases if len(case.features.values)]
    labels = labels_of(cases)
    classes = [step_classes(case, labels) for case in cases]
    if not any((timeline < len(labels)).any() for timeline in classes):
        raise BadInputError("There is nothing to learn from: no label falls on recorded time.")
    recipe = options.settings or find_recipe(options.recipe, online=options.online)
    recipe = shrink(recipe, seconds=options.seconds, cores=torch.get_num_threads())
    seen = [(view, own) for case, own in zip(cases, classes, strict=True) for view in (case.features, *case.variants)]
    crops = Crops([view for view, _ in seen], [own for _, own in seen], recipe)
    card = Card(
        format_version=FORMAT_VERSION,
        labels=labels,
        inputs=options.inputs,
        recipe=options.recipe,
        online=options.online,
        training_cases=[case.name for case in cases],
        performers=len({case.performer for case in cases}),
        scores=None,
        settings=recipe,
        channels=len(crops.mean),
        seed=options.seed,
    )
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(options.seed)
        model = Model(card, guarded=options.guarded)
    model.mean = torch.from_numpy(crops.mean)
    model.scale = torch.from_numpy(crops.scale)
    _learn_statistics(model, cases, classes)
    prepared = _learn_guards(model, cases) if options.guarded else []
    _train_networks(model.to(best_device()), crops, options, progress)
    if prepared and recipe.networks > 1:
        some = prepared[:: math.ceil(len(prepared) / DISAGREEMENT_CASES)]
        model.habits.write(model.habits.read().allowing_for(max(model.disagreement(features) for features in some)))
    return model


def _learn_statistics(model: Model, cases: Sequence[Labelled], classes: Sequence[Indices]) -> None:
    idle = len(model.card.labels)
    model.surprise = torch.from_numpy(learn_surprise(classes, idle + 1)).float()
    stillness = learn_stillness([case.features for case in cases], [own != idle for own in classes])
    model.stillness = torch.tensor(stillness, dtype=torch.float32)


def _learn_guards(model: Model, cases: Sequence[Labelled]) -> list[Features]:
    """Returns the cases as the model prepares them."""
    prepared = [replace(case, features=model.prepare(case.features)) for case in cases]
    active = [case for case in prepared if len(case.features.values)]
    features = [case.features for case in active]
    performers = [case.performer for case in active]
    classes = [step_classes(case, model.card.labels) for case in active]
    model.familiarity.write(Familiarity.learn(features, classes, performers, len(model.card.labels) + 1))
    model.habits.write(Habits.learn(features, performers, model.card.channels))
    return features


def _train_networks(model: Model, crops: Crops, options: Options, progress: Progress) -> None:
    count, cores = len(model.networks), torch.get_num_threads()
    seconds = options.seconds / math.ceil(count / cores)
    runs = [
        optimize(network, crops, seed=options.seed * count + index, seconds=seconds)
        for index, network in enumerate(model.networks)
    ]
    run_side_by_side(runs, progress, cores_each=cores if crops.recipe.architecture == "peephole_lstm" else 1)
