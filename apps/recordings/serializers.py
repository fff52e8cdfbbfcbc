from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework_dataclasses.serializers import DataclassSerializer

from apps.accounts.access import ChangeableField, ScopedSerializer
from apps.cases.models import Case
from apps.core.fields import NumberField, RoomSecondsField, SecondsField
from apps.core.results import described
from apps.jobs.models import ACTIVE, Status
from apps.recordings.mark_serializers import MarkSerializer
from apps.recordings.models import ALL_KINDS, Kind, Recording, RoomKind
from apps.recordings.recordings import move_recording
from apps.rooms.models import Camera
from apps.rooms.serializers import MAX_SIDE
from ml.kinematics.layout import ROLES, Layout, Preview, UnrecognisedTableError
from ml.kinematics.motion import LeftOut

MAX_PART = 9999
FPS_RANGE: dict[str, Any] = {"min_value": 0.1, "max_value": 1000}
OVERLAP = (
    "A newer recording holds the same instrument at the same time, and counts instead. "
    "If they follow each other, give them one stream name and number their parts."
)


class ArrivalSerializer(serializers.Serializer[Any]):
    case = ChangeableField(queryset=Case.objects.all())
    kind = serializers.ChoiceField(ALL_KINDS, required=False, help_text="By default, from the file's name.")
    stream = serializers.CharField(max_length=100, required=False, help_text="By default, a stream of its own.")
    part = serializers.IntegerField(min_value=0, max_value=MAX_PART, required=False)
    offset = RoomSecondsField(required=False, help_text="By default, the end of the part before.")
    camera = ChangeableField(
        queryset=Camera.objects.all(), required=False, help_text="Makes it a room's recording, for admins alone."
    )
    fps = NumberField(**FPS_RANGE, required=False, help_text="Of the video that detections were made from.")
    image_width = serializers.IntegerField(min_value=16, max_value=MAX_SIDE, required=False)
    image_height = serializers.IntegerField(min_value=16, max_value=MAX_SIDE, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Any sign of a room without its camera is refused, or the file would be as open as an endoscope's."""
        size = [attrs.pop(name) for name in ("image_width", "image_height") if name in attrs]
        if "camera" not in attrs:
            if size or "fps" in attrs or "camera" in self.initial_data or attrs.get("kind") in RoomKind.values:
                raise serializers.ValidationError("Say which camera this recording of a room is from.")
            return attrs
        if attrs.get("kind") == Kind.VIDEO:
            attrs["kind"] = RoomKind.VIDEO.value
        if attrs.get("kind") == Kind.KINEMATICS or "stream" in attrs:
            raise serializers.ValidationError("A camera gives video or detections, and is its own stream.")
        if len(size) == 1:
            raise serializers.ValidationError("Give both image_width and image_height.")
        return attrs | {"image_size": tuple(size) or None}


class UploadMetadataSerializer(ArrivalSerializer):
    filename = serializers.CharField(max_length=255)


class NewRecordingSerializer(ArrivalSerializer):
    file = serializers.FileField(max_length=255)


class LayoutSerializer(DataclassSerializer[Layout]):
    columns = serializers.ListField(child=serializers.ChoiceField(ROLES), allow_null=True, required=False)
    rate = SecondsField(min_value=0.01, max_value=100_000, allow_null=True, required=False, help_text="In hertz.")

    class Meta:
        dataclass = Layout


class PreviewSerializer(DataclassSerializer[Preview]):
    suggested = LayoutSerializer()
    roles = serializers.SerializerMethodField()

    class Meta:
        dataclass = Preview

    def get_roles(self, preview: Preview) -> list[str]:
        return list(ROLES)


class SignalsQuerySerializer(serializers.Serializer[Any]):
    start = SecondsField(default=0)
    end = SecondsField(required=False)
    points = serializers.IntegerField(min_value=10, max_value=20_000, default=2000)
    recording = serializers.ListField(
        child=serializers.UUIDField(), required=False, max_length=MAX_PART, help_text="Only these of the case's."
    )


class LineUpSerializer(serializers.Serializer[Any]):
    offset = RoomSecondsField(help_text="Where it is to start, on the case's clock as that is now. May be below 0.")


class RecordingSerializer(ScopedSerializer[Recording]):
    """Takes the annotations of RecordingViewSet's queryset."""

    part = serializers.IntegerField(min_value=0, max_value=MAX_PART)
    offset = RoomSecondsField(allow_null=True, help_text="Case time = recording time + offset. Null places it again.")
    fps = NumberField(**FPS_RANGE, allow_null=True, required=False, help_text="Of detections.")
    camera_name = serializers.CharField(source="camera.name", read_only=True, allow_null=True)
    filename = serializers.SerializerMethodField()
    status = serializers.SerializerMethodField()
    message = serializers.SerializerMethodField()
    layout = LayoutSerializer(read_only=True, allow_null=True)
    left_out = described(LeftOut, many=True, read_only=True, help_text="In the recording's own time.")
    playback_url = serializers.SerializerMethodField()
    original_url = serializers.SerializerMethodField()
    needs_clearing = serializers.BooleanField(read_only=True)
    marks = MarkSerializer(many=True, read_only=True, help_text="What is private in a video.")

    class Meta:
        model = Recording
        read_only_fields = ["case", "kind", "camera", "duration", "size", "sha256", "partial", "job", "is_blanking"]
        fields = [
            *("id", "stream", "part", "offset", "filename", "status", "message", "layout", "left_out"),
            *("playback_url", "original_url", "needs_clearing", "marks", "camera_name", "fps", "created_at"),
            *read_only_fields,
        ]
        validators: list[Any] = []  # move_recording names the clash

    def get_filename(self, recording: Any) -> str | None:
        return str(recording.filename) if recording.can_download else None

    @extend_schema_field(serializers.ChoiceField(["processing", "ready", "needs_mapping", "failed"]))
    def get_status(self, recording: Recording) -> str:
        job = recording.job
        if job is None or job.status == Status.SUCCEEDED:
            return "ready"
        if job.status in ACTIVE:
            return "processing"
        return "needs_mapping" if job.error_type == UnrecognisedTableError.__name__ else "failed"

    def get_message(self, recording: Recording) -> str:
        if recording.job and recording.job.status == Status.CANCELLED:
            return "The work on this file was cancelled. Run its job again to use it."
        return (recording.job.error if recording.job else "") or (OVERLAP if recording.overlaps else "")

    def get_playback_url(self, recording: Any) -> str | None:
        return recording.playback_url if recording.can_watch and recording.derived else None

    def get_original_url(self, recording: Any) -> str | None:
        available = recording.can_download and recording.original
        return reverse("recording-original", args=[recording.pk]) if available else None

    def update(self, instance: Recording, validated_data: dict[str, Any]) -> Recording:
        changes = {"given_offset" if field == "offset" else field: value for field, value in validated_data.items()}
        move_recording(instance, **changes)
        return instance
