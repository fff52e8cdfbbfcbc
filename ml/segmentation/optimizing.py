"""Gradient descent on one network."""

import copy
import math
import time
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

from ml.runtime.precision import has_bfloat16
from ml.segmentation.crops import PADDING, Crops
from ml.segmentation.recipes import FEWEST_UPDATES, Recipe

MAX_GRADIENT_NORM = 1.0
WARM_UP = 0.15  # share of the run in which the default recipe's rate rises


def rate_factor(recipe: Recipe, done: float) -> float:
    """The share of the recipe's learning rate to use when the share `done` of the run is over."""
    if recipe.architecture == "peephole_lstm":
        # The paper's 600 updates halve it at update 300 and every 50 after: twelfths of the run.
        return 0.5 ** max(0, math.floor(12 * done + 1e-9) - 5)
    return one_cycle(done)


def one_cycle(done: float) -> float:
    """A short rise, then half a cosine."""
    if done < WARM_UP:
        return 0.04 + 0.96 * done / WARM_UP
    return (1 + math.cos(math.pi * (done - WARM_UP) / (1 - WARM_UP))) / 2


def optimize(network: nn.Module, crops: Crops, *, seed: int, seconds: float = math.inf) -> Iterator[float]:
    """Train `network` in place, yielding the share done after each update.

    A machine too slow for `seconds` hurries through the rest of the schedule, so that the rate still ends low.
    """
    recipe = crops.recipe
    parameters = list(network.parameters())
    device = parameters[0].device
    random = np.random.default_rng(seed)
    noise = torch.Generator(device).manual_seed(seed)
    optimizer = _optimizer(parameters, recipe)
    precision = _precision(device, recipe)
    # Gradients come from a copy in the faster precision, and updates add up in the full one.
    worker = copy.deepcopy(network).to(precision)
    pairs = list(zip(parameters, worker.parameters(), strict=True))
    began = time.monotonic()
    done = 0.0
    update = 0
    while done < 1:
        batch = crops.draw(random)
        values = torch.from_numpy(batch.values).to(device, precision)
        classes = torch.from_numpy(batch.classes).to(device)
        logits = worker(values, torch.from_numpy(batch.lengths).to(device), noise).float()
        loss = nn.functional.cross_entropy(logits.transpose(1, 2), classes, ignore_index=PADDING)
        gradients = torch.autograd.grad(loss, [working for _, working in pairs])
        for parameter, gradient in zip(parameters, gradients, strict=True):
            parameter.grad = gradient.float().contiguous()
        nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM, foreach=True)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * rate_factor(recipe, done)
        optimizer.step()
        with torch.no_grad():
            for parameter, working in pairs:
                working.copy_(parameter)
        update += 1
        by_the_clock = 2 * (time.monotonic() - began) / seconds - 1
        if recipe.architecture != "peephole_lstm":
            by_the_clock = min(by_the_clock, update / FEWEST_UPDATES)
        done = min(1, max(update / recipe.updates, by_the_clock))
        yield done
    optimizer.zero_grad()


def _optimizer(parameters: list[nn.Parameter], recipe: Recipe) -> torch.optim.Optimizer:
    if recipe.architecture == "peephole_lstm":
        return torch.optim.SGD(parameters, lr=recipe.learning_rate)
    return torch.optim.AdamW(
        parameters, lr=recipe.learning_rate, betas=(0.9, 0.99), weight_decay=recipe.weight_decay, fused=True
    )


def _precision(device: torch.device, recipe: Recipe) -> torch.dtype:
    native = device.type == "cpu" and has_bfloat16(device)
    return torch.bfloat16 if native and recipe.architecture != "peephole_lstm" else torch.float32
