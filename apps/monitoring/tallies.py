"""Counting runs of jobs in the database, so that any web process reports those of every worker."""

import logging
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import Error
from django.db.models import F

from apps.jobs.models import ACTIVE, Job
from apps.monitoring.models import Tally

BOUNDS = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000)  # seconds
INTERRUPTED = "interrupted"  # superseded, moved to another queue, or to be tried again

logger = logging.getLogger(__name__)


@contextmanager
def tallied(job_id: str) -> Iterator[None]:
    """Counts the run, if there was one: a second copy of a message starts none."""
    before, began = _read(job_id), time.monotonic()
    yield
    after, seconds = _read(job_id), time.monotonic() - began
    if before and after and before.status in ACTIVE and after.attempt > before.attempt:
        outcome = INTERRUPTED if after.status in ACTIVE else after.status
        logger.info("A job ran.", extra={"kind": after.kind, "outcome": outcome, "seconds": round(seconds, 3)})
        count_run(after.kind, outcome, seconds)


def count_run(kind: str, outcome: str, seconds: float) -> None:
    which: dict[str, Any] = {"kind": kind, "outcome": outcome, "bucket": bisect_left(BOUNDS, seconds)}
    Tally.objects.get_or_create(**which)
    Tally.objects.filter(**which).update(runs=F("runs") + 1, seconds=F("seconds") + seconds)


def _read(job_id: str) -> Job | None:
    try:
        return Job.objects.filter(pk=job_id).only("kind", "status", "attempt").first()
    except Error:  # the job itself reports a database that is down
        return None
