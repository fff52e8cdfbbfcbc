"""A change to a case has its results made again."""

from typing import Any

from django.dispatch import receiver

from apps.analyses.queueing import request_analysis
from apps.cases.events import case_changed
from apps.cases.models import Case


@receiver(case_changed)
def analyse_again(case: Case, bulk: bool, **_: Any) -> None:
    request_analysis(case, bulk=bulk)
