"""Whether a recording is near enough to the training data for its labels to mean anything.

A network answers confidently whatever it is shown, so this looks at the features themselves: how fast they
move, how smoothly, and how far they lie from the nearest class.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from ml.segmentation.sequences import Features, Floats, Indices, Values

Objection = Literal["still", "slow", "fast", "noisy", "distant", "another task"]

SAMPLE = 150  # steps of a recording that its distance is taken from; few enough that BLAS starts no threads
PACE_MARGIN = 3.0  # times slower than the slowest training case, or faster than the fastest
ROUGHNESS_MARGIN = 0.4  # of the way from the roughest training case to white noise
LONG_ENOUGH = 15.0  # seconds; a shorter recording may be slow or rough by chance
BLUR = 0.3  # added to each class's variance in every standardised channel
DISTANCE_MARGIN = 1.6  # times the distance of a usual performer who was left out
LEAST_LIMIT = 1.25  # standard deviations
LONE_LIMIT = 3.0  # the same, where one performer is too few to show how people differ
FOLDS = 8


@dataclass(frozen=True)
class _Sample:
    performer: str
    values: Floats  # (steps, channels), standardised
    classes: Indices


@dataclass(frozen=True)
class Familiarity:
    centres: Values  # (classes, channels)
    whitening: Values  # (classes, channels, channels)
    limits: Values  # slowest pace, fastest pace, roughness, distance

    @classmethod
    def learn(
        cls, features: Sequence[Features], classes: Sequence[Indices], performers: Sequence[str], count: int
    ) -> Self:
        """Of `count` classes. `features` are standardised, and none is empty."""
        samples = [
            _Sample(performer, _thin(case.values).astype(np.float64), _thin(own))
            for case, own, performer in zip(features, classes, performers, strict=True)
        ]
        centres, whitening = _fit_classes(samples, count)
        farthest = max(_distance(sample.values, centres, whitening) for sample in samples)
        paces = [_pace(case) for case in features]
        roughest = max(_roughness(case) for case in features)
        limits = [
            min(paces) / PACE_MARGIN,
            max(paces) * PACE_MARGIN,
            roughest + ROUGHNESS_MARGIN * max(1 - roughest, 0.5),
            max(_limit_for_strangers(samples, count), DISTANCE_MARGIN * farthest),
        ]
        return cls(*(np.asarray(part, np.float32) for part in (centres, whitening, limits)))

    def object_to(self, features: Features, recorded: float) -> Objection | None:
        """`features` are standardised: the steps that are not idle, out of `recorded` seconds."""
        seconds = float(np.sum(features.end - features.start))
        slowest, fastest, roughest, farthest = self.limits.tolist()
        pace = _pace(features)
        if seconds >= LONG_ENOUGH and _roughness(features) > roughest:
            return "noisy"
        if recorded >= LONG_ENOUGH and pace < slowest:
            return "slow"
        if pace > fastest:
            return "fast"
        distance = _distance(_thin(features.values), self.centres, self.whitening)
        # A few seconds may all come from one odd moment.
        return "distant" if distance > farthest * (1 + 1 / max(seconds, 1)) else None


def _thin(steps: np.ndarray) -> np.ndarray:
    return steps[:: -(-len(steps) // SAMPLE)]


def _pace(features: Features) -> float:
    return float(np.quantile(features.activity, 0.9))


def _roughness(features: Features) -> float:
    """About 0 where each reading is like the one before, and 1 for white noise."""
    readings = features.values[:: features.stride]
    changes = np.square(np.diff(readings, axis=0)).sum(axis=0) / len(readings)
    return float(np.quantile(changes / (2 * readings.var(axis=0) + 1e-6), 0.75))


def _fit_classes(samples: Sequence[_Sample], count: int) -> tuple[Floats, Floats]:
    """A Gaussian for each class: its centre, and the matrix that whitens a step's offset from it."""
    values = np.concatenate([sample.values for sample in samples])
    classes = np.concatenate([sample.classes for sample in samples])
    centres = []
    whitening = []
    for index in range(count):
        own = values[classes == index] if (classes == index).any() else values
        offsets = own - own.mean(axis=0)
        covariance = offsets.T @ offsets / len(own) + BLUR * np.eye(own.shape[1])
        centres.append(own.mean(axis=0))
        whitening.append(np.linalg.inv(np.linalg.cholesky(covariance)).T)
    return np.array(centres), np.array(whitening)


def _distance(values: Floats, centres: Floats | Values, whitening: Floats | Values) -> float:
    """The median step's Mahalanobis distance from its nearest class, per channel."""
    squares = np.square((values - centres[:, None]) @ whitening).mean(axis=2)
    return float(np.sqrt(np.median(squares.min(axis=0))))


def _limit_for_strangers(samples: Sequence[_Sample], count: int) -> float:
    """A model is for people it has not seen, so the limit comes from leaving its own performers out."""
    performers = sorted({sample.performer for sample in samples})
    if len(performers) < 2:
        return LONE_LIMIT
    distances = []
    for fold in range(min(FOLDS, len(performers))):
        left_out = performers[fold::FOLDS]
        rest = _fit_classes([sample for sample in samples if sample.performer not in left_out], count)
        distances.append(max(_distance(one.values, *rest) for one in samples if one.performer in left_out))
    return max(LEAST_LIMIT, DISTANCE_MARGIN * float(np.median(distances)))
