"""Asking for work, taking the request back, and finding work that got lost."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.models import Organization
from apps.cases.models import Case
from apps.jobs.models import ACTIVE, Job, Queue, Status
from apps.jobs.setbacks import note_loss

TASK_NAME = "maneuvra.run_job"
LONGEST_RESEND_WAIT = timedelta(minutes=10)
LAST_MOMENT = timedelta(seconds=2)
RESENT_FROM_FRONT = 20  # of each queue; copies of an archive's hundreds of jobs would pile up in the broker for days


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
    cleared = {"progress": 0, "error": "", "error_type": "", "outages": 0, "crashes": 0, "losses": 0}
    return cleared | {"status": Status.QUEUED, "queued_at": timezone.now(), "due_at": lease_end(), "finished_at": None}


def _send(job: Job) -> None:
    """With the broker down the job is safe in its row, and the sweep sends it later."""

    def send() -> None:
        current_app.send_task(TASK_NAME, args=[str(job.pk), str(job.queue)], queue=job.queue, retry=False)

    transaction.on_commit(send, robust=True)


def sweep() -> None:
    """Sends each job whose message seems lost, whose wait is over, or whose worker stopped renewing its lease."""
    _end_leases()
    now = timezone.now()
    for queue in Queue:
        for job in Job.objects.filter(status=Status.QUEUED, queue=queue).order_by("queued_at")[:RESENT_FROM_FRONT]:
            # It may only be waiting its turn, so the time between copies doubles.
            due_at = max(now + min(now - job.queued_at, LONGEST_RESEND_WAIT), lease_end())
            if job.due_at <= now and _unchanged(job).update(due_at=due_at):
                _send(job)


def _end_leases() -> None:
    """Every lease runs out while the database is away, so a worker gets a moment to show that it lives."""
    now = timezone.now()
    for job in Job.objects.filter(status=Status.RUNNING, due_at__lt=now):
        if job.is_overdue:
            note_loss(_unchanged(job))
        else:
            _unchanged(job).update(is_overdue=True, due_at=timezone.now() + LAST_MOMENT)


def _unchanged(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, status=job.status, due_at=job.due_at)
