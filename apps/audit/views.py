from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from apps.accounts.access import ScopedViewSet
from apps.audit.models import Action, Entry, Outcome
from apps.audit.writing import backlog
from apps.core.spreadsheets import streamed_csv_response

COLUMNS = [field.name for field in Entry._meta.concrete_fields if field.name not in ("organization", "concludes")]
EXPORT_BATCH = 5000


class EntrySerializer(serializers.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = COLUMNS


class EntryFilter(filters.FilterSet):  # type: ignore[misc]
    case = filters.UUIDFilter()
    about = filters.UUIDFilter(method="find_id", help_text="The id of a case, or else of anything that is a subject.")
    member = filters.UUIDFilter()
    token = filters.UUIDFilter()
    address = filters.CharFilter()
    action = filters.ChoiceFilter(choices=Action.choices)
    outcome = filters.ChoiceFilter(choices=Outcome.choices)
    since = filters.IsoDateTimeFilter("at", "gte")
    before = filters.IsoDateTimeFilter("at", "lt")

    def find_id(self, entries: QuerySet[Entry], name: str, value: UUID) -> QuerySet[Entry]:
        of_case = entries.filter(case=value)
        return of_case if of_case.exists() else entries.filter(subject=value)


class EntryViewSet(ScopedViewSet[Entry], mixins.ListModelMixin):
    """The organization's audit log, newest first, for admins."""

    queryset = Entry.objects.all()
    serializer_class = EntrySerializer
    filterset_class = EntryFilter

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not self.member.is_admin:
            raise PermissionDenied("Only admins may read the audit log.")

    def filter_queryset(self, queryset: Any) -> Any:
        backlog.flush()
        return super().filter_queryset(queryset)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR}, filters=True)
    @action(detail=False, pagination_class=None)
    def export(self, request: Request) -> HttpResponseBase:
        """Every entry that the filters find, as CSV."""
        return streamed_csv_response("audit-log.csv", COLUMNS, _batches(self.filter_queryset(self.get_queryset())))


def _batches(entries: QuerySet[Entry]) -> Iterator[list[list[object]]]:
    """Each is a query of its own, so a slow download holds nothing open in the database."""
    rest = entries
    while rows := list(rest.values_list(*COLUMNS)[:EXPORT_BATCH]):
        yield [[cell.isoformat() if isinstance(cell, datetime) else cell for cell in row] for row in rows]
        number, at = rows[-1][:2]
        rest = entries.filter(Q(at__lt=at) | Q(number__lt=number), at__lte=at)
