from http import HTTPStatus

from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import STAFF
from apps.annotations.label_imports import import_labels, read_upload
from apps.annotations.models import OperatorRange, Timeline
from apps.annotations.operators import operator_ranges, set_operator_ranges
from apps.annotations.serializers import LabelImportSerializer, OperatorsSerializer, TimelineSerializer
from apps.annotations.timelines import approve_timeline, delete_timeline, segments_of_each
from apps.cases.filters import OfCaseFilter
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse


class TimelineFilter(OfCaseFilter):
    track = filters.UUIDFilter()
    is_current = filters.BooleanFilter()


class TimelineViewSet(
    ScopedViewSet[Timeline], ReadOnlyModelViewSet[Timeline], mixins.CreateModelMixin, mixins.DestroyModelMixin
):
    """The segments of one track of one case. A person's new timeline becomes the track's current one."""

    queryset = Timeline.objects.select_related("track")
    serializer_class = TimelineSerializer
    filterset_class = TimelineFilter
    creators = STAFF

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
        context = self.get_serializer_context() | {"segments": segments_of_each(page)}
        return self.get_paginated_response(self.get_serializer(page, many=True, context=context).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, pk: str) -> Response:
        """Vouches for a timeline, which makes it current and lets it train models."""
        timeline = self.get_object()
        approve_timeline(timeline, self.member)
        return Response(self.describe(timeline))

    @extend_schema(request={"multipart/form-data": LabelImportSerializer}, responses={201: TimelineSerializer})
    @action(detail=False, methods=["post"], url_path="import", url_name="import")
    def import_file(self, request: Request) -> Response:
        """Makes a label file the track's current timeline. Of phases and steps, the track gets those that suit it."""
        said = parse(LabelImportSerializer, request.data, context={"request": request})
        timeline = import_labels(file=read_upload(said.pop("file")), member=self.member, **said)
        return Response(self.describe(timeline), HTTPStatus.CREATED)

    def perform_destroy(self, instance: Timeline) -> None:
        delete_timeline(instance)


class CaseOperatorsViewSet(CaseDetailViewSet):
    serializer_class = OperatorsSerializer

    @action(detail=True, methods=["get", "put"])
    def operators(self, request: Request, pk: str) -> Response:
        """Who operated when. With no ranges set, a lone participant has all of the time."""
        case = self.get_object()
        if request.method == "PUT":
            said = parse(OperatorsSerializer, request.data, context={"case": case})
            set_operator_ranges(case, [OperatorRange(**one) for one in said["ranges"]])
        return Response(OperatorsSerializer({"ranges": operator_ranges(case)}).data)
