"""Which channels move together. Another task on the same robot has familiar steps in an unfamiliar pattern."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ml.segmentation.sequences import Features, Floats, Values

SAMPLE = 2000  # about the most steps that a pattern is taken from
LONG_ENOUGH = 30.0  # seconds; a shorter recording shows only part of a task
FEWEST_PERFORMERS = 4  # with fewer, nothing says how much people differ
LEAST_DISAGREEMENT = 0.2
NO_LIMIT = 2.0  # the most that two patterns can differ


@dataclass(frozen=True)
class Habits:
    usual: Values  # the mean correlation of each pair of channels
    limit: Values
    disagreement: Values  # the most that the networks may disagree on a recording past that limit

    @classmethod
    def learn(cls, features: Sequence[Features], performers: Sequence[str], channels: int) -> Self:
        """The limit is the most that any case differs from the other performers' mean."""
        usual, limit = np.zeros(channels * (channels - 1) // 2), NO_LIMIT
        if len(set(performers)) >= FEWEST_PERFORMERS:
            patterns = np.array([_pattern(case) for case in features])
            who = np.array(performers)
            others = {performer: patterns[who != performer].mean(axis=0) for performer in set(performers)}
            usual = patterns.mean(axis=0)
            limit = max(_difference(own, others[name]) for own, name in zip(patterns, performers, strict=True))
        return cls(*(np.asarray(part, np.float32) for part in (usual, limit, LEAST_DISAGREEMENT)))

    def allowing_for(self, disagreement_in_training: float) -> Self:
        """Hastily trained networks disagree even on their own cases, and more on a new performer."""
        most = max(LEAST_DISAGREEMENT, 0.1 + 2 * disagreement_in_training)
        return replace(self, disagreement=np.asarray(most, np.float32))

    def are_broken_by(self, features: Features, disagreement: Callable[[], float]) -> bool:
        """Either sign alone also shows in an unusual performer, who must still get a timeline."""
        if np.sum(features.end - features.start) < LONG_ENOUGH:
            return False
        is_odd = _difference(_pattern(features), self.usual.astype(np.float64)) > self.limit.item()
        return is_odd and disagreement() > self.disagreement.item()


def dissent(logits: Values) -> Floats:
    """From (networks, steps, classes): at each step, the share of networks whose choice is not the ensemble's."""
    shares: Floats = np.mean(logits.argmax(axis=2) != logits.mean(axis=0).argmax(axis=1), axis=0)
    return shares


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
