"""A change to a case has its results made again."""

from typing import Any

from django.dispatch import receiver

from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_analysis
from apps.cases.events import case_changed
from apps.cases.models import Case
from apps.recordings.models import Kind
from apps.video.events import video_scanned


@receiver(case_changed)
def analyse_again(case: Case, bulk: bool, **_: Any) -> None:
    request_analysis(case, bulk=bulk)


@receiver(video_scanned)
def analyse_video(case: Case, bulk: bool, **_: Any) -> None:
    if ModelVersion.objects.fit_for(case).filter(source=Kind.VIDEO).exists():
        request_analysis(case, bulk=bulk)
