"""What staff may know of a version beyond its card, such as the cases that scored it."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

import msgspec
import numpy as np

from apps.analyses.held_out import compare_versions
from apps.analyses.models import HeldOutCase, ModelVersion
from apps.video.models import Detector
from apps.video.verdicts import VersionComparison
from ml.segmentation.card import Scores


@dataclass(frozen=True)
class Strip:
    """A timeline, as lists of one length."""

    start: list[float]
    end: list[float]
    label: list[UUID]


@dataclass(frozen=True)
class ScoredCase:
    id: UUID
    title: str
    people: list[str]
    duration: float
    accuracy: float
    edit_score: float
    refusal: str  # why the model would not label it


@dataclass(frozen=True)
class ShownCase:
    rank: str  # "best", "median", "worst" or "only"
    case: ScoredCase
    truth: Strip
    predicted: Strip


@dataclass(frozen=True)
class ModelReport:
    scores: Scores | None  # the card's, under the names that the labels have now
    cases: list[ScoredCase]  # of this site, the best first
    shown: list[ShownCase]
    comparison: VersionComparison | None  # with the active version, or for that one with the one before it


@dataclass(frozen=True)
class DetectorReport:
    by_label: dict[str, float]  # average precision on the held-out videos, from 0 to 1
    comparison: VersionComparison | None  # with the version that was active while it trained


def detector_report(detector: Detector) -> DetectorReport:
    return DetectorReport(detector.by_label, msgspec.convert(detector.comparison, VersionComparison | None))


def model_report(version: ModelVersion) -> ModelReport:
    rows = version.held_out.defer("truth", "predicted").select_related("case").prefetch_related("case__participants")
    ranked = list(rows.order_by("-accuracy", "pk"))
    siblings = version.alternatives.exclude(pk=version.pk)
    earlier = siblings.filter(number__lt=version.number, held_back="")
    other = siblings.filter(is_active=True).first() or earlier.first()
    return ModelReport(
        scores=_scores(version),
        cases=[_scored(row) for row in ranked],
        shown=[ShownCase(rank, _scored(row), _strip(row.truth), _strip(row.predicted)) for rank, row in _ranks(ranked)],
        comparison=compare_versions(version, other) if other else None,
    )


def _ranks(ranked: list[HeldOutCase]) -> list[tuple[str, HeldOutCase]]:
    if len(ranked) < 2:
        return [("only", row) for row in ranked]
    middle = [("median", ranked[len(ranked) // 2])] if len(ranked) > 2 else []
    return [("best", ranked[0]), *middle, ("worst", ranked[-1])]


def _scored(row: HeldOutCase) -> ScoredCase:
    case = row.case
    title = case.title or case.external_id or f"Case of {case.date}"
    people = [person.name for person in case.participants.all()]
    return ScoredCase(case.pk, title, people, row.duration, row.accuracy, row.edit_score, row.refusal)


def _strip(segments: list[list[Any]]) -> Strip:
    return Strip(*([segment[field] for segment in segments] for field in range(3)))


def _scores(version: ModelVersion) -> Scores | None:
    """The matrix is in the track's order, with one row and column for labels that have been merged."""
    scores: Scores | None = msgspec.convert(version.card["scores"], Scores | None)
    if scores is None:
        return None
    now = version.names_now()
    names = [now.get(label, label) for label in scores.labels]
    labels = [name for name in dict.fromkeys([*version.track.label_names(), *names]) if name in names]
    folding = np.eye(len(labels) + 1)[[*map(labels.index, names), -1]]
    return replace(scores, labels=labels, confusion=(folding.T @ np.array(scores.confusion) @ folding).tolist())
