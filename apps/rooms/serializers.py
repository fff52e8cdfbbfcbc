from typing import Any, get_args

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer
from apps.core.fields import NumberField
from apps.core.fingerprints import fingerprint
from apps.core.parsing import parse
from apps.core.results import described
from apps.rooms.calibrating import CameraCalibration, Point, describe_calibration
from apps.rooms.models import Camera, Room
from ml.room.zones import ZoneKind, check_floor

MAX_SIDE = 16_384  # pixels
MAX_METRES = 200
MAX_ZONES = 40
MAX_CALIBRATION_BYTES = 1024**2
SOURCES = ("points", "homography", "projection", "file")


def _pair(limit: float) -> serializers.ListField:
    return serializers.ListField(child=NumberField(min_value=-limit, max_value=limit), min_length=2, max_length=2)


def _side() -> NumberField:
    in_metres: dict[str, Any] = {"max_value": f"Give it in metres, up to {MAX_METRES}."}
    return NumberField(min_value=1, max_value=MAX_METRES, error_messages=in_metres)


def _matrix(help_text: str) -> serializers.ListField:
    row = serializers.ListField(child=NumberField(), max_length=4)
    return serializers.ListField(child=row, max_length=4, required=False, help_text=help_text)


def plan_url(room: Room) -> str | None:
    """It changes with the picture, so that a page shows a new one."""
    return f"{reverse('room-plan', args=[room.pk])}?v={fingerprint(room.plan)[:8]}" if room.plan else None


class ZoneSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=60)
    kind = serializers.ChoiceField(get_args(ZoneKind))
    outline = serializers.ListField(child=_pair(10_000), min_length=3, max_length=100)


class RoomCameraSerializer(serializers.Serializer[Camera]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    calibrated = serializers.SerializerMethodField()

    def get_calibrated(self, camera: Camera) -> bool:
        return camera.calibration is not None


class RoomSerializer(ScopedSerializer[Room]):
    width, length = _side(), _side()
    origin_x = NumberField(min_value=-1000, max_value=1000, required=False, help_text="Of the plan's left edge.")
    origin_y = NumberField(min_value=-1000, max_value=1000, required=False, help_text="Of its bottom edge.")
    zones = serializers.ListField(child=ZoneSerializer(), required=False, max_length=MAX_ZONES)
    plan_url = serializers.SerializerMethodField()
    cameras = RoomCameraSerializer(many=True, read_only=True)

    class Meta:
        model = Room
        fields = ["id", "name", "width", "length", "origin_x", "origin_y", "zones", "plan_url", "cameras"]

    def get_plan_url(self, room: Room) -> str | None:
        return plan_url(room)

    def validate_name(self, name: str) -> str:
        others = Room.objects.visible_to(self.member).exclude(pk=(self.instance or Room()).pk)
        if others.filter(name__iexact=name).exists():
            raise serializers.ValidationError("Another room has this name.")
        return name

    def validate_zones(self, zones: list[Any]) -> list[Any]:
        """The list replaces the old one, so it is checked in full even in a PATCH."""
        return [parse(ZoneSerializer, zone) for zone in zones]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        shape = ("width", "length", "origin_x", "origin_y", "zones")
        kept = {name: getattr(self.instance, name) for name in shape} if self.instance else {}
        check_floor(Room(**kept | attrs).floor)
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Room:
        return Room.objects.create(organization=self.member.organization, **validated_data)

    def update(self, instance: Room, validated_data: dict[str, Any]) -> Room:
        Room.objects.filter(pk=instance.pk).update(**validated_data)  # and no other field, such as a newer plan
        return instance


class CameraSerializer(ScopedSerializer[Camera]):
    image_size = serializers.ListField(child=serializers.IntegerField(), read_only=True, allow_null=True)
    still_url = serializers.SerializerMethodField()
    calibration = serializers.SerializerMethodField()
    has_lens = serializers.SerializerMethodField(help_text="Whether clicked points allow for an imported lens.")

    class Meta:
        model = Camera
        fields = ["id", "room", "name", "image_size", "still_url", "calibration", "has_lens"]
        validators: list[Any] = []  # `validate` names the clash

    def get_still_url(self, camera: Camera) -> str | None:
        picture = camera.picture
        return f"{reverse('camera-still', args=[camera.pk])}?v={fingerprint(picture)[:8]}" if picture else None

    @extend_schema_field(described(CameraCalibration, allow_null=True))
    def get_calibration(self, camera: Camera) -> Any:
        return msgspec.to_builtins(describe_calibration(camera))

    def get_has_lens(self, camera: Camera) -> bool:
        return camera.lens is not None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        camera = self.instance or Camera(**attrs)
        if attrs.get("room", camera.room) != camera.room:
            raise serializers.ValidationError("A camera stays in its room. Add another to the other room.")
        if camera.room.cameras.exclude(pk=camera.pk).filter(name__iexact=attrs.get("name", camera.name)).exists():
            raise serializers.ValidationError({"name": "Another camera in this room has this name."})
        return attrs

    def update(self, instance: Camera, validated_data: dict[str, Any]) -> Camera:
        Camera.objects.filter(pk=instance.pk).update(**validated_data)
        return instance


class PictureSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(max_length=255)


class ClickSerializer(serializers.Serializer[Any]):
    pixel, floor = _pair(10 * MAX_SIDE), _pair(100_000)


class CalibratingSerializer(serializers.Serializer[Any]):
    """Exactly one of points, homography, projection and file."""

    points = serializers.ListField(child=ClickSerializer(), required=False, max_length=200)
    homography = _matrix("3x3, from pixels to floor metres.")
    projection = _matrix("3x4, from metres to pixels.")
    file = serializers.FileField(required=False, max_length=255, help_text="A matrix, or an OpenCV calibration.")
    unit = serializers.ChoiceField(["m", "cm", "mm"], required=False, help_text="Of the file's lengths.")
    image_size = serializers.ListField(
        child=serializers.IntegerField(min_value=16, max_value=MAX_SIDE),
        min_length=2,
        max_length=2,
        required=False,
        help_text="Width and height of the picture that it is for. By default, the still's.",
    )
    dry_run = serializers.BooleanField(required=False, help_text="Gives the errors and the grid, and saves nothing.")
    moved = serializers.BooleanField(
        required=False, help_text="The camera was moved, so what it has recorded keeps the former calibration."
    )

    def validate_points(self, points: list[Any]) -> list[Point]:
        return [Point(**point) for point in points]

    def validate_image_size(self, size: list[int]) -> tuple[int, ...]:
        return tuple(size)

    def validate_file(self, file: UploadedFile) -> bytes:
        if (file.size or 0) > MAX_CALIBRATION_BYTES:
            raise serializers.ValidationError("A calibration may have up to 1 MB.")
        return bytes(file.read())

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if sum(source in attrs for source in SOURCES) != 1:
            raise serializers.ValidationError("Give exactly one of points, homography, projection and file.")
        if attrs.get("unit", "m") != "m" and "file" not in attrs:
            raise serializers.ValidationError("Only a file may be in another unit than metres.")
        return attrs
