"""Asking for work, taking the request back, and finding work that got lost."""

import logging
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization
from apps.cases.models import Case
from apps.jobs.models import ACTIVE, Job, Queue, Status

TASK_NAME = "maneuvra.run_job"
LONGEST_RESEND_WAIT = timedelta(minutes=10)
RESENT_FROM_FRONT = 20  # of each queue; copies of an archive's hundreds of jobs would pile up in the broker for days

logger = logging.getLogger(__name__)


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def queue_job(
    kind: str,
    subject: UUID,
    *,
    owner: Case | Organization,
    title: str,
    queue: str = Queue.SHORT,
    admins_only: bool = False,
    **options: Any,
) -> Job:
    """Queues the work. A run of it that is under way is superseded: it will write nothing."""
    case, organization = (owner, owner.organization_id) if isinstance(owner, Case) else (None, owner.pk)
    fields = {
        "case": case,
        "organization_id": organization,
        "title": title,
        "queue": queue,
        "admins_only": admins_only,
        "options": options,
    }
    job, _ = Job.objects.update_or_create(kind=kind, subject=subject, defaults=fields | _fresh())
    _send(job)
    return job


def rerun(job: Job) -> None:
    if Job.objects.filter(pk=job.pk).exclude(status__in=ACTIVE).update(**_fresh()):
        _send(job)


def cancel(job: Job) -> None:
    Job.objects.filter(pk=job.pk).active().update(status=Status.CANCELLED, finished_at=timezone.now())


def _fresh() -> dict[str, Any]:
    cleared = {"progress": 0, "error": "", "error_type": "", "losses": 0, "finished_at": None}
    return cleared | {"status": Status.QUEUED, "queued_at": timezone.now(), "due_at": lease_end()}


def _send(job: Job) -> None:
    """With the broker down the job is safe in its row, and the sweep sends it later."""

    def send() -> None:
        current_app.send_task(TASK_NAME, args=[str(job.pk), str(job.queue)], queue=job.queue, retry=False)

    transaction.on_commit(send, robust=True)


def sweep() -> None:
    """Sends again each job whose message seems lost or whose worker stopped renewing its lease."""
    now = timezone.now()
    for job in _overdue(now):
        unchanged = Job.objects.filter(pk=job.pk, status=job.status, due_at=job.due_at)
        if job.status == Status.QUEUED:
            # It may only be waiting its turn, so the time between copies doubles.
            changes: dict[str, Any] = {"due_at": now + min(now - job.queued_at, LONGEST_RESEND_WAIT)}
        elif job.losses + 1 < settings.JOB_MAX_LOSSES:
            logger.warning("The worker of job %s is gone; queueing it again.", job.pk)
            changes = _fresh() | {"losses": job.losses + 1}
        else:
            error = f"The worker stopped {settings.JOB_MAX_LOSSES} times on this job. It may have run out of memory."
            unchanged.update(status=Status.FAILED, error=error, finished_at=now)
            continue
        if unchanged.update(**changes):
            _send(job)


def _overdue(now: datetime) -> list[Job]:
    jobs = list(Job.objects.filter(status=Status.RUNNING, due_at__lt=now))
    for queue in Queue:
        front = Job.objects.filter(status=Status.QUEUED, queue=queue).order_by("queued_at")[:RESENT_FROM_FRONT]
        jobs += [job for job in front if job.due_at < now]
    return jobs
