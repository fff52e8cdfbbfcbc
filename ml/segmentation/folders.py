"""A model on disk: safetensors weights and a JSON card. Nothing in either is unpickled or executed."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec
import safetensors.torch
import torch

from ml.errors import BadInputError
from ml.segmentation.card import FORMAT_VERSION, Card
from ml.segmentation.model import Model, best_device

CARD = "card.json"
WEIGHTS = "weights.safetensors"


Built = TypeVar("Built", bound=torch.nn.Module)


class _Savable(Protocol):
    @property
    def card(self) -> Card: ...

    def state_dict(self) -> dict[str, torch.Tensor]: ...


class _Version(msgspec.Struct):
    format_version: int


def save_model(model: _Savable, folder: Path) -> None:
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
    settings = card.settings
    limits: list[tuple[float, float]] = [(settings.networks, 64), (settings.layers, 16), (settings.units, 2**14)]
    if (video := card.video) is None:
        limits.append((card.channels, 2**16))
    else:
        streams = video.streams
        limits += [(channels, 2**16) for channels in video.channels.values()]
        limits += [(streams.width_factor, 4), (streams.depth_factor, 5), (streams.bottleneck_factor, 4)]
        limits += [(streams.height, 512), (streams.width, 512), (streams.clip, 64), (video.samples_per_step, 1000)]
    if not all(0 < size <= most for size, most in limits) or settings.crop < 4:
        raise BadInputError(f"{path} is not a model's card: its settings describe no usable network.")
    return card


def read_weights(folder: Path, *, like: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """They must have the names, shapes and types of those in `like`, which the card describes."""
    path = folder / WEIGHTS
    try:
        weights = safetensors.torch.load(path.read_bytes())
    except (OSError, safetensors.SafetensorError) as error:
        raise BadInputError(f"{path} is damaged or is not a safetensors file: {error}.") from error
    kinds = (torch.float32, torch.int64)  # batch normalisation counts its batches
    if not all(tensor.dtype in kinds and tensor.isfinite().all() for tensor in weights.values()):
        raise BadInputError(f"{path} is damaged: it holds values that are not finite 32-bit numbers.")
    forms = {name: (tensor.shape, tensor.dtype) for name, tensor in weights.items()}
    if forms != {name: (tensor.shape, tensor.dtype) for name, tensor in like.items()}:
        raise BadInputError(f"In {folder}, {WEIGHTS} does not belong to {CARD}.")
    return weights
