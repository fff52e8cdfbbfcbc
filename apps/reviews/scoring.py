"""A rubric's items, and the arithmetic of scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypedDict

from ml.errors import BadInputError

Scores = Mapping[str, int | None]
"""By item name. None is "not observed"; a draft lacks the items that are still unanswered."""


class Anchor(TypedDict):
    score: int
    text: str


class Item(TypedDict):
    name: str
    low: int
    high: int
    anchors: list[Anchor]


@dataclass(frozen=True)
class Total:
    total: int
    maximum: int
    share: float


@dataclass(frozen=True)
class RaterAgreement:
    """Over each pair of raters and each item that both observed."""

    comparisons: int
    same: int
    within_one: int
    apart: list[str]  # the items on which two raters differ by more than a point


def check_scores(items: Sequence[Item], scores: Scores) -> None:
    by_name = {item["name"]: item for item in items}
    for name, score in scores.items():
        if name not in by_name:
            raise BadInputError(f'This version of the rubric has no item "{name}". It has: {", ".join(by_name)}.')
        low, high = by_name[name]["low"], by_name[name]["high"]
        if score is not None and not low <= score <= high:
            raise BadInputError(f'"{name}" is scored from {low} to {high}, not {score}.')


def add_up(items: Sequence[Item], scores: Scores) -> Total:
    """An item that was not observed counts for nothing, in the total and in what it is measured against."""
    check_scores(items, scores)
    if missing := [item["name"] for item in items if item["name"] not in scores]:
        raise BadInputError(f'Give a score or "not observed" for: {", ".join(missing)}.')
    observed = [item for item in items if scores[item["name"]] is not None]
    if not observed:
        raise BadInputError("A rating needs at least one item that you observed.")
    total = sum(score for score in scores.values() if score is not None)
    lowest, highest = sum(item["low"] for item in observed), sum(item["high"] for item in observed)
    return Total(total, highest, (total - lowest) / (highest - lowest))


def agreement(items: Sequence[Item], ratings: Sequence[Scores]) -> RaterAgreement | None:
    """Plain counts: a kappa or a correlation says nothing on the few items of one performance."""
    gaps: dict[str, list[int]] = {}
    for item in items:
        given = [score for scores in ratings if (score := scores[item["name"]]) is not None]
        gaps[item["name"]] = [abs(one - other) for one, other in combinations(given, 2)]
    every = [gap for of_item in gaps.values() for gap in of_item]
    apart = [name for name, of_item in gaps.items() if max(of_item, default=0) > 1]
    return RaterAgreement(len(every), every.count(0), sum(gap <= 1 for gap in every), apart) if every else None
