from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedSerializer, ScopedViewSet
from apps.cases.filters import OfCaseFilter
from apps.jobs import queueing
from apps.jobs.models import Job, Status


class JobSerializer(ScopedSerializer[Job]):
    case_title = serializers.CharField(source="case.title", read_only=True, allow_null=True)

    class Meta:
        model = Job
        fields = [
            *("id", "kind", "title", "case", "case_title", "subject", "status", "progress", "error"),
            *("queued_at", "finished_at"),
        ]
        read_only_fields = fields


class JobFilter(OfCaseFilter):
    status = filters.MultipleChoiceFilter(choices=Status.choices, distinct=False)
    kind = filters.CharFilter()
    subject = filters.UUIDFilter()


class JobViewSet(ScopedViewSet[Job], ReadOnlyModelViewSet[Job]):
    """Work for the workers, the most recently queued first."""

    queryset = Job.objects.select_related("case")
    serializer_class = JobSerializer
    filterset_class = JobFilter

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stops a queued or running job, which then writes nothing. An ended job stays as it is."""
        job = self.get_object()
        queueing.cancel(job)
        return Response(self.describe(job))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def rerun(self, request: Request, pk: str) -> Response:
        """Runs an ended job again. Its result replaces the earlier one."""
        job = self.get_object()
        queueing.rerun(job)
        return Response(self.describe(job))
