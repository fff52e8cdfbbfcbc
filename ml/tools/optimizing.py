"""Gradient descent on a YOLO network with Ultralytics' loss, for a given time.

Ultralytics' own trainer counts in epochs, has no bfloat16 on a CPU, writes caches beside the images and fetches files.
"""

import ml.runtime.offline  # noqa: F401

# isort: split
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from ultralytics.utils.loss import v8DetectionLoss

from ml.runtime.precision import has_bfloat16, quick_precision
from ml.tools.muon import Muon, suits_muon
from ml.tools.views import Batch, Views

GAINS = {"box": 7.5, "cls": 1.5, "dfl": 1.5}  # Ultralytics' own but for the label's, tripled: tools look alike
WARM_UP = 0.04  # share of the run in which the rate rises
CALM = 0.85  # after this share of the run, views are distorted less
CALM_STRENGTH = 0.4
MAX_GRADIENT_NORM = 10.0


def optimize(network: Any, views: Views, *, seed: int, done: Callable[[], float]) -> Iterator[float]:
    """Train `network` in place until `done()`, the share of the time used, reaches 1. Yields it after each update."""
    recipe = views.recipe
    device = next(network.parameters()).device
    precision = torch.bfloat16 if has_bfloat16(device) else torch.float32
    network.to(memory_format=torch.channels_last).train()
    network.model[: recipe.frozen].requires_grad_(False).eval()
    network.model[-1].dfl.requires_grad_(False)
    network.args = SimpleNamespace(**GAINS)
    criterion = v8DetectionLoss(network)
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    muon = Muon([parameter for parameter in parameters if suits_muon(parameter)], recipe.decay, precision)
    adam = torch.optim.Adam([parameter for parameter in parameters if not suits_muon(parameter)], fused=True)
    norms = [module for module in network.modules() if isinstance(module, torch.nn.BatchNorm2d)]
    random = np.random.default_rng(seed)
    share = 0.0
    updates = 0
    while share < 1:
        batch = views.draw(random, recipe.distortion * (1 if share < CALM else CALM_STRENGTH))
        images = torch.from_numpy(batch.pixels).to(device).permute(0, 3, 1, 2).to(precision) / 255
        for norm in norms:  # in a short run, the usual slow average would lag behind the weights
            norm.momentum = max(0.03, 5 / (updates + 5))
        with quick_precision(device):
            outputs = network(images)
        outputs.update(boxes=outputs["boxes"].float(), scores=outputs["scores"].float())
        network.zero_grad()
        criterion(outputs, _targets(batch))[0].sum().backward()  # type: ignore[no-untyped-call]
        if torch.nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM, foreach=True).isfinite():
            rate = recipe.rate * min(0.02 + share / WARM_UP, 1 - share)
            adam.param_groups[0]["lr"] = rate
            adam.step()
            muon.step(rate)
        updates += 1
        share = min(done(), 1.0)
        yield share


def _targets(batch: Batch) -> dict[str, Tensor]:
    near, far = torch.split(torch.from_numpy(batch.box), 2, dim=1)
    return {
        "batch_idx": torch.from_numpy(batch.view).float(),
        "cls": torch.from_numpy(batch.label).float(),
        "bboxes": torch.cat([(near + far) / 2, far - near], dim=1),
    }
