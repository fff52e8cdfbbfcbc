"""Deleting the streams that have expired."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from apps.jobs.events import tick
from apps.online.models import OnlineStream


@receiver(tick)
def delete_expired(**_: Any) -> None:
    expired = OnlineStream.objects.filter(expires_at__lte=timezone.now())
    if expired.exists():  # or SQLite would take its write lock every second
        expired.delete()
