"""An attempt that ended with no result and no verdict on its input: the job is tried again, up to a cap."""

import logging
import random
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from apps.core.outages import Outage
from apps.jobs.models import Job, Status

logger = logging.getLogger(__name__)


def fail(attempt: QuerySet[Job], message: str, error_type: str = "") -> bool:
    """Ends the job, if `attempt` still finds it."""
    text = message.replace("\0", "")  # a message may quote the file, and PostgreSQL stores no NUL
    return bool(attempt.update(status=Status.FAILED, error=text, error_type=error_type, finished_at=timezone.now()))


def note_outage(attempt: QuerySet[Job], outage: Outage) -> None:
    for job in attempt.all():
        logger.warning("Job %s met an outage: %s.", job.pk, outage)
        if job.outages + 1 < settings.JOB_MAX_OUTAGES:
            leases = min(2**job.outages / 15, 10)
            _try_again(attempt, leases, outages=job.outages + 1, error=f"{outage.value}. This will be tried again.")
        else:
            tries = settings.JOB_MAX_OUTAGES
            fail(attempt, f"{outage.value}, and {tries} tries have failed. Run this again once that is mended.")


def note_crash(attempt: QuerySet[Job]) -> None:
    """The job's own process died while its worker lived on, which points at the job."""
    for job in attempt.all():
        logger.warning("The process of job %s crashed.", job.pk)
        if job.crashes + 1 < settings.JOB_MAX_CRASHES:
            _try_again(attempt, 0, crashes=job.crashes + 1)
        else:
            causes = "Its file may be damaged in a way that the reader cannot survive, or need too much memory."
            fail(attempt, f"This job crashed {settings.JOB_MAX_CRASHES} times. {causes}")


def note_loss(attempt: QuerySet[Job]) -> None:
    """The whole worker is gone, as in a restart, which says little about any one of its jobs."""
    for job in attempt.all():
        logger.warning("The worker of job %s is gone.", job.pk)
        if job.losses + 1 < settings.JOB_MAX_LOSSES:
            # By chance, so that a job does not meet the one that killed their worker again and again.
            _try_again(attempt, random.uniform(0, job.losses), losses=job.losses + 1)
        else:
            times = settings.JOB_MAX_LOSSES
            fail(attempt, f"The worker stopped {times} times on this job. It may have run out of memory.")


def _try_again(attempt: QuerySet[Job], leases: float, **changes: Any) -> None:
    """The sweep sends its message after a wait of so many leases."""
    now = timezone.now()
    due_at = now + timedelta(seconds=leases * settings.JOB_LEASE_SECONDS)
    attempt.update(status=Status.QUEUED, progress=0, queued_at=now, due_at=due_at, **changes)
