"""Trains a detector of tools within a time budget. It starts no process, so a Celery worker may call it."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch

from ml.errors import BadInputError
from ml.progress import Progress, between, ignore_progress
from ml.runtime.memory import keeping_freed_memory
from ml.runtime.threads import torch_threads
from ml.segmentation.model import best_device
from ml.tools.card import FORMAT_VERSION, DetectorCard
from ml.tools.datasets import Dataset, choose_held_out
from ml.tools.detector import Detector
from ml.tools.network import build_network, network_from
from ml.tools.optimizing import optimize
from ml.tools.recipes import DEFAULT_ARCHITECTURE, plan_recipe
from ml.tools.scoring import evaluate_detector
from ml.tools.views import Views

MOST_MINUTES = 24 * 60
_SCORING = 0.03  # share of the progress


def train_detector(
    dataset: Dataset,
    *,
    start_from: Path | None = None,
    architecture: str | None = None,
    minutes: float = 30,
    hold_out: bool = False,
    seed: int = 0,
    progress: Progress = ignore_progress,
    clock: Callable[[], float] = time.monotonic,
) -> Detector:
    """Trains until `minutes` have passed on `clock`, so the result depends on the machine's speed.

    `start_from` is an Ultralytics checkpoint, which decides the architecture. With `hold_out`, some videos are not
    trained on, and the card has the score on them.
    """
    began = clock()
    if not 0 < minutes <= MOST_MINUTES:
        raise BadInputError(f"The training time must be above 0 and at most {MOST_MINUTES} minutes.")
    if start_from is not None and architecture is not None:
        raise BadInputError("A checkpoint has its own architecture. Give one or the other.")
    held_out = choose_held_out(dataset, seed) if hold_out else []
    seen = dataset.without(held_out)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        if start_from is None:
            architecture = architecture or DEFAULT_ARCHITECTURE
            network = build_network(architecture, len(dataset.labels))
        else:
            architecture, network = network_from(start_from, len(dataset.labels))
    device = best_device()
    recipe = plan_recipe(minutes, cuda=device.type == "cuda", pretrained=start_from is not None)
    training = 1 - _SCORING if held_out else 1
    updates = 0
    ready = clock()
    seconds = max(60 * minutes - (ready - began), 30 * minutes)
    views = Views(seen, recipe)
    with torch_threads(1 if recipe.one_core else torch.get_num_threads()), keeping_freed_memory():
        for share in optimize(network.to(device), views, seed=seed, done=lambda: (clock() - ready) / seconds):
            updates += 1
            progress(training * share)
    card = DetectorCard(
        format_version=FORMAT_VERSION,
        labels=dataset.labels,
        architecture=architecture,
        size=recipe.size,
        training_videos=seen.videos,
        training_images=len(seen.images),
        updates=updates,
        pretrained=start_from is not None,
        seed=seed,
    )
    detector = Detector(card, network)
    if held_out:
        scores = evaluate_detector(detector, dataset.only(held_out), between(progress, training, 1))
        detector.card = replace(card, held_out_videos=held_out, map50=scores.map50)
    return detector
