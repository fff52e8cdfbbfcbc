from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from apps.accounts.access import ChangeableField, ScopedSerializer, VisibleField, member_of
from apps.annotations.models import OperatorRange, Source, Timeline
from apps.annotations.spans import watched_kind
from apps.annotations.timelines import MAX_SEGMENTS, add_timeline, authorship, segments_of
from apps.cases.models import Case, Track
from apps.core.fields import SecondsField
from ml.segmentation.segments import Segment


class SegmentListSerializer(serializers.ListSerializer[Any]):
    def get_attribute(self, instance: Timeline) -> Any:
        return self.context["segments"][instance.pk] if "segments" in self.context else segments_of(instance)

    def to_representation(self, data: Any) -> list[dict[str, Any]]:
        return [vars(segment) for segment in data]


@extend_schema_serializer(component_name="TimelineSegment")
class SegmentSerializer(serializers.Serializer[Any]):
    start = SecondsField()
    end = SecondsField()
    label = serializers.CharField(max_length=100)  # type: ignore[assignment]
    confidence = serializers.FloatField(read_only=True, allow_null=True, help_text="From 0 to 1, from a model.")


class TimelineSerializer(ScopedSerializer[Timeline]):
    case = ChangeableField(queryset=Case.objects.all())
    track_name = serializers.CharField(source="track.name", read_only=True)
    approved = serializers.BooleanField(default=False)
    segments = SegmentListSerializer(child=SegmentSerializer(), max_length=MAX_SEGMENTS)

    class Meta:
        model = Timeline
        read_only_fields = ["source", "source_name", "model_version", "is_current"]
        fields = [
            "id",
            "case",
            "track",
            "track_name",
            "approved",
            "segments",
            "created_at",
            *read_only_fields,
        ]
        validators: list[Any] = []  # a new timeline takes over from the current one

    def create(self, validated_data: dict[str, Any]) -> Timeline:
        case, member = validated_data["case"], self.member
        segments = [Segment(**segment) for segment in validated_data["segments"]]
        made = authorship(member, Source.PERSON, approved=validated_data["approved"])
        return add_timeline(case, validated_data["track"], segments, anchor=watched_kind(case), **made)


class LabelImportSerializer(serializers.Serializer[Any]):
    case = ChangeableField(queryset=Case.objects.all())
    track = VisibleField(queryset=Track.objects.all())
    file = serializers.FileField(help_text="A table of start, end and label; or JIGSAWS, Cholec80 or MultiBypass140.")
    approved = serializers.BooleanField(default=False)
    add_labels = serializers.BooleanField(default=False, help_text="Add the labels that the track lacks. For admins.")

    def validate_add_labels(self, wanted: bool) -> bool:
        if wanted and not member_of(self.context["request"]).is_admin:
            raise PermissionDenied("Only an admin adds labels to a track.")
        return wanted


class OperatorRangeSerializer(ScopedSerializer[OperatorRange]):
    person = serializers.UUIDField(source="person_id")
    person_name = serializers.CharField(source="person.name", read_only=True)
    start = SecondsField()
    end = SecondsField()

    class Meta:
        model = OperatorRange
        fields = ["person", "person_name", "start", "end"]

    def validate_person(self, person: Any) -> Any:
        if not self.context["case"].participants.filter(pk=person).exists():
            raise serializers.ValidationError("Only a participant of the case can operate in it.")
        return person


class OperatorsSerializer(serializers.Serializer[Any]):
    ranges = serializers.ListSerializer[OperatorRange](child=OperatorRangeSerializer(), max_length=1000)
