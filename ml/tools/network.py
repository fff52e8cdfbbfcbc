"""Ultralytics' YOLO networks, built from the descriptions that come with the library."""

import ml.runtime.offline  # noqa: F401

# isort: split
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from ultralytics.nn.tasks import DetectionModel, parse_model, torch_safe_load, yaml_model_load

from ml.errors import BadInputError
from ml.tools.card import ARCHITECTURES

STRIDES = (8, 16, 32)  # pixels for each cell of the head's three grids; the sides of an input are multiples of the last


def build_network(architecture: str, labels: int) -> nn.Module:
    """With random weights. YOLOv10 and YOLO26 lose their second head, so that one loss and one decoder serve all."""
    if architecture not in ARCHITECTURES:
        raise BadInputError(f"There is no architecture {architecture}. Choose from {', '.join(ARCHITECTURES)}.")
    network: Any = DetectionModel(f"{architecture}.yaml", nc=labels, verbose=False)  # type: ignore[no-untyped-call]
    return with_one_head(network)


def with_one_head(network: Any) -> nn.Module:
    head = network.model[-1]
    head.one2one_cv2 = head.one2one_cv3 = None
    network.end2end = False
    return network  # type: ignore[no-any-return]


def network_from(checkpoint: Path, labels: int) -> tuple[str, nn.Module]:
    """The architecture of an Ultralytics checkpoint of any task, and a detector with all of its weights that fit."""
    weights = dict(read_checkpoint(checkpoint).state_dict())
    architecture = next((name for name in ARCHITECTURES if _fits(name, weights)), None)
    if architecture is None:
        raise BadInputError(f"{checkpoint} holds none of these networks: {', '.join(ARCHITECTURES)}.")
    network = build_network(architecture, labels)
    own = network.state_dict()
    fitting = {name: tensor for name, tensor in weights.items() if name in own and own[name].shape == tensor.shape}
    network.load_state_dict(fitting, strict=False)
    return architecture, network


def read_checkpoint(path: Path) -> nn.Module:
    """Only the classes of torch and Ultralytics are unpickled."""
    if not path.is_file():  # Ultralytics would look for it online
        raise BadInputError(f"There is no file {path}.")
    try:
        saved, _ = torch_safe_load(str(path.absolute()), safe_only=True)  # type: ignore[no-untyped-call]
        network: nn.Module = saved.get("ema") or saved["model"]
        return nn.Module.float(network)
    except Exception as error:  # the loader has no error class of its own
        raise BadInputError(f"{path} is damaged or is not an Ultralytics checkpoint (a .pt file).") from error


def _fits(architecture: str, weights: dict[str, Tensor]) -> bool:
    """Whether `weights` has every layer before the head."""
    with torch.device("meta"):
        layers, _ = parse_model(yaml_model_load(f"{architecture}.yaml"), 3, verbose=False)  # type: ignore[no-untyped-call]
    wanted = layers[:-1].state_dict(prefix="model.")
    return all(name in weights and weights[name].shape == tensor.shape for name, tensor in wanted.items())
