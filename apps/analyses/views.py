from http import HTTPStatus
from typing import Any

from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedSerializer, ScopedViewSet, VisibleField, member_of
from apps.accounts.models import STAFF
from apps.analyses.explaining import Recognition, explain_recognition
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_training
from apps.analyses.weights import Weights, describe_weights, request_weights
from apps.cases.models import Track
from apps.cases.views import CaseDetailViewSet
from apps.core.fields import MinutesField
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.jobs.views import JobSerializer
from apps.recordings.models import Kind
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
            "source",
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
    source = serializers.ChoiceField(  # type: ignore[assignment]
        Kind.choices, required=False, help_text="By default, kinematics if any labelled case has them."
    )
    minutes = MinutesField(required=False)


class ModelVersionFilter(filters.FilterSet):  # type: ignore[misc]
    procedure = filters.UUIDFilter("track__procedure")
    track = filters.UUIDFilter()
    source = filters.ChoiceFilter(choices=Kind.choices)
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


class WeightsView(APIView):
    @extend_schema(responses=described(Weights))
    def get(self, request: Request) -> Response:
        """Which pretrained weights the site has. Training works without them, but needs more cases."""
        return result_response(describe_weights(member_of(request)))

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Downloads them from their makers. Nothing else makes the site contact another host."""
        member = member_of(request)
        if not member.is_admin:
            raise PermissionDenied("This needs the role admin.")
        return Response(JobSerializer(request_weights(member.organization)).data, HTTPStatus.ACCEPTED)


class CaseRecognitionViewSet(CaseDetailViewSet):
    @extend_schema(responses=described(Recognition))
    @action(detail=True)
    def recognition(self, request: Request, pk: str) -> Response:
        """For each track, the model behind its timeline, or why it has none."""
        return result_response(explain_recognition(self.get_object()))
