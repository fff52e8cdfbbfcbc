from http import HTTPStatus
from typing import Any

from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedSerializer, ScopedViewSet, VisibleField
from apps.accounts.models import STAFF
from apps.analyses.explaining import Recognition, explain_recognition
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_training
from apps.cases.models import Track
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.jobs.views import JobSerializer
from ml.segmentation.card import Card


class ModelVersionSerializer(ScopedSerializer[ModelVersion]):
    procedure = serializers.UUIDField(source="track.procedure_id", read_only=True)
    card = serializers.SerializerMethodField()

    class Meta:
        model = ModelVersion
        fields = [
            "id",
            "name",
            "procedure",
            "track",
            "number",
            "is_active",
            "simulated",
            "card",
            "created_at",
        ]
        read_only_fields = fields

    @extend_schema_field(described(Card))
    def get_card(self, version: ModelVersion) -> Any:
        return version.card


class TrainingSerializer(serializers.Serializer[Any]):
    track = VisibleField(queryset=Track.objects.all())
    minutes = serializers.FloatField(
        min_value=0.01, max_value=600, required=False, help_text="A time budget, which shrinks the recipe."
    )


class ModelVersionFilter(filters.FilterSet):  # type: ignore[misc]
    procedure = filters.UUIDFilter("track__procedure")
    track = filters.UUIDFilter()
    is_active = filters.BooleanFilter()


class ModelVersionViewSet(ScopedViewSet[ModelVersion], ReadOnlyModelViewSet[ModelVersion]):
    """Trained models and their cards, newest first."""

    queryset = ModelVersion.objects.select_related("track")
    serializer_class = ModelVersionSerializer
    filterset_class = ModelVersionFilter
    creators = STAFF

    @extend_schema(request=TrainingSerializer, responses={202: JobSerializer})
    @action(detail=False, methods=["post"])
    def train(self, request: Request) -> Response:
        """Trains a new version on the track's approved timelines. It becomes active, and labels the other cases."""
        job = request_training(**parse(TrainingSerializer, request.data, context={"request": request}))
        return Response(JobSerializer(job).data, HTTPStatus.ACCEPTED)


class CaseRecognitionViewSet(CaseDetailViewSet):
    @extend_schema(responses=described(Recognition))
    @action(detail=True)
    def recognition(self, request: Request, pk: str) -> Response:
        """For each track, the model behind its timeline, or why it has none."""
        return result_response(explain_recognition(self.get_object()))
