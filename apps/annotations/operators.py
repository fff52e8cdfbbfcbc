"""The operator track: whose time is whose."""

from collections.abc import Sequence

from django.db import transaction

from apps.accounts.models import Person
from apps.annotations.models import OperatorRange
from apps.annotations.spans import check_ranges, watched_kind
from apps.cases.events import announce_change, lock_case
from apps.cases.models import Case
from ml.errors import BadInputError
from ml.kinematics.spans import Spans

MAX_RANGES = 1000


def operator_ranges(case: Case) -> list[OperatorRange]:
    """The ranges of those who take part. Until any are set, a lone participant has all of the time."""
    participants = list(case.participants.all())
    ranges = list(case.operator_ranges.filter(person__in=participants).select_related("person"))
    if not ranges and len(participants) == 1 and case.duration:
        return [OperatorRange(case=case, person=participants[0], start=0, end=case.duration)]
    return ranges


@transaction.atomic
def set_operator_ranges(case: Case, ranges: Sequence[OperatorRange]) -> None:
    case = lock_case(case)
    check_ranges(ranges)
    anchor = watched_kind(case)
    for one in ranges:
        one.case, one.anchor = case, anchor
    case.operator_ranges.all().delete()
    OperatorRange.objects.bulk_create(ranges)
    announce_change(case)


@transaction.atomic
def mark_own_time(case: Case, person: Person, stretches: Sequence[tuple[float, float]]) -> list[OperatorRange]:
    """Replaces one participant's ranges. Time that another has marked stays theirs, and is returned."""
    case = lock_case(case)
    if not case.participants.filter(pk=person.pk).exists():
        raise BadInputError("Only a participant of the case can operate in it. Edit the case to add yourself.")
    for start, end in stretches:
        check_ranges([OperatorRange(start=start, end=end)])
        if start >= case.duration:
            raise BadInputError(f"The range from {start:g} s lies after the case's end, at {case.duration:g} s.")
    others = [one for one in operator_ranges(case) if one.person_id != person.pk]
    if not stretches and case.participants.count() == 1:
        raise BadInputError("You are its only participant, so mark some time, or edit the case to name who operated.")

    wanted = Spans.of(stretches).merged()
    edges = [0, *(edge for one in others for edge in (one.start, one.end)), case.duration]
    free = Spans.of([(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end])
    own = _ranges_of(person, wanted & free)
    if len(own) + len(others) > MAX_RANGES:
        raise BadInputError(f"A case has at most {MAX_RANGES} ranges of who operated. Mark fewer, longer ones.")
    set_operator_ranges(case, [*others, *own])
    return [piece for one in others for piece in _ranges_of(one.person, wanted & Spans.of([(one.start, one.end)]))]


def _ranges_of(person: Person, spans: Spans) -> list[OperatorRange]:
    ends = zip(spans.start.tolist(), spans.end.tolist(), strict=True)
    return [OperatorRange(person=person, start=start, end=end) for start, end in ends]
