"""Whether a video looks like the training cases at all. A network answers confidently whatever it is shown."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ml.phases.footage import Footage
from ml.segmentation.sequences import Floats

PICTURES = 48  # from across a recording
LEVELS = np.array([0.4, 0.8, 1.15, 1.6])  # bin edges for each colour, as shares of the recording's brightness
BINS = (len(LEVELS) + 1) ** 3
LEAST_LIMIT = 0.4
MARGIN = 1.5  # times the distance of an unusual performer from all the others


class Palettes(nn.Module):
    known: Tensor  # (cases, BINS)
    limit: Tensor

    def __init__(self, cases: int) -> None:
        super().__init__()
        self.register_buffer("known", torch.zeros(cases, BINS))
        self.register_buffer("limit", torch.tensor(1.0))  # the most that two palettes can differ

    def learn(self, footage: Sequence[Footage], performers: Sequence[str]) -> None:
        known = np.array([_palette(own) for own in footage])
        who = np.array(performers if len(set(performers)) > 1 else range(len(known)))
        apart = [_distance(own, known[who != name]) for own, name in zip(known, who, strict=True) if len(known) > 1]
        self.known.copy_(torch.from_numpy(known))
        self.limit.fill_(max(LEAST_LIMIT, MARGIN * float(np.quantile(apart or [0], 0.9))))

    def are_unlike(self, footage: Footage) -> bool:
        return _distance(_palette(footage), self.known.cpu().double().numpy()) > self.limit.item()


def _palette(footage: Footage) -> Floats:
    """The share of pixels in each bin of colour. A brighter lamp doesn't change it."""
    samples = np.linspace(0, len(footage) - 1, PICTURES).astype(np.int64)
    pixels = footage.read("rgb", samples)[:, ::4, ::4].reshape(-1, 3)
    bins = np.digitize(pixels, LEVELS * pixels.mean()) @ (len(LEVELS) + 1) ** np.arange(3)
    return np.bincount(bins, minlength=BINS) / len(bins)


def _distance(palette: Floats, others: Floats) -> float:
    """Hellinger's, to the nearest of the `others`."""
    return float(np.sqrt(max(0, 1 - np.sqrt(others * palette).sum(axis=1).max(initial=0))))
