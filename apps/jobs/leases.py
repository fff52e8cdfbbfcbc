"""A worker's hold on one attempt at a job."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from uuid import UUID

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F, QuerySet

from apps.jobs.models import Job, Status
from apps.jobs.queueing import lease_end
from apps.jobs.setbacks import fail
from ml.errors import BadInputError

RENEW_SECONDS = 0.5  # far more often than the lease needs, because progress and cancellation travel with it

logger = logging.getLogger(__name__)


class LeaseLostError(Exception):
    """The job was cancelled, deleted, superseded or given to another worker."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._share = 0.0
        self._lost = False
        self._deadline = time.monotonic() + settings.JOB_TIME_LIMIT

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: UUID | str, queue: str | None = None, message: str = "") -> Self | None:
        """Of all who ask for a queued job, one gets it. A message left over in a `queue` that it has left does not."""
        queued = Job.objects.filter(pk=job_id, status=Status.QUEUED, **({"queue": queue} if queue else {}))
        held = {"status": Status.RUNNING, "message": message, "due_at": lease_end(), "is_overdue": False, "error": ""}
        if not queued.update(attempt=F("attempt") + 1, **held):
            return None
        return cls(Job.objects.get(pk=job_id))

    @property
    def attempt(self) -> QuerySet[Job]:
        """Finds the job while this attempt is still the current one."""
        return Job.objects.filter(pk=self.job.pk, status=Status.RUNNING, attempt=self.job.attempt)

    def update(self, **changes: Any) -> bool:
        return bool(self.attempt.update(**changes))

    def renew(self) -> None:
        self._lost = not self.update(due_at=lease_end(), is_overdue=False, progress=self._share)

    def progress(self, share: float) -> None:
        if self._lost:
            raise LeaseLostError
        self._share = min(max(float(share), 0.0), 1.0)

    @contextmanager
    def renewed(self) -> Iterator[None]:
        done = threading.Event()
        thread = threading.Thread(target=self._renew_until, args=[done], daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _renew_until(self, done: threading.Event) -> None:
        while not self._lost and not done.wait(RENEW_SECONDS):
            try:
                if time.monotonic() > self._deadline:
                    limit = settings.JOB_TIME_LIMIT
                    fail(self.attempt, f"This took longer than the limit of {limit} seconds.", BadInputError.__name__)
                self.renew()
            except Error as error:
                logger.warning("Could not renew the lease on job %s: %s.", self.job.pk, error)
                connection.close()
        connection.close()
