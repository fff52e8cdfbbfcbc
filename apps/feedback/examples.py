"""Which reference cases can show a maneuver, and which of them is typical."""

from dataclasses import dataclass
from datetime import date
from statistics import mean, median
from uuid import UUID

from apps.accounts.models import Member
from apps.feedback.models import Measurement
from apps.feedback.references import attempt_of
from apps.recordings.models import Recording
from ml.kinematics.comparison import Readings


@dataclass(frozen=True)
class ReferenceExample:
    """One person's work in a reference case."""

    case: UUID
    title: str
    date: date
    person: UUID
    person_name: str
    dominant_hand: str
    seconds: float  # the mean of their occurrences, or a phase's total
    has_video: bool  # that the member may watch
    has_motion: bool


def find_examples(
    references: list[Measurement], label: str, member: Member, *, of_phases: bool
) -> list[ReferenceExample]:
    """Nearest to the reference's median time first."""
    watchable = Recording.objects.watchable_by(member).ready().filter(case__in=[one.case_id for one in references])
    filmed = set(watchable.values_list("case", flat=True))
    examples = []
    for one in references:
        attempt = attempt_of(one, one.phases if of_phases else one.performance)
        if one.person and (occurrences := Readings(attempt).by_label.get(label)):
            case, whole = one.case, attempt_of(one, one.performance) if of_phases else attempt
            examples.append(
                ReferenceExample(
                    case=case.pk,
                    title=case.title or case.external_id,
                    date=case.date,
                    person=one.person.pk,
                    person_name=one.person.name,
                    dominant_hand=one.person.dominant_hand,
                    seconds=mean(occurrence.metrics.duration_s for occurrence in occurrences),
                    has_video=case.pk in filmed,
                    has_motion=bool(whole.performance.whole.hands),
                )
            )
    typical = median([one.seconds for one in examples] or [0])
    return sorted(examples, key=lambda one: (round(abs(one.seconds - typical), 6), one.seconds))


def typical_example(examples: list[ReferenceExample], *, video: bool, motion: bool, hand: str) -> ReferenceExample:
    """The most typical of those that have what the person's own case has, and the same dominant hand."""

    def drawbacks(one: ReferenceExample) -> tuple[bool, bool, bool]:
        is_mirrored = {hand, one.dominant_hand} == {"left", "right"}
        return video and not one.has_video, motion and not one.has_motion, is_mirrored

    return min(examples, key=drawbacks)
