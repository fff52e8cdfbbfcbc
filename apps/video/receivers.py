"""A change to a case has its video's results made again."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from apps.cases.events import case_changed
from apps.cases.models import Case, Procedure
from apps.video.detectors import drop_detector_training
from apps.video.queueing import request_scans, request_summaries


@receiver(case_changed)
def look_again(case: Case, bulk: bool, **_: Any) -> None:
    request_scans(case, bulk=bulk)
    request_summaries(case)


@receiver(pre_delete, sender=Procedure)
def leave_no_pictures(instance: Procedure, **_: Any) -> None:
    drop_detector_training(instance)
