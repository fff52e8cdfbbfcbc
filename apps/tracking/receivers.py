"""A change to a room's recordings or calibrations has its tracks made again."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from apps.cases.events import lock_case, room_recordings_changed
from apps.cases.models import Case
from apps.core.files import delete_on_commit
from apps.rooms.events import camera_calibrated
from apps.rooms.models import Camera
from apps.tracking.queueing import request_tracking


@receiver(room_recordings_changed)
def track_again(case: Case, bulk: bool, **_: Any) -> None:
    request_tracking(case, bulk=bulk)


@receiver(camera_calibrated)
def track_its_cases_again(camera: Camera, former: object, **_: Any) -> None:
    """All but the newest case wait behind today's uploads."""
    following = camera.recordings.filter(calibration__isnull=True)
    cases = Case.objects.filter(pk__in=following.values("case"))
    newest = cases.order_by("created_at").last()
    locked = [lock_case(case) for case in cases.order_by("pk")]  # one order of locking, so no deadlock
    if former is not None:
        following.update(calibration=former)
    for case in locked:
        request_tracking(case, bulk=case != newest)


@receiver(pre_delete, sender=Camera)
def leave_no_chunks(instance: Camera, **_: Any) -> None:
    for upload in instance.uploads.all():
        delete_on_commit(upload.folder)
