"""From labelled features to a model."""

import math
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass

import torch

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.segmentation.card import FORMAT_VERSION, Card
from ml.segmentation.crops import Crops
from ml.segmentation.decoding import learn_surprise
from ml.segmentation.model import Model, best_device
from ml.segmentation.optimizing import optimize
from ml.segmentation.recipes import find_recipe, shrink
from ml.segmentation.sequences import Labelled, step_classes

REPORT_EVERY = 0.2  # seconds


@dataclass(frozen=True)
class Options:
    inputs: list[str]  # what the features were made from, for the card
    recipe: str = "default"
    online: bool = False
    seconds: float = math.inf  # a budget that shrinks the recipe
    seed: int = 0


def fit(cases: Sequence[Labelled], options: Options, progress: Progress = ignore_progress) -> Model:
    labels = sorted({segment.label for case in cases for segment in case.segments})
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
    model.surprise = torch.from_numpy(learn_surprise(classes, len(labels) + 1)).float()
    _train_networks(model.to(best_device()), crops, options, progress)
    return model


def _train_networks(model: Model, crops: Crops, options: Options, progress: Progress) -> None:
    """Train the networks side by side, which uses cores far better than splitting such small matrices.

    They run in threads, as a Celery worker may not start processes. `progress` is called from this thread
    only, and when it raises they all stop.
    """
    count = len(model.networks)
    cores = torch.get_num_threads()
    threads = min(count, cores)
    seconds = options.seconds / math.ceil(count / threads)
    shares = [0.0] * count
    stop = threading.Event()

    def train(index: int) -> None:
        torch.set_num_threads(cores if crops.recipe.architecture == "peephole_lstm" else 1)
        for share in optimize(
            model.networks[index], crops, seed=options.seed * count + index, seconds=seconds
        ):
            shares[index] = share
            if stop.is_set():
                return

    pool = ThreadPoolExecutor(threads)
    try:
        pending = {pool.submit(train, index) for index in range(count)}
        while pending:
            finished, pending = wait(pending, REPORT_EVERY, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            progress(sum(shares) / count)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)
