from typing import Any, get_args

from rest_framework import serializers

from apps.core.fields import RoomSecondsField
from ml.room.edits.roster import EditKind

LONGEST_WINDOW = 600  # seconds


class WindowQuerySerializer(serializers.Serializer[Any]):
    start = RoomSecondsField()
    end = RoomSecondsField()

    def validate(self, attrs: dict[str, float]) -> dict[str, float]:
        if not 0 < attrs["end"] - attrs["start"] <= LONGEST_WINDOW:
            raise serializers.ValidationError(f"The end must follow the start, by at most {LONGEST_WINDOW} seconds.")
        return attrs


class HeatQuerySerializer(serializers.Serializer[Any]):
    person = serializers.IntegerField(required=False, help_text="By default, everyone.")


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(max_length=64, help_text="As the case's room gave it. A stale one gets a 409.")


class TrackEditSerializer(VersionSerializer):
    kind = serializers.ChoiceField(get_args(EditKind))
    people = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=10**9), min_length=1, max_length=30
    )
    time = RoomSecondsField(required=False, help_text="Of a split: from here on it is someone else.")
    role = serializers.CharField(
        max_length=60, required=False, allow_blank=True, help_text="Of a name. An empty one takes it back."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for kind, field in (("split", "time"), ("name", "role")):
            if attrs["kind"] == kind and field not in attrs:
                raise serializers.ValidationError({field: f"A {kind} needs it."})
        return attrs | {"people": tuple(dict.fromkeys(attrs["people"]))}


class UndoSerializer(VersionSerializer):
    edit = serializers.UUIDField(required=False, help_text="By default the last. Or one that has a problem.")
