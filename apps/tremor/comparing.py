"""Comparing steadiness with the reference, with earlier sessions and between conditions.

Only like sources meet: one procedure, one stream, the corresponding hand, and moving with moving. A robot scales the
hand's motion down and filters it, so its instruments say nothing about a hand on another stream.
"""

from dataclasses import dataclass
from uuid import UUID

import numpy as np
from django.db.models import F, Q

from apps.accounts.models import Person
from apps.cases.models import Case
from apps.feedback.references import MAX_REFERENCES
from apps.tremor import wording
from apps.tremor.exercises import condition_key
from apps.tremor.models import Reading, ReadingQuerySet
from apps.tremor.results import SessionComparison, SteadinessReference, SteadinessSession, UsualAmplitude, Verdict

MOST_SESSIONS = 12
MOST_CONDITIONS = 8


@dataclass(frozen=True)
class _Other:
    case: UUID
    person: UUID
    condition: str | None
    rms: float | None
    band_rms: float


def compare_with_reference(case: Case, person: Person, own: SteadinessSession) -> SteadinessReference | str:
    """The comparison, or why there is none."""
    cases = Case.objects.filter(procedure=case.procedure_id, is_reference=True, simulated=case.simulated)
    readings = Reading.objects.measured().filter(case__in=cases.exclude(participants=person), person__isnull=False)
    on_stream = readings.filter(stream=own.stream)
    of_task = on_stream.filter(moving=own.moving)
    others = _others(of_task.filter(_corresponding(own.side, person.dominant_hand)))
    if not others:
        if of_task.exists():
            return wording.no_like_hand(own.side, knows_hand=bool(person.dominant_hand))
        if on_stream.exists():
            return wording.no_like_task(moving=own.moving)
        return wording.no_like_stream(own.stream) if readings.exists() else wording.NO_REFERENCE
    key = condition_key(own.condition)
    alike = [one for one in others if key and condition_key(one.condition or "") == key]
    used = (alike or others)[:MAX_REFERENCES]
    band = _usual(own.band_rms, [one.band_rms for one in used])
    rms = None if own.rms is None else _usual(own.rms, [one.rms for one in used if one.rms is not None])
    case_count, people = len({one.case for one in used}), len({one.person for one in used})
    basis = wording.reference_basis(case_count, people, own.condition, same_condition=bool(alike))
    text = wording.against_reference(own, band, rms)
    return SteadinessReference(case_count, people, bool(alike), band, rms, text, basis)


def _corresponding(side: str, dominant_hand: str) -> Q:
    """A dominant hand meets dominant hands. Where it is not known which that is, nothing does."""
    if side == "single":
        return Q(side=side)
    if not dominant_hand:
        return Q(pk__in=[])
    dominant = Q(side=F("person__dominant_hand"))
    return dominant if side == dominant_hand else ~dominant & ~Q(side="single") & ~Q(person__dominant_hand="")


def _others(readings: ReadingQuerySet) -> list[_Other]:
    fields = ("case", "person", "case__exercise__condition", "rms", "band_rms")
    return [_Other(*row) for row in readings.order_by("-case__date").values_list(*fields)]


def _usual(value: float, others: list[float]) -> UsualAmplitude:
    low = float(np.quantile(others, 0.1, method="lower"))
    high = float(np.quantile(others, 0.9, method="higher"))
    median = float(np.median(others))
    verdict: Verdict = "similar"
    if not wording.about_equal(value, median) and not low <= value <= high:
        verdict = "steadier" if value < low else "less steady"
    return UsualAmplitude(low, median, high, verdict)


def compare_with_earlier(own: SteadinessSession, before: list[SteadinessSession]) -> SessionComparison:
    """Only in the same condition, or bracing the hand would look like progress."""
    key = condition_key(own.condition)
    alike = [one for one in before if one.moving == own.moving and condition_key(one.condition) == key]
    if not alike:
        return SessionComparison([], wording.no_earlier(own.condition))
    return SessionComparison([*alike[1 - MOST_SESSIONS :], own], wording.against_earlier(own, alike))


def compare_conditions(own: SteadinessSession, others: list[SteadinessSession]) -> SessionComparison:
    """With the session of each other condition that is nearest in time, so that practice muddles it least."""
    if not own.condition:
        return SessionComparison([], wording.NO_CONDITION)
    nearest = {condition_key(own.condition): own}
    newest_first = others[::-1]
    for one in sorted(newest_first, key=lambda one: abs(one.date - own.date)):
        if one.condition and one.moving == own.moving:
            nearest.setdefault(condition_key(one.condition), one)
    if len(nearest) == 1:
        return SessionComparison([], wording.NO_OTHER_CONDITION)
    sessions = sorted(list(nearest.values())[:MOST_CONDITIONS], key=lambda one: one.band_rms)
    return SessionComparison(sessions, wording.between_conditions(sessions))
