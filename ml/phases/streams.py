"""One stream: pytorchvideo's X3D on pictures or on flow."""

import math
import pickle
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from ml.errors import BadInputError
from ml.phases.convolutions import speed_up
from ml.segmentation.dropout import dropout
from ml.video.card import StreamRecipe

with warnings.catch_warnings(action="ignore"):  # of its use of torch.jit
    from pytorchvideo.models.x3d import create_x3d

FEATURES = 64  # for each sample, along time
_CLIP_FEATURES = 2048
_STRIDE = 32  # from a picture to X3D's last map
_HEAD_WIDTH = 5  # samples


class Stream(nn.Module):
    """Along time it has no squeeze-and-excitation, which pools over a clip. A sample's features then depend only on
    the `reach` samples on each side, and one pass serves all the clips that would overlap there."""

    def __init__(self, recipe: StreamRecipe, *, channels: int, classes: int) -> None:
        super().__init__()
        self.recipe = recipe
        x3d = create_x3d(
            input_channel=channels,
            input_clip_length=recipe.clip,
            input_crop_size=recipe.width,
            width_factor=recipe.width_factor,
            depth_factor=recipe.depth_factor,
            bottleneck_factor=recipe.bottleneck_factor,
            se_ratio=0 if recipe.along_time else 1 / 16,
            inner_act=nn.SiLU,
        )
        self.blocks = nn.Sequential(*x3d.blocks[:-1])
        layers = [layer for layer in self.blocks.modules() if isinstance(layer, nn.Conv3d)]
        self.reach = sum(layer.kernel_size[0] // 2 for layer in layers)
        if recipe.along_time:
            # The map is kept whole: which side an instrument moves on says which hand is at work.
            cells = math.ceil(recipe.height / _STRIDE) * math.ceil(recipe.width / _STRIDE)
            self.projection = nn.Linear(cells * layers[-1].out_channels, FEATURES)
            self.head = nn.Conv1d(FEATURES, classes, _HEAD_WIDTH, padding=_HEAD_WIDTH // 2)
        else:
            self.blocks.append(nn.Sequential())
            self.blocks[-1].add_module("pool", x3d.blocks[-1].pool)
            self.head = nn.Conv1d(_CLIP_FEATURES, classes, 1)
        speed_up(self)

    def forward(self, clips: Tensor, noise: torch.Generator | None = None) -> Tensor:
        """(clips, channels, samples, height, width) to (clips, samples or 1, features). `noise` turns dropout on."""
        maps = self.blocks(clips).permute(0, 2, 3, 4, 1).flatten(2)
        if not self.recipe.along_time:
            return dropout(maps, 0.5, noise)
        return nn.functional.silu(self.projection(dropout(maps, 0.3, noise, whole_channels=False)))

    def classify(self, features: Tensor, hours: Tensor) -> Tensor:
        """Logits, (clips, classes, samples or 1). `hours`, (clips,), is the time since the footage began."""
        if not self.recipe.along_time:  # as in the paper's program; along time, the sequence model gets it instead
            features = features + hours[:, None, None]
        logits: Tensor = self.head(features.transpose(1, 2))
        return logits

    def start_from(self, kinetics: dict[str, Tensor]) -> None:
        """Take X3D-M's weights. A smaller network takes the first blocks and channels, and flow the sum of colours."""
        own = self.state_dict()
        for name in (name for name in own if name.startswith("blocks.") and own[name].ndim):
            source = kinetics.get(name)
            if source is not None and source.ndim == 5 and source.shape[1] == 3 != own[name].shape[1]:
                source = source.sum(dim=1, keepdim=True).expand(-1, own[name].shape[1], -1, -1, -1)
            if source is not None and source.ndim == own[name].ndim:
                source = source[tuple(slice(size) for size in own[name].shape)]
            if source is None or source.shape != own[name].shape:
                if "branch1_norm" not in name:  # which X3D-M lacks where its width doesn't change
                    raise BadInputError(f"The starting weights are not X3D-M's: {name} is missing or has another size.")
                continue
            own[name].copy_(source)


def read_kinetics(path: Path) -> dict[str, Tensor]:
    """pytorchvideo's checkpoint. Only tensors and plain values are read from it, so it can run no code."""
    try:
        weights: dict[str, Tensor] = torch.load(path, map_location="cpu", weights_only=True)["model_state"]
    except (OSError, RuntimeError, EOFError, LookupError, TypeError, pickle.UnpicklingError) as error:
        raise BadInputError(f"{path} is not pytorchvideo's X3D-M checkpoint. Fetch the weights again.") from error
    return weights
