"""The key-frame paper's way from its two streams to a timeline: a clip a second, their mean, and a mode filter."""

from collections.abc import Callable, Mapping

import numpy as np
import torch
from scipy.ndimage import convolve1d
from torch import Tensor

from ml.phases.footage import KINDS, Footage, Kind
from ml.phases.inputs import Look, see, shrink
from ml.phases.streams import Stream
from ml.progress import Progress
from ml.segmentation.cores import map_on_cores
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Indices, Values, to_segments

MODE_SECONDS = 30
BLOCK = 10  # clips whose frames are read at once

Network = Callable[[Tensor], Tensor]


def segment_by_clips(
    footage: Footage,
    streams: Mapping[Kind, Stream],
    networks: Mapping[Kind, Network],
    labels: list[str],
    progress: Progress,
) -> list[Segment]:
    """`networks` compute what the `streams` do."""
    samples_per_step = round(footage.parts[0].scan.sampling.rate)
    firsts = footage.step_starts(samples_per_step)
    middles = (firsts + np.append(firsts[1:], len(footage))) // 2
    jobs = [(kind, middles[first : first + BLOCK]) for kind in KINDS for first in range(0, len(middles), BLOCK)]
    blocks = map_on_cores(lambda job: _classify(footage, streams[job[0]], networks[job[0]], *job), jobs, progress)
    probabilities = np.concatenate(blocks).reshape(len(KINDS), len(middles), -1).mean(axis=0)
    steps = footage.in_steps(np.empty((len(footage), 0), np.float32), samples_per_step)
    return to_segments(steps, mode_filter(probabilities.argmax(axis=1), MODE_SECONDS), probabilities, labels)


def mode_filter(classes: Indices, window: int) -> Indices:
    """The commonest class among the `window` steps around each."""
    votes = np.eye(classes.max() + 1, dtype=np.int64)[classes]
    commonest: Indices = convolve1d(votes, np.ones(window, np.int64), axis=0, mode="constant").argmax(axis=1)
    return commonest


@torch.no_grad()
def _classify(footage: Footage, stream: Stream, network: Network, kind: Kind, ends: Indices) -> Values:
    """(clips, classes): probabilities for the clips that end at those samples."""
    recipe = stream.recipe
    size = recipe.height, recipe.width
    pixels = footage.read(kind, np.arange(ends[0] - recipe.clip + 1, ends[-1] + 1))
    frames = see(shrink(pixels, size, torch.device("cpu")), kind, size, Look()).transpose(0, 1)
    features = torch.cat([network(frames[None, :, first : first + recipe.clip]) for first in ends - ends[0]])
    device = stream.head.weight.device
    logits = stream.classify(features.to(device), torch.from_numpy(footage.hours[ends]).float().to(device))
    probabilities: Values = logits[..., 0].softmax(dim=1).cpu().numpy()
    return probabilities
