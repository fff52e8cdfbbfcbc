"""From labelled features to a model."""

import math
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from dataclasses import dataclass, replace

import torch

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.segmentation.card import FORMAT_VERSION, Card
from ml.segmentation.cores import network_threads
from ml.segmentation.crops import Crops
from ml.segmentation.decoding import learn_surprise
from ml.segmentation.model import Model, best_device
from ml.segmentation.optimizing import optimize
from ml.segmentation.recipes import find_recipe, shrink
from ml.segmentation.sequences import Features, Indices, Labelled, labels_of, step_classes
from ml.segmentation.stillness import learn_stillness

DISAGREEMENT_CASES = 5
REPORT_EVERY = 0.2  # seconds


@dataclass(frozen=True)
class Options:
    inputs: list[str]  # what the features were made from, for the card
    recipe: str = "default"
    online: bool = False
    seconds: float = math.inf  # a budget that shrinks the recipe
    seed: int = 0


def fit(cases: Sequence[Labelled], options: Options, progress: Progress = ignore_progress) -> Model:
    cases = [case for case in cases if len(case.features.values)]
    labels = labels_of(cases)
    classes = [step_classes(case, labels) for case in cases]
    if not any((timeline < len(labels)).any() for timeline in classes):
        raise BadInputError("There is nothing to learn from: no label falls on recorded time.")
    recipe = find_recipe(options.recipe, online=options.online)
    recipe = shrink(recipe, seconds=options.seconds, cores=torch.get_num_threads())
    crops = Crops([case.features for case in cases], classes, recipe)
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
        model = Model(card)
    model.mean = torch.from_numpy(crops.mean)
    model.scale = torch.from_numpy(crops.scale)
    prepared = _learn_statistics(model, cases, classes)
    _train_networks(model.to(best_device()), crops, options, progress)
    if recipe.networks > 1:
        some = prepared[:: math.ceil(len(prepared) / DISAGREEMENT_CASES)]
        model.habits.allow_for(max(model.disagreement(features) for features in some))
    return model


def _learn_statistics(model: Model, cases: Sequence[Labelled], classes: Sequence[Indices]) -> list[Features]:
    """All that needs no network. Returns the cases as the model prepares them."""
    idle = len(model.card.labels)
    model.surprise = torch.from_numpy(learn_surprise(classes, idle + 1)).float()
    stillness = learn_stillness([case.features for case in cases], [own != idle for own in classes])
    model.stillness = torch.tensor(stillness, dtype=torch.float32)
    prepared = [replace(case, features=model.prepare(case.features)) for case in cases]
    active = [case for case in prepared if len(case.features.values)]
    features = [case.features for case in active]
    performers = [case.performer for case in active]
    model.familiarity.learn(features, [step_classes(case, model.card.labels) for case in active], performers)
    model.habits.learn(features, performers)
    return features


def _train_networks(model: Model, crops: Crops, options: Options, progress: Progress) -> None:
    """`progress` is called from this thread only, and when it raises every network stops."""
    count = len(model.networks)
    seconds = options.seconds / math.ceil(count / torch.get_num_threads())
    shares = [0.0] * count
    stop = threading.Event()

    def train(index: int) -> None:
        seed = options.seed * count + index
        for share in optimize(model.networks[index], crops, seed=seed, seconds=seconds):
            shares[index] = share
            if stop.is_set():
                return

    with network_threads(crops.recipe) as pool:
        try:
            pending = {pool.submit(train, index) for index in range(count)}
            while pending:
                finished, pending = wait(pending, REPORT_EVERY, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                progress(sum(shares) / count)
        finally:
            stop.set()
