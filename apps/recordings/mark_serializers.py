from typing import Any

from rest_framework import serializers

from apps.core.fields import NumberField, SecondsField
from ml.video.marks import Mark, Rectangle

MAX_MARKS = 500
SHARE: dict[str, Any] = {"min_value": 0, "max_value": 1}


class RectangleSerializer(serializers.Serializer[Any]):
    """Its edges are shares of the picture as it is played, from the top left."""

    left = NumberField(**SHARE)
    top = NumberField(**SHARE)
    right = NumberField(**SHARE)
    bottom = NumberField(**SHARE)

    def validate(self, attrs: dict[str, float]) -> Rectangle:
        if attrs["left"] >= attrs["right"] or attrs["top"] >= attrs["bottom"]:
            raise serializers.ValidationError("A rectangle needs left < right and top < bottom.")
        return Rectangle(**attrs)


class MarkSerializer(serializers.Serializer[Any]):
    start = SecondsField(default=0, help_text="Seconds into this recording, not on the case's clock.")
    end = SecondsField(default=None, allow_null=True, help_text="Null for the video's end.")
    rectangle = RectangleSerializer(default=None, allow_null=True, help_text="Null for the whole picture.")

    def to_internal_value(self, data: Any) -> Any:
        """A misspelt key must not leave something else blanked than was meant."""
        if isinstance(data, dict) and (not data or data.keys() - self.fields.keys()):
            raise serializers.ValidationError({"non_field_errors": ["A mark has a start, an end and a rectangle."]})
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> Mark:
        mark = Mark(**attrs)
        if mark.stop <= mark.start:
            raise serializers.ValidationError("A mark must end after it starts.")
        return mark


class NewMarksSerializer(serializers.Serializer[Any]):
    marks = serializers.ListField(child=MarkSerializer(), max_length=MAX_MARKS, help_text="All, the saved ones too.")
    revision = serializers.CharField(help_text="As it was read, so that nobody drops marks that they have not seen.")
    clear = serializers.BooleanField(default=False, help_text="Also clears the footage, once it is blanked.")


class MarkingSerializer(serializers.Serializer[Any]):
    marks = MarkSerializer(many=True)
    revision = serializers.CharField()
    is_blanking = serializers.BooleanField(help_text="The marks are saved, and not yet blanked.")
    clears_when_blanked = serializers.BooleanField()
    job = serializers.UUIDField(allow_null=True, help_text="The one that blanks them.")
    can_add = serializers.BooleanField()
    can_remove = serializers.BooleanField(help_text="Or make smaller: for the uploader and admins.")
