"""What the sequence models read: the streams' features, plain grids of motion and shade, and kinematics.

Each has a model of its own, and their evidence is pooled. One model of all three comes to lean on the streams, which
have seen its training cases, and does worse on a new performer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from ml.kinematics.features import default_features
from ml.kinematics.motion import Motion
from ml.kinematics.steps import read_steps
from ml.phases.footage import KINDS, Footage, Kind
from ml.phases.inputs import Look, as_clips, see, shrink
from ml.phases.streams import FEATURES, Stream
from ml.progress import Progress, ignore_progress
from ml.runtime.precision import quick_precision
from ml.segmentation.cores import map_on_cores
from ml.segmentation.sequences import Features, Values

BLOCK = 250  # samples read at once
GRID = (6, 8)
_CELLS = GRID[0] * GRID[1]
CHANNELS = {"streams": 2 * FEATURES + 1, "grids": _CELLS + _CELLS + _CELLS // 2 + 1}


def describe(
    footage: Footage,
    streams: Mapping[Kind, Stream],
    samples_per_step: int,
    looks: Sequence[Look] = (Look(),),
    progress: Progress = ignore_progress,
) -> list[dict[str, Features]]:
    """For each look, the features named in CHANNELS."""
    jobs = [(kind, first) for kind in KINDS for first in range(0, len(footage), BLOCK)]
    blocks = map_on_cores(lambda job: _read_block(footage, streams[job[0]], *job, looks), jobs, progress)
    rgb, flow = np.concatenate(blocks[: len(jobs) // 2], axis=1), np.concatenate(blocks[len(jobs) // 2 :], axis=1)
    shade = rgb[..., FEATURES:]
    shade -= shade.mean(axis=1, keepdims=True)  # leaves what moves
    shade /= shade.std(axis=(1, 2), keepdims=True) + 1e-3
    elapsed = np.log1p(np.arange(len(footage), dtype=np.float32) / (100 * samples_per_step))[:, None]
    return [
        {
            name: footage.in_steps(np.hstack([seen[:, part], moving[:, part], elapsed]), samples_per_step)
            for name, part in (("streams", slice(FEATURES)), ("grids", slice(FEATURES, None)))
        }
        for seen, moving in zip(rgb, flow, strict=True)
    ]


def describe_motion(motion: Motion, inputs: Sequence[str], steps: Features) -> Features:
    """The usual features of kinematics, for those of the video's `steps` in which they were recorded."""
    fine = default_features(read_steps(motion, inputs), online=False)
    middles = (fine.start + fine.end) / 2
    first, stop = np.searchsorted(middles, steps.start), np.searchsorted(middles, steps.end)
    totals = np.vstack([np.zeros(fine.values.shape[1]), np.cumsum(fine.values, axis=0, dtype=np.float64)])
    means = (totals[stop] - totals[first]) / np.maximum(stop - first, 1)[:, None]
    return replace(steps, values=means.astype(np.float32), vectors=fine.vectors).select(stop > first)


@torch.no_grad()
def _read_block(footage: Footage, stream: Stream, kind: Kind, first: int, looks: Sequence[Look]) -> Values:
    """(looks, samples, channels): the stream's features, then the grids."""
    device = stream.head.weight.device
    size = stream.recipe.height, stream.recipe.width
    start, stop = max(0, first - stream.reach), min(len(footage), first + BLOCK + stream.reach)
    frames = shrink(footage.read(kind, np.arange(start, stop)), size, device)
    described = []
    for look in looks:
        seen = see(frames, kind, size, look)
        with quick_precision(device):
            learnt = stream(as_clips(seen[None]))[0]
        described.append(torch.hstack([learnt.float(), _grids(seen, kind)])[first - start :][:BLOCK])
    values: Values = torch.stack(described).cpu().numpy()
    return values


def _grids(seen: Tensor, kind: Kind) -> Tensor:
    """The shade in each cell; or the speed in each, and the direction in cells twice the size."""
    pool = nn.functional.adaptive_avg_pool2d
    if kind == "rgb":
        return pool(seen, GRID).mean(dim=1).flatten(1)
    speed = pool(torch.hypot(seen[:, 0], seen[:, 1]), GRID)
    return torch.hstack([speed.flatten(1), pool(seen, (GRID[0] // 2, GRID[1] // 2)).flatten(1)])
