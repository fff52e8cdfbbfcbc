"""How long each phase took a person, beside the reference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ml.kinematics.comparison import MIN_CASES, Attempt, Comparison, Readings, compare
from ml.kinematics.measures import TIME

TOO_FEW = (
    f"A phase is compared once {MIN_CASES} reference cases by other people have it, each done by one person. "
    "Faculty can mark good cases as reference."
)
SHARED = "A phase of which you did only a part is not compared."


@dataclass(frozen=True)
class PhaseReference:
    """Seconds, by the rules of advice."""

    low: float
    typical: float
    high: float
    verdict: Literal["shorter", "within", "longer"]
    cases: int
    people: int


@dataclass(frozen=True)
class PhaseDuration:
    label: str
    seconds: float  # of the person's own time, over all the phase's stretches
    start: float  # their first moment in it
    end: float  # and their last
    complete: bool  # False where someone else, or nobody, did some of it
    reference: PhaseReference | None
    has_example: bool  # whether any reference case has it, to watch side by side


@dataclass(frozen=True)
class PhaseDurations:
    track_name: str
    phases: list[PhaseDuration]  # in the order in which they began
    notice: str | None  # why some have no reference


def compare_phases(track_name: str, own: Attempt, references: Sequence[Attempt] | None) -> PhaseDurations:
    """The attempts have one occurrence for each phase. With `references` of None, nothing is to be compared."""
    others = [Readings(one) for one in references or []]
    comparisons = compare(Readings(own), others)
    shown = {label for one in others for label in one.by_label}
    by_label = {one.label: _reference(one) for one in comparisons if one.measure is TIME}
    phases = [
        PhaseDuration(
            one.label,
            one.metrics.duration_s,
            one.start,
            one.end,
            one.complete,
            by_label.get(one.label),
            one.label in shown,
        )
        for one in own.performance.occurrences
    ]
    reasons = {TOO_FEW if phase.complete else SHARED for phase in phases if not phase.reference}
    return PhaseDurations(track_name, phases, " ".join(sorted(reasons)) if reasons and references is not None else None)


def _reference(time: Comparison) -> PhaseReference:
    verdict: Literal["shorter", "within", "longer"] = "within"
    if time.falls_short:
        verdict = "longer"
    elif time.value <= time.low - time.margin:
        verdict = "shorter"
    return PhaseReference(time.low, time.typical, time.high, verdict, time.cases, time.people)
