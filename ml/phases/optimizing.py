"""Gradient descent on one stream."""

import copy
import math
import time
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from ml.phases.clips import Batch, Clips
from ml.phases.footage import Kind
from ml.phases.streams import Stream
from ml.runtime.precision import quick_precision
from ml.segmentation.optimizing import one_cycle

FEWEST_UPDATES = 20  # along time; a budget that allows fewer is overrun
SHORTEST_RUN = 1000  # updates along time, where a few cases have too few key frames to fill their epochs
SMOOTHING = 0.1  # of the labels along time, where no boundary is exact
PAPER_DECAY = 0.7  # of the learning rate, ten times in a run
PATIENCE = 10  # epochs without a better loss on the cases held back
CHECKED_CLIPS = 256
_PIXELS_AT_ONCE = {"cpu": 2**21, "cuda": 2**23}  # a larger batch is added up in pieces, which bounds the memory


def optimize(
    stream: Stream, kind: Kind, clips: Clips, held_back: Clips | None, *, seed: int, seconds: float
) -> Iterator[float]:
    """Train `stream` in place, yielding the share done. A run that would outlast `seconds` is hurried to fit."""
    recipe = stream.recipe
    device = stream.head.weight.device
    random = np.random.default_rng(seed)
    noise = torch.Generator(device).manual_seed(seed)
    stream.train().blocks.to(memory_format=torch.channels_last_3d)
    optimizer = torch.optim.AdamW(stream.parameters(), recipe.learning_rate, weight_decay=recipe.weight_decay)
    epoch = math.ceil(len(clips) / recipe.batch)
    updates = max(recipe.epochs * epoch, SHORTEST_RUN if recipe.along_time else 1)
    at_once = min(recipe.batch, max(2, _PIXELS_AT_ONCE[device.type] // (recipe.clip * recipe.height * recipe.width)))
    stopping = _EarlyStopping(stream, kind, held_back, at_once)
    began = time.monotonic()
    done = 0.0
    update = 0
    while done < 1:
        optimizer.zero_grad()
        for _ in range(recipe.batch // at_once):
            loss = _loss(stream, clips.draw(kind, at_once, random, device), noise)
            (loss * at_once / recipe.batch).backward()  # type: ignore[no-untyped-call]
            if not recipe.along_time and time.monotonic() - began > seconds:
                break  # on a CPU, one of the paper's batches takes minutes
            yield done
        factor = one_cycle(done) if recipe.along_time else PAPER_DECAY ** math.floor(10 * done)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * factor
        optimizer.step()
        update += 1
        by_the_clock = (time.monotonic() - began) / seconds
        done = max(update / updates, min(by_the_clock, update / FEWEST_UPDATES if recipe.along_time else 1))
        if update % epoch == 0 and stopping.is_due():
            break
    optimizer.zero_grad()
    stopping.restore_best()
    stream.eval()
    yield 1.0


def _loss(stream: Stream, batch: Batch, noise: torch.Generator | None) -> Tensor:
    with quick_precision(batch.clips.device):
        logits = stream.classify(stream(batch.clips, noise), batch.hours)
    smoothing = SMOOTHING if stream.recipe.along_time else 0.0
    return nn.functional.cross_entropy(logits.float(), batch.classes, label_smoothing=smoothing)


class _EarlyStopping:
    """Keeps the weights of the epoch that did best on `clips`. With none, training runs to its end."""

    def __init__(self, stream: Stream, kind: Kind, clips: Clips | None, at_once: int) -> None:
        self._stream, self._kind, self._clips, self._at_once = stream, kind, clips, at_once
        self._losses: list[float] = []
        self._best: dict[str, Tensor] | None = None

    @torch.no_grad()
    def is_due(self) -> bool:
        if self._clips is None:
            return False
        stream, clips = self._stream.eval(), self._clips
        keys = np.arange(0, len(clips), math.ceil(len(clips) / CHECKED_CLIPS))
        pieces = np.array_split(keys, math.ceil(len(keys) / self._at_once))
        batches = (clips.load(self._kind, piece, stream.head.weight.device) for piece in pieces)
        self._losses.append(sum(_loss(stream, batch, None).item() for batch in batches))
        stream.train()
        since_best = len(self._losses) - 1 - int(np.argmin(self._losses))
        if since_best == 0:
            self._best = copy.deepcopy(stream.state_dict())
        return since_best >= PATIENCE

    def restore_best(self) -> None:
        if self._best is not None:
            self._stream.load_state_dict(self._best)
