from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField, member_of
from apps.analyses.models import ModelVersion
from apps.cases.models import Procedure, Track
from apps.core.fields import MinutesField
from apps.core.results import described
from apps.recordings.models import Kind
from apps.video.serializers import VERSION_FIELDS
from ml.segmentation.card import Card


class ModelVersionSerializer(ScopedSerializer[ModelVersion]):
    procedure = serializers.UUIDField(source="track.procedure_id", read_only=True)
    card = serializers.SerializerMethodField()

    class Meta:
        model = ModelVersion
        fields = [*VERSION_FIELDS, "track", "source", "is_online", "is_second_choice"]
        read_only_fields = fields

    @extend_schema_field(described(Card))
    def get_card(self, version: ModelVersion) -> Any:
        return version.card


class TrainingSerializer(serializers.Serializer[Any]):
    track = VisibleField(queryset=Track.objects.all())
    source = serializers.ChoiceField(  # type: ignore[assignment]
        Kind.choices, required=False, help_text="By default, kinematics if any labelled case has them."
    )
    online = serializers.BooleanField(required=False, help_text="A model for streams, beside those that label cases.")
    minutes = MinutesField(required=False)


class ArchiveSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="What `export/` gave, or a zip of a folder from `maneuvra train`.")


class ModelImportSerializer(ArchiveSerializer):
    track = VisibleField(queryset=Track.objects.all())
    add_labels = serializers.BooleanField(default=False, help_text="Adds those that the track lacks. For admins.")

    def validate_add_labels(self, wanted: bool) -> bool:
        if wanted and not member_of(self.context["request"]).is_admin:
            raise serializers.ValidationError("Only admins add labels.")
        return wanted


class DetectorImportSerializer(ArchiveSerializer):
    procedure = VisibleField(queryset=Procedure.objects.all())


class GuideQuerySerializer(serializers.Serializer[Any]):
    procedure = VisibleField(
        queryset=Procedure.objects.all(), required=False, help_text="By default, the one that has come furthest."
    )
