"""Periodic work that keeps the store free of what nothing names."""

from typing import Any

from django.dispatch import receiver

from apps.core.deletions import sweep_deletions
from apps.core.scratch import clear_abandoned
from apps.jobs.events import tick
from apps.recordings.uploads import expire_uploads


@receiver(tick)
def tidy_store(**_: Any) -> None:
    expire_uploads()
    sweep_deletions()
    clear_abandoned()  # on an idle site, no next job would
