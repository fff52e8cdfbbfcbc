"""Which channels move together. Another task on the same robot has familiar steps in an unfamiliar pattern."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ml.segmentation.sequences import Features, Floats

SAMPLE = 2000  # about the most steps that a pattern is taken from
LONG_ENOUGH = 30.0  # seconds; a shorter recording shows only part of a task
FEWEST_PERFORMERS = 4  # with fewer, nothing says how much people differ
LEAST_DISAGREEMENT = 0.2
NO_LIMIT = 2.0  # the most that two patterns can differ


class Habits(nn.Module):
    usual: Tensor  # the mean correlation of each pair of channels
    limit: Tensor
    disagreement: Tensor  # the most that the networks may disagree on a recording past that limit

    def __init__(self, *, channels: int) -> None:
        super().__init__()
        self.register_buffer("usual", torch.zeros(channels * (channels - 1) // 2))
        self.register_buffer("limit", torch.tensor(NO_LIMIT))
        self.register_buffer("disagreement", torch.tensor(LEAST_DISAGREEMENT))

    def learn(self, features: Sequence[Features], performers: Sequence[str]) -> None:
        """The limit is the most that any case differs from the other performers' mean."""
        if len(set(performers)) < FEWEST_PERFORMERS:
            return
        patterns = np.array([_pattern(case) for case in features])
        who = np.array(performers)
        others = {performer: patterns[who != performer].mean(axis=0) for performer in set(performers)}
        differences = [_difference(own, others[name]) for own, name in zip(patterns, performers, strict=True)]
        self.usual = torch.from_numpy(patterns.mean(axis=0)).float()
        self.limit = torch.tensor(max(differences), dtype=torch.float32)

    def allow_for(self, disagreement_in_training: float) -> None:
        """Hastily trained networks disagree even on their own cases, and more on a new performer."""
        self.disagreement.fill_(max(LEAST_DISAGREEMENT, 0.1 + 2 * disagreement_in_training))

    def are_broken_by(self, features: Features) -> bool:
        if np.sum(features.end - features.start) < LONG_ENOUGH:
            return False
        return _difference(_pattern(features), self.usual.cpu().double().numpy()) > self.limit.item()


def _pattern(features: Features) -> Floats:
    readings = features.values[:: max(features.stride, len(features.values) // SAMPLE)]
    offsets = readings - readings.mean(axis=0)
    offsets /= np.linalg.norm(offsets, axis=0) + 1e-6
    products = np.einsum("si,sj->ij", offsets, offsets)  # waking BLAS's threads would cost more than this
    correlations: Floats = products[np.triu_indices(len(products), 1)].astype(np.float64)
    return correlations


def _difference(one: Floats, other: Floats) -> float:
    """The cosine distance."""
    return float(1 - one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))
