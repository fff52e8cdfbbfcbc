"""Searching and filtering the case list."""

from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters

from apps.cases.models import Case, Participant, Tag


class CaseFilter(filters.FilterSet):  # type: ignore[misc]
    search = filters.CharFilter(
        method="matching",
        max_length=200,
        help_text="Words of the title, external id, procedure, people or tags.",
    )
    procedure = filters.UUIDFilter()
    participant = filters.UUIDFilter("participants")
    is_reference = filters.BooleanFilter()
    tag = filters.CharFilter("tags__name")
    external_id = filters.CharFilter()
    date_from = filters.DateFilter("date", "gte")
    date_to = filters.DateFilter("date", "lte")

    def matching(self, cases: QuerySet[Case], name: str, words: str) -> QuerySet[Case]:
        for word in words.split():
            cases = cases.filter(
                Q(title__icontains=word)
                | Q(external_id__icontains=word)
                | Q(procedure__name__icontains=word)
                | Q(pk__in=Participant.objects.filter(person__name__icontains=word).values("case"))
                | Q(pk__in=Tag.objects.filter(name__icontains=word).values("case"))
            )
        return cases


class OfCaseFilter(filters.FilterSet):  # type: ignore[misc]
    """The base filter of everything that belongs to a case."""

    case = filters.UUIDFilter()
