"""The only Celery task. The database is the truth, so a message carries nothing but a job's id and queue."""

from celery import shared_task

from apps.jobs import running
from apps.jobs.queueing import TASK_NAME


@shared_task(name=TASK_NAME)
def run_job(job_id: str, queue: str | None = None) -> None:
    running.run_job(job_id, queue)
