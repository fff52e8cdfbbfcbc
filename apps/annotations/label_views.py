"""The routes that export timelines, compare two of them, and say where labels are used."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import ScopedViewSet, VisibleField
from apps.annotations.label_exports import Form, file_name, media_type, write_labels, zip_timelines
from apps.annotations.label_merging import LabelUse, labels_in_use
from apps.annotations.models import Timeline
from apps.annotations.timelines import segments_of
from apps.cases.models import Procedure
from apps.core.parsing import parse
from ml.errors import BadInputError
from ml.segmentation.labels_agreement import Agreement, Difference, LabelAgreement, measure_agreement
from ml.segmentation.labels_writing import count_cholec80_rows


class ExportSerializer(serializers.Serializer[Any]):
    form = serializers.ChoiceField(Form.choices, default=Form.CSV)


class TimelinePairSerializer(serializers.Serializer[Any]):
    first = VisibleField(queryset=Timeline.objects.select_related("case"))
    second = VisibleField(queryset=Timeline.objects.all())

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len({(timeline.case_id, timeline.track_id) for timeline in attrs.values()}) > 1:
            raise BadInputError("Only two timelines of the same case and track can be compared.")
        return attrs


class LabelAgreementSerializer(serializers.Serializer[LabelAgreement]):
    label = serializers.CharField(allow_null=True, help_text='Null is "no activity".')  # type: ignore[assignment]
    first = serializers.FloatField(help_text="Seconds that the first timeline gives it.")
    second = serializers.FloatField()
    both = serializers.FloatField()


class TimelineDifferenceSerializer(serializers.Serializer[Difference]):
    start = serializers.FloatField()
    end = serializers.FloatField()
    first = serializers.CharField(allow_null=True)
    second = serializers.CharField(allow_null=True)

    def to_representation(self, instance: Difference) -> dict[str, Any]:
        return vars(instance)  # there may be tens of thousands


class TimelineAgreementSerializer(serializers.Serializer[Agreement]):
    duration = serializers.FloatField()
    agreed_share = serializers.FloatField(allow_null=True, help_text="Of the time, from 0 to 1.")
    kappa = serializers.FloatField(allow_null=True, help_text="Cohen's. Null if both have one label throughout.")
    labels = LabelAgreementSerializer(many=True)
    differences = TimelineDifferenceSerializer(many=True, help_text="The longest first.")


class LabelUseSerializer(serializers.Serializer[LabelUse]):
    id = serializers.UUIDField()
    cases = serializers.IntegerField(help_text="0 where only a model or an earlier revision has it.")


class TimelineFileViewSet(ScopedViewSet[Timeline]):
    queryset = Timeline.objects.select_related("track", "case")
    filter_backends = []

    @extend_schema(parameters=[ExportSerializer], responses={(200, "text/*"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponseBase:
        """The timeline as a label file."""
        timeline, form = self.get_object(), parse(ExportSerializer, request.query_params)["form"]
        content = write_labels(timeline, segments_of(timeline), form)
        return HttpResponse(content, media_type(form), headers=_to_save_as(file_name(timeline, form)))

    @extend_schema(parameters=[TimelinePairSerializer], responses=TimelineAgreementSerializer)
    @action(detail=False)
    def agreement(self, request: Request) -> Response:
        """How far two timelines of one track agree over the whole case, and where they differ."""
        first, second = parse(TimelinePairSerializer, request.query_params, context={"request": request}).values()
        agreement = measure_agreement(segments_of(first), segments_of(second), first.case.duration)
        return Response(TimelineAgreementSerializer(agreement).data)


class ProcedureLabelsViewSet(ScopedViewSet[Procedure]):
    queryset = Procedure.objects.all()
    filter_backends = []
    pagination_class = None

    @extend_schema(parameters=[ExportSerializer], responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponseBase:
        """The current, approved timelines of its cases that you may see, as a zip of label files."""
        procedure, form = self.get_object(), parse(ExportSerializer, request.query_params)["form"]
        approved = Timeline.objects.visible_to(self.member).current().filter(approved_at__isnull=False)
        timelines = approved.filter(track__procedure=procedure)
        if form == Form.CHOLEC80:  # a download that has begun can no longer be refused
            count_cholec80_rows(max(timelines.values_list("case__duration", flat=True), default=0))
        headers = _to_save_as(f"{slugify(procedure.name) or 'procedure'}-timelines.zip")
        return StreamingHttpResponse(zip_timelines(timelines, form), content_type="application/zip", headers=headers)

    @extend_schema(responses=LabelUseSerializer(many=True))
    @action(detail=True, url_path="labels-in-use")
    def labels_in_use(self, request: Request, pk: str) -> Response:
        """The labels that can be merged into another, but not removed."""
        return Response([vars(use) for use in labels_in_use(self.get_object(), self.member)])


def _to_save_as(name: str) -> dict[str, str]:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return {"Content-Disposition": str(disposition), "Cache-Control": "private, no-store"}
