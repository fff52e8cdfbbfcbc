from typing import Self

import msgspec
from django.db import models

from apps.accounts.models import Member, Organization, ScopedQuerySet
from apps.core.rows import Row
from ml.room.zones import Floor, Zone


class RoomQuerySet(ScopedQuerySet["Room"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(organization=member.organization_id) if member.is_staff else self.none()

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_admin else self.none()


class Room(Row):
    """A rectangle of floor, seen from above: x runs to the right and y up the plan, in metres."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="rooms")
    name = models.CharField(max_length=200)
    width = models.FloatField()
    length = models.FloatField()
    origin_x = models.FloatField(default=0)
    origin_y = models.FloatField(default=0)
    zones = models.JSONField(default=list)  # of ml.room.zones.Zone
    plan = models.CharField(max_length=300, blank=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["organization", "name"], name="room_name")]

    @property
    def folder(self) -> str:
        return f"rooms/{self.pk}"

    @property
    def floor(self) -> Floor:
        bounds = (self.origin_x, self.origin_y, self.origin_x + self.width, self.origin_y + self.length)
        return Floor(bounds, msgspec.convert(self.zones, tuple[Zone, ...]))


class CameraQuerySet(ScopedQuerySet["Camera"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(room__in=Room.objects.changeable_by(member))

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Camera(Row):
    """A fixed camera. What it shows is for admins alone."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="cameras")
    name = models.CharField(max_length=60)
    still = models.CharField(max_length=300, blank=True)  # as an admin uploaded it
    still_size = models.JSONField(null=True)
    calibration = models.JSONField(null=True)  # an ml.room.calibration.Calibration
    points = models.JSONField(default=list)  # of apps.rooms.calibrating.Point, where it was made from clicks
    error_cm = models.FloatField(null=True)
    note = models.TextField(blank=True)  # what the fit to those points advises
    lens = models.JSONField(null=True)  # an imported ml.room.calibration.Lens, which clicked points allow for

    objects = CameraQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["room", "name"], name="camera_name")]

    @property
    def folder(self) -> str:
        return f"rooms/{self.room_id}/{self.pk}"

    @property
    def picture(self) -> tuple[str, tuple[int, int]] | None:
        """Its still and that still's size. A frame of a video stays in its case's folder, and goes with it."""
        if self.still:
            return self.still, tuple(self.still_size)
        newest = self.recordings.exclude(still="").order_by("created_at").last()
        return (newest.still, tuple(newest.image_size)) if newest else None

    @property
    def image_size(self) -> tuple[int, int] | None:
        return next(iter(self.known_sizes()), None)

    def known_sizes(self) -> list[tuple[int, int]]:
        """Its still's and its calibration's, or one size if they agree."""
        sizes = [picture[1]] if (picture := self.picture) else []
        sizes += [tuple(self.calibration["image_size"])] if self.calibration else []
        return list(dict.fromkeys(sizes))
