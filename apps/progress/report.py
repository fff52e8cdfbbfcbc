"""What a case's one-page report says about one person."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from rest_framework.exceptions import NotFound

from apps.accounts.models import Member
from apps.cases.models import Case
from apps.feedback.advising import Operator, PersonalFeedback, case_feedback
from apps.progress.bands import Reference
from apps.progress.entries import WHOLE_CASE, Step, entries_of, steps_of
from apps.progress.figures import KeyFigure, worst_of_each_step
from apps.progress.histories import histories_of
from apps.progress.ratings import CaseRating, case_ratings, count_hidden
from ml.kinematics.advice import Advice

KEY_METRICS = ("duration_s", "path_length_m", "pause_share")


@dataclass(frozen=True)
class StepFigures:
    step: Step
    figures: list[KeyFigure]  # of two hands, the one that is further behind


@dataclass(frozen=True)
class Report:
    people: list[Operator]  # whose reports the member may open
    person: Operator | None
    seconds: float | None  # their own time
    advice: Advice | None
    steps: list[StepFigures]
    ratings: list[CaseRating]
    hidden_ratings: int  # from faculty who have yet to give their own
    notice: str | None


def report_of(case: Case, member: Member, person: UUID | None) -> Report:
    """Of that person, or else of the member, or else of the first who operated."""
    feedback = case_feedback(case, member)
    people = {one.person.id: one for one in feedback.people if one.person}
    if person and person not in people:
        raise NotFound("This case has no feedback for that person that you may see.")
    shown: PersonalFeedback | None = people.get(person or member.person_id) or next(iter(feedback.people), None)
    operator = shown.person if shown else None
    return Report(
        people=[one.person for one in feedback.people if one.person],
        person=operator,
        seconds=shown.performance.whole.duration_s if shown else None,
        advice=shown.advice if shown else None,
        steps=_figures(case, member, operator.id) if operator else [],
        ratings=case_ratings(member, case, operator.id) if operator else [],
        hidden_ratings=count_hidden(member, Case.objects.filter(pk=case.pk), person=operator.id) if operator else 0,
        notice=feedback.notice,
    )


def _figures(case: Case, member: Member, person: UUID) -> list[StepFigures]:
    """A colleague's reference case shows its figures, but no verdict on them."""
    own = entries_of(Case.objects.filter(pk=case.pk), Q(measurement__person=person))
    others = Case.objects.filter(procedure=case.procedure_id, simulated=case.simulated, is_reference=True)
    is_judged = member.is_staff or person == member.person_id
    reference = Reference(entries_of(others.exclude(participants=person)) if is_judged else [], set())
    steps = [*steps_of(case.procedure_id), WHOLE_CASE]
    histories = list(histories_of(own, steps, reference))
    cells = [
        cell
        for metric in KEY_METRICS
        for cell in worst_of_each_step([history for history in histories if history.topic.metric == metric])
    ]
    rows = (StepFigures(step, [cell for cell in cells if cell.step == step.id]) for step in steps)
    return [row for row in rows if row.figures]
