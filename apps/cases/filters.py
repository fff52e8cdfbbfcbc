"""Searching and filtering the case list."""

import re
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters

from apps.accounts.access import member_of
from apps.cases.models import Case, Participant, Tag, all_recordings
from apps.rooms.models import Room

MAX_WORDS = 20


def _has(field: str, word: str) -> Q:
    """SQLite's quick comparison ignores the letter case of ASCII alone."""
    return Q((f"{field}__icontains", word) if word.isascii() else (f"{field}__iregex", re.escape(word)))


class _IdsFilter(filters.BaseInFilter, filters.UUIDFilter):  # type: ignore[misc]
    pass


class _LookUps(filters.FilterSet):  # type: ignore[misc]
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
    status = filters.ChoiceFilter(
        method="standing", choices=[(name, name) for name in ("empty", "processing", "ready", "attention")]
    )
    created_from = filters.IsoDateTimeFilter("created_at", "gte")
    created_before = filters.IsoDateTimeFilter("created_at", "lt")
    date_from = filters.DateFilter("date", "gte")
    date_to = filters.DateFilter("date", "lte")

    def matching(self, cases: QuerySet[Case], name: str, words: str) -> QuerySet[Case]:
        named = all_recordings().originals_for(member_of(self.request))
        for word in words.split()[:MAX_WORDS]:
            cases = cases.filter(
                _has("title", word)
                | _has("external_id", word)
                | _has("procedure__name", word)
                | Q(pk__in=Participant.objects.filter(_has("person__name", word)).values("case"))
                | Q(pk__in=Tag.objects.filter(_has("name", word)).values("case"))
                | Q(pk__in=named.filter(_has("filename", word)).values("case"))
            )
        return cases

    def known_as(self, cases: QuerySet[Case], name: str, external_id: str) -> QuerySet[Case]:
        return cases.filter(external_id=external_id).exclude(external_id="")  # the condition of its index

    def standing(self, cases: QuerySet[Any], name: str, status: str) -> QuerySet[Case]:
        """As the serializer works it out, from the view's annotations."""
        if status == "processing":
            return cases.filter(has_active_jobs=True)
        cases = cases.filter(has_active_jobs=False, has_stopped_jobs=status == "attention")
        filled = Q(duration__gt=0) | (Q(room_duration__gt=0) if member_of(self.request).is_staff else Q())
        return cases if status == "attention" else cases.filter(filled if status == "ready" else ~filled)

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
