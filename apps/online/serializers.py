from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField
from apps.cases.models import Track
from apps.core.results import described
from apps.online.models import OnlineStream
from ml.kinematics.online.recognition import Answer


class NewOnlineStreamSerializer(serializers.Serializer[Any]):
    track = VisibleField(queryset=Track.objects.all())
    simulated = serializers.BooleanField(default=False, help_text="Needed for a model of simulated cases.")


class OnlineStreamSerializer(ScopedSerializer[OnlineStream]):
    inputs = serializers.ListField(
        source="model_version.card.inputs", child=serializers.CharField(), help_text="What each chunk must have."
    )
    answer = serializers.SerializerMethodField(help_text="To the latest chunk.")

    class Meta:
        model = OnlineStream
        fields = ["id", "model_version", "inputs", "next_number", "answer", "created_at", "expires_at"]

    @extend_schema_field(described(Answer, allow_null=True))
    def get_answer(self, stream: OnlineStream) -> Any:
        return stream.answer
