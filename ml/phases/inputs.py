"""From a scan's pixels to what a network sees, varied in the ways that cameras and set-ups vary."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ml.phases.footage import Kind
from ml.video.flow import LEVELS, STILL

ZOOM = 0.1  # standard deviations: of the logarithm of the scale,
TURN = 0.07  # in radians,
SHIFT = 0.12  # in half widths and half heights,
GAIN = 0.2  # of the logarithm of contrast or speed,
TINT = 0.15  # and of each colour's level, in standard deviations of a picture
KINETICS_MEAN, KINETICS_SPREAD = 0.45 * 255, 0.225 * 255
_OVERSAMPLING = 1.25  # pictures are shrunk only this far before they are warped


@dataclass(frozen=True)
class Look:
    """How one clip or one recording is seen. By default, as it is."""

    warp: tuple[float, ...] = (1, 0, 0, 0, 1, 0)
    gain: float = 1.0
    tint: tuple[float, ...] = (0, 0, 0)


def draw_look(random: np.random.Generator) -> Look:
    scale, angle = np.exp(random.normal(0, ZOOM)), random.normal(0, TURN)
    across, down = random.normal(0, SHIFT, 2)
    cosine, sine = scale * np.cos(angle), scale * np.sin(angle)
    tint = random.normal(0, TINT) + random.normal(0, TINT / 2, 3)
    warp = (cosine, -sine * 3 / 4, across, sine * 4 / 3, cosine, down)
    return Look(warp, float(np.exp(random.normal(0, GAIN))), tuple(tint))


def shrink(pixels: NDArray[np.uint8], size: tuple[int, int], device: torch.device) -> Tensor:
    """(frames, height, width, channels) to (frames, channels, height, width), little larger than `size`."""
    frames = torch.from_numpy(pixels).permute(0, 3, 1, 2)
    larger = [round(side * _OVERSAMPLING) for side in size]
    if frames.shape[2] > larger[0]:
        frames = nn.functional.interpolate(frames, larger, mode="bilinear", antialias=True)
    return frames.to(device).float()


def see(frames: Tensor, kind: Kind, size: tuple[int, int], look: Look) -> Tensor:
    """`frames` from `shrink`, as (frames, channels, *size), centred and with a spread of about 1."""
    if look != Look() or frames.shape[2:] != size:
        warp = torch.tensor(look.warp, dtype=torch.float32, device=frames.device).view(1, 2, 3)
        grid = nn.functional.affine_grid(warp, [1, 1, *size], align_corners=False)
        stacked = frames.flatten(0, 1)[None]  # so that the grid is worked through once
        stacked = nn.functional.grid_sample(stacked, grid, padding_mode="border", align_corners=False)
        frames = torch.unflatten(stacked[0], 0, frames.shape[:2])
    if kind == "flow":
        return (frames - (STILL if frames.shape[1] == 2 else 0)).mul_(look.gain / LEVELS)
    level = KINETICS_MEAN - KINETICS_SPREAD * torch.tensor(look.tint, dtype=torch.float32, device=frames.device)
    return (frames - level[:, None, None]).mul_(look.gain / KINETICS_SPREAD)


def as_clips(frames: Tensor) -> Tensor:
    """(clips, frames, channels, height, width) in the order and the layout that X3D is quickest with."""
    return frames.transpose(1, 2).contiguous(memory_format=torch.channels_last_3d)
