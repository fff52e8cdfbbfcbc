from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField
from apps.cases.models import Procedure
from apps.core.fields import MinutesField, SecondsField
from apps.core.results import described
from apps.video.detectors import DEFAULT_MINUTES
from apps.video.models import Detector
from ml.tools.card import DetectorCard

MAX_BOX_SECONDS = 120
VERSION_FIELDS = [
    *("id", "name", "procedure", "number", "is_active", "held_back", "simulated", "imported", "card", "created_at")
]


class DetectorSerializer(ScopedSerializer[Detector]):
    card = serializers.SerializerMethodField()

    class Meta:
        model = Detector
        fields = VERSION_FIELDS
        read_only_fields = fields

    @extend_schema_field(described(DetectorCard))
    def get_card(self, detector: Detector) -> Any:
        return detector.card


class DetectorTrainingSerializer(serializers.Serializer[Any]):
    procedure = VisibleField(queryset=Procedure.objects.all())
    file = serializers.FileField(help_text="A zip of labelled pictures, in YOLO or LabelMe form.")
    minutes = MinutesField(default=DEFAULT_MINUTES)


class StreamQuerySerializer(serializers.Serializer[Any]):
    stream = serializers.CharField(required=False, help_text="By default, the main one.")
    v = serializers.CharField(
        required=False, help_text="The stream's `version`, so that each has an address of its own."
    )


class PictureQuerySerializer(StreamQuerySerializer):
    time = SecondsField(default=0)


class BoxesQuerySerializer(StreamQuerySerializer):
    start = SecondsField(default=0)
    end = SecondsField(required=False, help_text=f"At most, and by default, {MAX_BOX_SECONDS} seconds after the start.")

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        latest = query["start"] + MAX_BOX_SECONDS
        if not query["start"] <= query.setdefault("end", latest) <= latest:
            raise serializers.ValidationError(f"The end must be from 0 to {MAX_BOX_SECONDS} seconds after the start.")
        return query
