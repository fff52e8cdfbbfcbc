from typing import Any

from rest_framework import serializers

from apps.accounts.access import ChangeableField, ScopedSerializer, VisibleField
from apps.annotations.edits import Edit, Stroke
from apps.annotations.models import Collision, Draft, Revision, Timeline
from apps.annotations.saving import SentEdit
from apps.annotations.timelines import MAX_SEGMENTS
from apps.cases.models import Case
from apps.core.fields import NumberField, RoomSecondsField

MAX_EDITS = 100  # in one request


def _revision(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**31 - 1, **options)


class TimelineDraftSerializer(ScopedSerializer[Draft]):
    case = ChangeableField(queryset=Case.objects.all())

    class Meta:
        model = Draft
        read_only_fields = ["revision", "has_changes"]
        fields = ["id", "case", "track", *read_only_fields]
        validators: list[Any] = []  # asking for a draft that exists gives that one


class DraftSegmentsSerializer(serializers.ListSerializer[Any]):
    def to_representation(self, data: Any) -> list[dict[str, Any]]:
        return [vars(segment) for segment in data]


class DraftSegmentSerializer(serializers.Serializer[Any]):
    start = serializers.FloatField()
    end = serializers.FloatField()
    label = serializers.UUIDField()  # type: ignore[assignment]
    confidence = serializers.FloatField(allow_null=True, help_text="The model's, until a person has checked it.")

    class Meta:
        list_serializer_class = DraftSegmentsSerializer


class CollisionSerializer(serializers.ModelSerializer[Collision]):
    class Meta:
        model = Collision
        fields = read_only_fields = ["id", "start", "end", "label", "rival"]


class SinceSerializer(serializers.Serializer[Any]):
    since = _revision(default=None, help_text="The revision that you hold, so that only changes to it are sent.")


class DraftNewsSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    has_changes = serializers.BooleanField()
    approved = serializers.BooleanField(help_text="Whether it is the same as the current, approved timeline.")
    whole = serializers.BooleanField(help_text="Whether `segments` replaces all that you hold.")
    removed = serializers.ListField(child=serializers.FloatField(), help_text="Drop the segments that start here.")
    segments = DraftSegmentSerializer(many=True, help_text="Then add these.")
    collisions = CollisionSerializer(many=True, help_text="What you wanted where someone else was first.")
    others = serializers.ListField(child=serializers.CharField(), help_text="Who else has edited it just now.")


class StrokeSerializer(serializers.Serializer[Any]):
    start = RoomSecondsField()
    end = RoomSecondsField()
    was = serializers.UUIDField(allow_null=True, help_text="The label that you saw there. Null is no activity.")
    label = serializers.UUIDField(allow_null=True)  # type: ignore[assignment]
    confidence = NumberField(min_value=0, max_value=1, allow_null=True, default=None, help_text="For undoing.")

    def validate(self, attrs: dict[str, Any]) -> Stroke:
        if attrs["end"] <= attrs["start"]:
            raise serializers.ValidationError("A stroke must end after it starts.")
        was, label = (str(attrs[name]) if attrs[name] else None for name in ("was", "label"))
        return Stroke(attrs["start"], attrs["end"], was, label, attrs["confidence"])


def _times(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=RoomSecondsField(), max_length=MAX_SEGMENTS, default=list, help_text=help_text)


class EditSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by you. An edit that is sent again is not applied again.")
    base = _revision(help_text="The revision that you had when you made it.")
    strokes = serializers.ListField(child=StrokeSerializer(), max_length=2 * MAX_SEGMENTS, default=list)
    splits = _times("Times at which a segment becomes two.")
    joins = _times("Times at which two segments with one label become one.")
    settles = serializers.ListField(
        child=serializers.UUIDField(), max_length=900, default=list, help_text="Collisions to forget."
    )

    def validate(self, attrs: dict[str, Any]) -> SentEdit:
        edit = Edit(attrs["strokes"], attrs["splits"], attrs["joins"])
        return SentEdit(attrs["id"], attrs["base"], edit, attrs["settles"])


class EditsSerializer(SinceSerializer):
    author = serializers.UUIDField(required=False, help_text="The member who made them. Any other login is refused.")
    edits = serializers.ListField(child=EditSerializer(), max_length=MAX_EDITS)


class RevisionNumberSerializer(serializers.Serializer[Any]):
    revision = _revision()


class StartAgainSerializer(serializers.Serializer[Any]):
    timeline = VisibleField(queryset=Timeline.objects.all(), allow_null=True, help_text="Null starts from nothing.")


class RevisionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="last")
    created_at = serializers.DateTimeField(source="at")
    author_name = serializers.CharField(source="author__person__name", allow_null=True)
    action = serializers.ChoiceField(Revision.Action.choices)
    note = serializers.CharField(help_text="The source of the timeline that was copied, or the revision restored.")
    count = serializers.IntegerField(help_text="How many revisions it stands for.")
    start = serializers.FloatField(source="first", allow_null=True, help_text="With `end`, the stretch changed.")
    end = serializers.FloatField(source="until", allow_null=True)


class BacklogSerializer(serializers.Serializer[Any]):
    approved = serializers.IntegerField(help_text="The procedure's cases with an approved timeline on this track.")
    remaining = serializers.IntegerField(help_text="Those with a recording and without one.")
    next_case = serializers.UUIDField(source="next_case.pk", allow_null=True)
