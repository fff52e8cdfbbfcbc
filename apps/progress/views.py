from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import ScopedViewSet, VisibleField
from apps.accounts.models import Person
from apps.cases.models import Case, Procedure
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.core.spreadsheets import csv_response
from apps.progress.bands import BY_METRIC
from apps.progress.cohort import Cohort, cohort_of
from apps.progress.courses import choose_course, courses_in
from apps.progress.export import HEADER, cohort_rows
from apps.progress.personal import Progress, progress_of
from apps.progress.report import Report, report_of
from ml.kinematics.measures import TIME


class CourseQuery(serializers.Serializer[Any]):
    procedure = VisibleField(queryset=Procedure.objects.all(), default=None, help_text="By default, the latest case's.")
    simulated = serializers.BooleanField(
        default=None, allow_null=True, help_text="Which to show, where a procedure has simulated and real cases."
    )


class CohortQuery(CourseQuery):
    metric = serializers.ChoiceField(list(BY_METRIC), default=TIME.metric, help_text="What `cells` hold.")


class ReportQuery(serializers.Serializer[Any]):
    person = serializers.UUIDField(default=None, help_text="By default, you or else the first who operated.")


def _query(serializer: type[serializers.Serializer[Any]], request: Request) -> Any:
    return parse(serializer, request.query_params, context={"request": request})


class PersonProgressViewSet(ScopedViewSet[Person]):
    queryset = Person.objects.all()
    filter_backends = []

    @extend_schema(parameters=[CourseQuery], responses=described(Progress))
    @action(detail=True)
    def progress(self, request: Request, pk: str) -> Response:
        """A person's metrics and ratings over time in one procedure. A trainee may read only their own."""
        return result_response(progress_of(self.get_object(), self.member, **_query(CourseQuery, request)))


class CohortViewSet(ScopedViewSet[Person]):
    queryset = Person.objects.all()
    filter_backends = []

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not self.member.is_staff:
            raise PermissionDenied("The cohort is for faculty and admins.")

    @extend_schema(operation_id="cohort_retrieve", parameters=[CohortQuery], responses=described(Cohort))
    def standings(self, request: Request) -> Response:
        """Every trainee's standing in one procedure, what they are stuck on, and when they last practised."""
        return result_response(cohort_of(self.member, **_query(CohortQuery, request)))

    @extend_schema(parameters=[CourseQuery], responses={(200, "text/csv"): OpenApiTypes.STR})
    def export(self, request: Request) -> HttpResponse:
        """The cohort as CSV, with a row for each trainee, step and measure."""
        course = choose_course(courses_in(Case.objects.visible_to(self.member)), **_query(CourseQuery, request))
        return csv_response("cohort.csv", HEADER, cohort_rows(self.member, course) if course else [])


class CaseReportViewSet(CaseDetailViewSet):
    @extend_schema(parameters=[ReportQuery], responses=described(Report))
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """One person's advice, key figures beside the reference, and ratings."""
        return result_response(report_of(self.get_object(), self.member, **_query(ReportQuery, request)))
