"""The operator track: whose time is whose."""

from collections.abc import Sequence

from django.db import transaction

from apps.annotations.models import OperatorRange
from apps.annotations.spans import check_ranges, watched_kind
from apps.cases.events import announce_change, lock_case
from apps.cases.models import Case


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
