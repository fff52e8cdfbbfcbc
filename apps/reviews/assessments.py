"""Saying what is to be rated."""

from django.db import transaction

from apps.accounts.models import Person
from apps.annotations.operators import operator_ranges
from apps.annotations.spans import watched_kind
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.reviews.models import Assessment, Rubric
from apps.reviews.places import SLACK, check_place
from ml.errors import BadInputError


@transaction.atomic
def assessment_of(
    *, case: Case, rubric: Rubric, person: Person | None = None, start: float | None = None, end: float | None = None
) -> Assessment:
    """The one that there is for the rubric's latest version, or a new one. A lone participant need not be named."""
    case = lock_case(case)
    if rubric.retired:
        raise BadInputError(f'The rubric "{rubric.name}" is retired. Choose another.')
    if (start is None) != (end is None):
        raise BadInputError("A range needs a start and an end. Give neither for the whole case.")
    person = person or _lone_participant(case)
    alike = case.assessments.filter(person=person, version=rubric.latest)
    if start is not None and end is not None:
        check_place(case, start, end)
    own = own_ranges(case, person, start, end)
    if start is None or end is None or _length(own) > _length(own_ranges(case, person, None, None)) - SLACK:
        start = end = None  # a range that covers all of their time is the same thing to rate
        alike = alike.filter(start=None)
    else:
        alike = alike.filter(start__range=(start - SLACK, start + SLACK), end__range=(end - SLACK, end + SLACK))
    return alike.first() or case.assessments.create(
        person=person, version=rubric.latest, start=start, end=end, anchor=watched_kind(case)
    )


def own_ranges(case: Case, person: Person, start: float | None, end: float | None) -> list[tuple[float, float]]:
    """When the person operated, within the range. Raises BadInputError if that is never."""
    participants = list(case.participants.all())
    if person not in participants:
        raise BadInputError(f"{person.name} takes no part in this case.")
    if participants == [person] and not case.duration and start is None:
        return []  # it was watched in the room, or its recordings are still to come
    clipped = [
        (max(one.start, start or 0), one.end if end is None else min(one.end, end))
        for one in operator_ranges(case)
        if one.person_id == person.pk
    ]
    if own := [(low, high) for low, high in clipped if low < high]:
        return own
    where = "case" if start is None else "range"
    raise BadInputError(f"None of this {where} is {person.name}'s time. Say who operated when, or choose another.")


def _length(ranges: list[tuple[float, float]]) -> float:
    return sum(high - low for low, high in ranges)


def _lone_participant(case: Case) -> Person:
    participants = list(case.participants.all())
    if len(participants) != 1:
        raise BadInputError("Say whose work is rated." if participants else "First say who took part in this case.")
    return participants[0]
