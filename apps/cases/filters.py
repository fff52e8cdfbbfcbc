"""Searching and filtering the case list."""

import re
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


class CaseFilter(filters.FilterSet):  # type: ignore[misc]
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
    external_id = filters.CharFilter()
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

    def held_in(self, cases: QuerySet[Case], name: str, room: UUID) -> QuerySet[Case]:
        return cases.filter(room__in=Room.objects.visible_to(member_of(self.request)).filter(pk=room))

    def lacking(self, cases: QuerySet[Case], name: str, wanted: bool) -> QuerySet[Case]:
        assigned = Q(procedure__isnull=False, pk__in=Participant.objects.values("case"))
        return cases.filter(~assigned if wanted else assigned)


class OfCaseFilter(filters.FilterSet):  # type: ignore[misc]
    """The base filter of everything that belongs to a case."""

    case = filters.UUIDFilter()
