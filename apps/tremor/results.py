"""What the API says of tremor. Lengths are metres."""

import datetime
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from ml.kinematics.motion import Side
from ml.tremor.results import Bode, Steadiness, TremorModel

Task = Literal["holding", "moving"]
Verdict = Literal["steadier", "similar", "less steady"]


@dataclass(frozen=True)
class TremorSource:
    """One instrument in one person's time or, with no person, in time that is nobody's."""

    person: UUID | None
    person_name: str | None
    stream: str
    side: Side


@dataclass(frozen=True)
class SteadinessSession:
    case: UUID
    title: str
    date: datetime.date
    procedure: UUID | None
    stream: str
    side: Side
    condition: str
    moving: bool
    rms: float | None
    band_rms: float


@dataclass(frozen=True)
class UsualAmplitude:
    """`low` and `high` hold at least the middle 80% of the reference."""

    low: float
    median: float
    high: float
    verdict: Verdict


@dataclass(frozen=True)
class SteadinessReference:
    cases: int
    people: int
    same_condition: bool
    band_rms: UsualAmplitude
    rms: UsualAmplitude | None
    text: str
    basis: str  # what it rests on, in words


@dataclass(frozen=True)
class SessionComparison:
    sessions: list[SteadinessSession]  # with this one, where there is another
    text: str


@dataclass(frozen=True)
class SteadinessComparisons:
    reference: SteadinessReference | None
    no_reference: str | None  # why, and what to do about it
    earlier: SessionComparison
    conditions: SessionComparison


@dataclass(frozen=True)
class SteadinessFigures:
    steadiness: Steadiness
    corrected: bool  # a person said whether it was moving
    comparisons: SteadinessComparisons | None  # only for the person themself, and faculty
    other_cases: list[SteadinessSession]  # that a model of this tremor can be scored on


@dataclass(frozen=True)
class CaseSteadiness:
    measurable: bool  # it has a stream that is fast and long enough
    waiting: bool  # for a job
    only_holds: bool  # nothing in it moves on purpose, and it has no timeline
    notice: str | None  # why there are no figures, or no comparisons
    condition: str
    known_conditions: list[str]
    sources: list[TremorSource]
    source: TremorSource | None  # the one that `figures` is of
    figures: SteadinessFigures | None


@dataclass(frozen=True)
class TremorCandidate:
    case: UUID
    title: str
    date: datetime.date
    people: list[str]
    condition: str
    moving: bool  # any of its instruments


@dataclass(frozen=True)
class TremorCandidates:
    cases: list[TremorCandidate]


@dataclass(frozen=True)
class LeftOutScore:
    """How the average of everyone else's models predicts one person."""

    person: UUID
    person_name: str
    recordings: int
    improvement_pct: float


@dataclass(frozen=True)
class GeneralisedTremor:
    model: TremorModel
    bode: list[Bode]
    largest_pole: float  # its distance from the origin: below 1, the model is stable
    repaired: bool
    recordings: int
    people: int
    left_out: list[LeftOutScore]  # empty with only one person
    improvement_pct: float | None  # the mean of those
    skipped: list[str]  # recordings that gave no model, and why
