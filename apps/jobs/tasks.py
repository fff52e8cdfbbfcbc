"""The only Celery task. The database is the truth, so a message carries nothing but a job's id and queue."""

import re
from typing import Any

from celery import current_task, shared_task, signals
from celery.exceptions import WorkerLostError
from django.db import connection

from apps.jobs import running
from apps.jobs.models import Job, Status
from apps.jobs.queueing import TASK_NAME
from apps.jobs.setbacks import note_crash

CRASH = re.compile(r"\bSIG(SEGV|ABRT|IOT|BUS|ILL|FPE|KILL)\b")  # the last is how memory runs out; a shutdown sends none


@shared_task(name=TASK_NAME)
def run_job(job_id: str, queue: str | None = None) -> None:
    running.run_job(job_id, queue, message=current_task.request.id or "")


@signals.task_failure.connect
def report_crash(task_id: str, exception: Exception, args: list[str], **_: Any) -> None:
    """In the worker's first process, which outlives its children. If this fails too, the lease runs out."""
    if isinstance(exception, WorkerLostError) and CRASH.search(str(exception)):
        try:
            note_crash(Job.objects.filter(pk=args[0], status=Status.RUNNING, message=task_id))
        finally:
            connection.close()  # or the next child would inherit it
