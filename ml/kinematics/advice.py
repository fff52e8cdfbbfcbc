"""What to work on and what went well, from a comparison with reference cases. See docs/feedback.md."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log1p, sqrt

from ml.kinematics.comparison import MIN_CASES, Attempt, Comparison, Readings, compare
from ml.kinematics.findings import Finding, describe
from ml.kinematics.measures import BEST_TIME, OCCURRENCES, REPEATS, TIME

__all__ = ["Advice", "Attempt", "Finding", "advise"]

MAX_FINDINGS = 3
SAME_LABEL_DISCOUNT = 0.5
SAME_METRIC_DISCOUNT = 0.3
MAX_SHORTFALL = 5.0  # beyond this, a tight reference would outrank what matters
NEAR_THE_EDGE = 0.75  # half-widths of the range from its median
TOO_GOOD = 0.5  # of the reference's least: a fragment or a skipped step, not a virtue
MIN_PRAISED_BOTH_HANDS_PERCENT = 25
NO_SHARED_MANEUVER = (
    "None of this case's {noun}s is in {cases} or more reference cases. Faculty can mark more "
    "cases with these {noun}s as reference."
)


@dataclass(frozen=True)
class Advice:
    """The findings, most important first."""

    work_on: list[Finding]
    went_well: list[Finding]
    reference_cases: int
    reference_people: int
    next_step: str | None  # what is missing for a fuller comparison and how to get it, or where to go from here


def advise(own: Attempt, references: Sequence[Attempt], *, noun: str = "maneuver") -> Advice:
    """Compares an attempt with the reference cases in which its performer had no part. `noun` names a segment."""
    own_cases = {own.case} | {one.case for one in references if one.performer == own.performer}
    others = [one for one in references if one.case not in own_cases]
    usable = [readings for one in others if (readings := Readings(one)).by_label]
    cases = len({readings.attempt.case for readings in usable})
    people = len({readings.attempt.performer for readings in usable})

    mine = Readings(own)
    obstacles = [_missing_timeline(mine, noun), _missing_references(cases, len({one.case for one in others}), noun)]
    if any(obstacles):
        return Advice([], [], cases, people, _joined(obstacles))
    comparisons = list(compare(mine, usable))
    if not comparisons:
        return Advice([], [], cases, people, NO_SHARED_MANEUVER.format(noun=noun, cases=MIN_CASES))

    importance = _importance(own)
    problems = _choose(
        [one for one in comparisons if one.falls_short],
        lambda one: importance(one) * log1p(min(one.shortfall, MAX_SHORTFALL)),
    )
    strengths = _choose(_strengths(comparisons), lambda one: importance(one) * _merit(one), once_each=True)
    notes = [
        None if problems else _most_room(comparisons, importance),
        _missing_hand(own, usable, comparisons),
    ]
    return Advice(
        [describe(one) for one in problems],
        [describe(one, as_praise=True) for one in strengths],
        cases,
        people,
        _joined(notes),
    )


def _importance(own: Attempt) -> Callable[[Comparison], float]:
    """A difference matters more in a maneuver that takes up more of the case."""
    seconds: dict[str, float] = defaultdict(float)
    for occurrence in own.performance.occurrences:
        seconds[occurrence.label] += occurrence.metrics.duration_s
    return lambda one: one.measure.weight * sqrt(seconds[one.label])


def _choose(
    candidates: list[Comparison], score: Callable[[Comparison], float], *, once_each: bool = False
) -> list[Comparison]:
    """The best few that each say something new. With `once_each`, no metric comes twice.

    A measure that did not go with human ratings is first only where there is no other.
    """
    chosen: list[Comparison] = []

    def discounted(one: Comparison) -> float:
        same_label = sum(one.label == other.label for other in chosen)
        same_metric = sum(one.measure.metric == other.measure.metric for other in chosen)
        return score(one) * SAME_LABEL_DISCOUNT**same_label * SAME_METRIC_DISCOUNT**same_metric

    while candidates and len(chosen) < MAX_FINDINGS:
        chosen.append(max(candidates, key=lambda one: (not chosen and one.measure.may_lead, discounted(one))))
        candidates = [one for one in candidates if _story(one) != _story(chosen[-1])]
        if once_each:
            candidates = [one for one in candidates if one.measure.metric != chosen[-1].measure.metric]
    return chosen


def _story(one: Comparison) -> tuple[str, str]:
    return one.label, one.measure.kind


def _strengths(comparisons: list[Comparison]) -> list[Comparison]:
    """What is within the reference's range or better, where nothing else takes the praise back."""
    spoilt = {_story(one) for one in comparisons if one.falls_short}
    # Work that is split over more occurrences than the reference's makes each of them look small.
    split = {one.label for one in comparisons if one.measure is OCCURRENCES and one.excess > 0}
    spoilt |= {(label, kind) for label in split for kind in ("amount", "repeats")}
    fragments = {one.label for one in comparisons if one.measure is TIME and one.value < TOO_GOOD * one.low}

    strengths = []
    for one in comparisons:
        if one.label in fragments:
            continue
        if one.measure is TIME and one.excess > 0 and one.label not in split:
            strengths += _best_time(one)
        elif one.excess <= 0 and _story(one) not in spoilt and _shows_skill(one, comparisons):
            strengths.append(one)
    return strengths


def _best_time(slow: Comparison) -> list[Comparison]:
    """The quickest occurrence of a slow maneuver, if it shows that the person can match the reference."""
    best = min(slow.readings, key=lambda reading: reading[0])
    if slow.low - slow.margin <= best[0] <= slow.high:
        return [replace(slow, measure=BEST_TIME, readings=[best], value=best[0])]
    return []


def _shows_skill(one: Comparison, comparisons: list[Comparison]) -> bool:
    alike = [other for other in comparisons if other.measure is one.measure]
    if one.measure is REPEATS:
        # A maneuver that the reference never repeats in either may have only one step.
        return one.value == 0 and (one.high > 0 or not any(other.value for other in alike))
    if one.measure.metric == "path_length_m":
        # A hand that stays put has a short path too.
        busiest = max(other.typical for other in alike if other.label == one.label)
        return one.typical == busiest and one.value > TOO_GOOD * one.low
    if one.measure.metric == "both_hands_share":
        return one.value >= MIN_PRAISED_BOTH_HANDS_PERCENT
    return one.measure.praise is not None


def _merit(one: Comparison) -> float:
    """From near 0 at the worse end of the range, through 1 at its median, to 2 well beyond it."""
    return min(max(1 - one.shortfall / 1.5, 0.1), 2)


def _most_room(comparisons: list[Comparison], importance: Callable[[Comparison], float]) -> str:
    behind = [one for one in comparisons if one.shortfall >= NEAR_THE_EDGE and one.measure.may_lead]
    matched = "Nothing in this case falls clearly short of the reference."
    if not behind:
        return f"{matched} Repeat it to see that it holds, or move on to a harder exercise."
    nearest = describe(max(behind, key=lambda one: importance(one) * one.shortfall))
    return f"{matched} One thing is near the edge of its range. {nearest.text}"


def _missing_timeline(own: Readings, noun: str) -> str | None:
    performance = own.attempt.performance
    if own.by_label:
        return None
    if any(occurrence.complete for occurrence in performance.occurrences):
        return (
            f"The instruments were not recorded for most of each {noun}, so there is nothing to compare. "
            "Check what was left out of the kinematics, and that they line up with the timeline."
        )
    if not performance.complete or performance.occurrences:
        return (
            f"No {noun} was done from start to end in your own time, so there is nothing to compare. "
            "If that is wrong, correct who operated when."
        )
    return (
        f"A comparison needs this case's {noun} timeline. Faculty can label it, or train a {noun} "
        "model for this procedure."
    )


def _missing_references(usable: int, marked: int, noun: str) -> str | None:
    if usable >= MIN_CASES:
        return None
    need = f"A comparison needs at least {MIN_CASES} reference cases by other people"
    if usable == marked:
        return f"{need}, and this procedure has {usable or 'none'}. Faculty can mark good cases as reference."
    return (
        f"{need}, each with a {noun} timeline. This procedure has {marked}, but {usable or 'none'} with a "
        "usable timeline. Faculty can add the timelines, or mark more cases as reference."
    )


def _missing_hand(own: Attempt, references: list[Readings], comparisons: list[Comparison]) -> str | None:
    if not own.performance.whole.hands and any(one.attempt.performance.whole.hands for one in references):
        return "Upload this case's kinematics to compare how the instruments moved as well."
    if not own.performance.whole.hands.keys() & {"left", "right"}:
        return None
    if own.dominant_hand is None:
        return "Set your dominant hand to have each hand compared. Without it, only their sum is."
    roles = {one.role for one in comparisons}
    if "both" in roles and not roles & {"dominant", "other"}:
        return (
            "Too few of the reference's performers have a dominant hand set, so no hand was compared on its "
            "own. Faculty can set it for them."
        )
    return None


def _joined(sentences: Sequence[str | None]) -> str | None:
    return " ".join(sentence for sentence in sentences if sentence) or None
