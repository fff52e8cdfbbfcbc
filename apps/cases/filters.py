"""Searching and filtering the case list."""

import re
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL
from django_filters import rest_framework as filters

from apps.accounts.access import member_of
from apps.accounts.models import Person
from apps.cases.listing import STATUSES
from apps.cases.models import (
    ACTIVE_JOBS,
    STOPPED_JOBS,
    Case,
    Participant,
    Procedure,
    Tag,
    all_recordings,
    jobs_shown_to,
)
from apps.cases.search_index import candidates
from apps.core.planning import any_row
from apps.rooms.models import Room

MAX_WORDS = 20


def _has(field: str, word: str) -> Q:
    """SQLite's quick comparison ignores the letter case of ASCII alone."""
    return Q((f"{field}__icontains", word) if word.isascii() else (f"{field}__iregex", re.escape(word)))


class _IdsFilter(filters.BaseInFilter, filters.UUIDFilter):  # type: ignore[misc]
    pass


class _LookUps(filters.FilterSet):  # type: ignore[misc]
    base_filters: dict[str, Any]

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        """Copying a dozen filters that nobody asked for, and making their form, would take as long as the query."""
        self.base_filters = {name: one for name, one in self.base_filters.items() if name in (data or ())}
        super().__init__(data, *args, **kwargs)

    def filter_queryset(self, queryset: QuerySet[Any]) -> Any:
        """An empty id finds nothing. As no filter at all, it would hand a client somebody else's case."""
        asked = [name for name in ("ids", "external_id", "case_external_id") if name in self.data]
        if any(not self.form.cleaned_data.get(name, True) for name in asked):
            return queryset.none()
        return super().filter_queryset(queryset)


class CaseFilter(_LookUps):
    search = filters.CharFilter(
        method="matching",
        max_length=200,
        help_text="Words of the title, external id, procedure, people, tags, or a file name that you may see.",
    )
    procedure = filters.UUIDFilter()
    room = filters.UUIDFilter(method="held_in")
    participant = filters.UUIDFilter("participants")
    unassigned = filters.BooleanFilter(method="lacking", help_text="Without a procedure, or without participants.")
    is_reference = filters.BooleanFilter()
    tag = filters.CharFilter("tags__name")
    external_id = filters.CharFilter(method="known_as", help_text="Exactly this one.")
    ids = _IdsFilter("id", help_text="With commas between.")
    status = filters.ChoiceFilter(method="standing", choices=[(name, name) for name in STATUSES])
    created_from = filters.IsoDateTimeFilter("created_at", "gte")
    created_before = filters.IsoDateTimeFilter("created_at", "lt")
    date_from = filters.DateFilter("date", "gte")
    date_to = filters.DateFilter("date", "lte")

    def matching(self, cases: QuerySet[Case], name: str, words: str) -> QuerySet[Case]:
        member, case = member_of(self.request), OuterRef("pk")
        named = all_recordings().originals_for(member).filter(case=case)
        people = Person.objects.filter(pk=OuterRef("person"))
        for word in words.split()[:MAX_WORDS]:
            if member.is_staff and (few := candidates(word)) is not None:  # a trainee has few cases as it is
                cases = cases.filter(pk__in=RawSQL(", ".join(["%s"] * len(few)), few) if few else [])
            cases = cases.filter(
                _has("title", word)
                | _has("external_id", word)
                | Q(procedure__in=Procedure.objects.filter(_has("name", word)))
                | any_row(Tag.objects.filter(_has("name", word), case=case))
                | any_row(Participant.objects.filter(any_row(people.filter(_has("name", word))), case=case))
                | any_row(named.filter(_has("filename", word)))
            )
        return cases

    def known_as(self, cases: QuerySet[Case], name: str, external_id: str) -> QuerySet[Case]:
        return cases.filter(external_id=external_id).exclude(external_id="")  # the condition of its index

    def standing(self, cases: QuerySet[Any], name: str, status: str) -> QuerySet[Case]:
        """As `show_case` works it out."""
        member = member_of(self.request)
        jobs = jobs_shown_to(member).exclude(case=None).values("case")
        active, stopped = (Q(pk__in=jobs.filter(status__in=some)) for some in (ACTIVE_JOBS, STOPPED_JOBS))
        filled = Q(duration__gt=0) | (Q(room_duration__gt=0) if member.is_staff else Q())
        conditions = {
            "processing": active,
            "attention": ~active & stopped,
            "ready": ~active & ~stopped & filled,
            "empty": ~active & ~stopped & ~filled,
        }
        return cases.filter(conditions[status])

    def held_in(self, cases: QuerySet[Case], name: str, room: UUID) -> QuerySet[Case]:
        return cases.filter(room__in=Room.objects.visible_to(member_of(self.request)).filter(pk=room))

    def lacking(self, cases: QuerySet[Case], name: str, wanted: bool) -> QuerySet[Case]:
        assigned = Q(procedure__isnull=False, pk__in=Participant.objects.values("case"))
        return cases.filter(~assigned if wanted else assigned)


class OfCaseFilter(_LookUps):
    """The base filter of everything that belongs to a case."""

    case = filters.UUIDFilter()
    case_external_id = filters.CharFilter(method="of_case_known_as", help_text="The external id of their case.")

    def of_case_known_as(self, rows: QuerySet[Any], name: str, external_id: str) -> QuerySet[Any]:
        cases = Case.objects.visible_to(member_of(self.request)).filter(external_id=external_id)
        return rows.filter(case__in=cases.exclude(external_id=""))
