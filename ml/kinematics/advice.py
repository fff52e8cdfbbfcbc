"""What to work on and what went well, from a comparison with reference cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ml.kinematics.performance import Performance


@dataclass(frozen=True)
class Attempt:
    """One person's performance in one case."""

    performance: Performance
    dominant_hand: Literal["left", "right"] | None
    performer: str
    case: str


@dataclass(frozen=True)
class Finding:
    """One difference from the reference, or one match with it, in words and in numbers."""

    title: str
    text: str
    tip: str
    metric: str
    label: str | None  # the maneuver; None for the case as a whole
    unit: str
    value: float
    reference_low: float
    reference_high: float
    start: float  # the moment to play, in seconds on the case clock
    end: float
    cases: int  # what this comparison rests on
    people: int


@dataclass(frozen=True)
class Advice:
    """The findings, most important first."""

    work_on: list[Finding]
    went_well: list[Finding]
    reference_cases: int
    reference_people: int
    next_step: str | None  # what is missing for a fuller comparison, and how to get it


def advise(own: Attempt, references: Sequence[Attempt]) -> Advice:
    """Compares an attempt with the reference cases of other people."""
    others = [reference for reference in references if reference.performer != own.performer]
    return Advice([], [], len({r.case for r in others}), len({r.performer for r in others}), None)
