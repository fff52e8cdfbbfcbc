"""A model on disk: safetensors weights and a JSON card. Nothing in either is unpickled or executed."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec
import safetensors.torch
import torch

from ml.errors import BadInputError
from ml.segmentation.card import CARD, FORMAT_VERSION, WEIGHTS, Card
from ml.segmentation.model import Model, best_device
from ml.video import sampling

__all__ = [
    "CARD",
    "WEIGHTS",
    "Savable",
    "check_folder",
    "load_model",
    "load_weights",
    "read_weights",
    "save_model",
    "write_folder",
]

MOST_LABELS = 1000
VIDEO_FEATURES = {"streams", "grids", "kinematics"}

Built = TypeVar("Built", bound=torch.nn.Module)


class Savable(Protocol):
    card: Card

    def state_dict(self) -> dict[str, torch.Tensor]: ...


class _Version(msgspec.Struct):
    format_version: int


def save_model(model: Savable, folder: Path) -> None:
    write_folder(folder, model.card, model.state_dict())


def write_folder(folder: Path, card: object, state: Mapping[str, torch.Tensor]) -> None:
    weights = {name: tensor.cpu().contiguous() for name, tensor in state.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_bytes(safetensors.torch.save(weights))
        (folder / CARD).write_bytes(msgspec.json.format(msgspec.json.encode(card)) + b"\n")
    except OSError as error:
        raise BadInputError(f"The model can't be written to {folder}: {error.strerror}.") from error


def load_model(folder: Path) -> Model:
    return load_weights(folder, Model)


def load_weights(folder: Path, build: Callable[[Card], Built]) -> Built:
    check_folder(folder, "a model folder")
    card = _read_card(folder / CARD)
    with torch.device("meta"):  # so that no size in the card allocates memory
        model = build(card)
    model.load_state_dict(read_weights(folder, like=model.state_dict()), assign=True)
    return model.to(best_device())


def check_folder(folder: Path, what: str) -> None:
    for name in (CARD, WEIGHTS):
        if not (folder / name).is_file():
            raise BadInputError(f"{folder} is not {what}: it has no {name}.")


def _read_card(path: Path) -> Card:
    try:
        text = path.read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).format_version
        card = msgspec.json.decode(text, type=Card) if version == FORMAT_VERSION else None
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise BadInputError(f"{path} is not a model's card: {error}.") from error
    if card is None:
        raise BadInputError(
            f"{path} has format {version}, and this version of Maneuvra reads format {FORMAT_VERSION}. "
            "Train the model again."
        )
    if "\\u0000" in text:  # which PostgreSQL cannot store
        raise BadInputError(f"{path} is not a model's card: it holds a NUL character.")
    if not _is_usable(card):
        raise BadInputError(f"{path} is not a model's card: its settings describe no usable network.")
    if (scores := card.scores) and {len(scores.confusion), *map(len, scores.confusion)} != {len(scores.labels) + 1}:
        raise BadInputError(f"{path} is not a model's card: its confusion matrix does not fit its labels.")
    return card


def _is_usable(card: Card) -> bool:
    if len(set(card.labels)) < len(card.labels):
        return False
    settings = card.settings
    limits: list[tuple[float, float]] = [(settings.networks, 64), (settings.layers, 16), (settings.units, 2**14)]
    limits.append((len(card.labels), MOST_LABELS))
    if (video := card.video) is None:
        limits.append((card.channels, 2**16))
    else:
        streams = video.streams
        if video.sampling not in (sampling.DEFAULT, sampling.PAPER) or not video.channels.keys() <= VIDEO_FEATURES:
            return False
        if streams.along_time and "grids" not in video.channels:
            return False
        limits += [(channels, 2**16) for channels in video.channels.values()]
        limits += [(streams.width_factor, 4), (streams.depth_factor, 5), (streams.bottleneck_factor, 4)]
        limits += [(streams.height, 512), (streams.width, 512), (streams.clip, 64), (video.samples_per_step, 1000)]
    return all(0 < size <= most for size, most in limits) and settings.crop >= 4


def read_weights(folder: Path, *, like: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """They must have the names, shapes and types of those in `like`, which the card describes."""
    path = folder / WEIGHTS
    try:
        weights = safetensors.torch.load(path.read_bytes())
    except (OSError, KeyError, ValueError, safetensors.SafetensorError) as error:
        raise BadInputError(f"{path} is damaged or is not a safetensors file: {error}.") from error
    kinds = (torch.float32, torch.int64)  # batch normalisation counts its batches
    if not all(tensor.dtype in kinds and tensor.isfinite().all() for tensor in weights.values()):
        raise BadInputError(f"{path} is damaged: it holds values that are not finite 32-bit numbers.")
    forms = {name: (tensor.shape, tensor.dtype) for name, tensor in weights.items()}
    if forms != {name: (tensor.shape, tensor.dtype) for name, tensor in like.items()}:
        raise BadInputError(f"{path} does not belong to {CARD}: its shapes are not those of that network.")
    return weights
