"""Whether a new version of a model or a detector may take the active one's place."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from apps.video.models import Version

CLEAR_GAP = 5.0  # percentage points

Verdict = Literal["better", "similar", "worse", "unknown"]


@dataclass(frozen=True)
class PairedScore:
    """In percent, on the same cases or pictures."""

    name: str
    own: float
    other: float


@dataclass(frozen=True)
class VersionComparison:
    other: UUID
    other_number: int
    verdict: Verdict  # of this version, by the first score
    scores: list[PairedScore]  # none where no comparison is fair
    basis: str  # what they were measured on, or why there are none


def compared(other: Version, scores: list[PairedScore], basis: str) -> VersionComparison:
    verdict: Verdict = "unknown"
    if scores:
        lead = scores[0].own - scores[0].other
        verdict = "similar" if abs(lead) <= CLEAR_GAP else "better" if lead > 0 else "worse"
    return VersionComparison(other.pk, other.number, verdict, scores, basis)


def reason_to_hold_back(new: Version, active: Version, comparison: VersionComparison | None) -> str:
    """Empty where there is none."""
    rival = f"version {active.number}"
    if new.simulated != active.simulated:
        return f"It learnt from simulated cases, and {rival} from real ones." if new.simulated else ""
    if comparison and comparison.scores:
        score = comparison.scores[0]
        worse = f"It scores clearly worse than {rival}: {score.own:.0f}% against {score.other:.0f}%."
        return worse if comparison.verdict == "worse" else ""
    if new.learnt_from < active.learnt_from:
        return (
            f"It cannot be compared with {rival}, and learnt from fewer {new.material}: "
            f"{new.learnt_from:,} against {active.learnt_from:,}."
        )
    return ""
