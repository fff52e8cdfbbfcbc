from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from apps.accounts.models import Member, ScopedQuerySet
from apps.analyses.models import ModelVersion
from apps.core.rows import Row

PATIENCE = timedelta(minutes=15)


def next_expiry() -> datetime:
    return timezone.now() + PATIENCE


class OnlineStreamQuerySet(ScopedQuerySet["OnlineStream"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(member=member, expires_at__gt=timezone.now())

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class OnlineStream(Row):
    """All that one chunk leaves for the next, which another process may get. It belongs to no case."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    model_version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(default=next_expiry, db_index=True, help_text="Each chunk puts it off.")
    next_number = models.PositiveBigIntegerField(default=0, help_text="Of the chunk that it waits for.")
    digest = models.CharField(max_length=64, blank=True)  # of the latest chunk
    answer = models.JSONField(null=True)  # to that chunk
    tail = models.BinaryField(default=b"")
    memory = models.BinaryField(default=b"")

    objects = OnlineStreamQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
