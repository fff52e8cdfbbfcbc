"""Running a job so that it ends in exactly one result."""

import errno
import logging
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from apps.cases.events import lock_case
from apps.core.files import NewFiles
from apps.core.outages import outage_behind, patiently
from apps.core.scratch import workspace
from apps.jobs.leases import Lease, LeaseLostError
from apps.jobs.models import Job, Status
from apps.jobs.setbacks import fail, note_outage
from ml.errors import BadInputError
from ml.progress import Progress

FULL_DISK_BYTES = 1024**2

logger = logging.getLogger(__name__)

Save = Callable[[], None]
"""What a job's function returns: the writing of its results, which happens in one transaction or not at all."""


@dataclass(frozen=True)
class Run:
    """What a job's function is given."""

    job: Job
    progress: Progress
    scratch: Path
    new_files: NewFiles

    def store(self, name: str, content: "File[bytes]") -> str:
        """Stores a file that is kept only if this attempt's results are."""
        return self.new_files.save(name, content)

    def keep(self, path: Path, folder: str) -> str:
        """Stores a scratch file in the folder, under a name that no other attempt has."""
        with path.open("rb") as file:
            return self.store(f"{folder}/{uuid.uuid4().hex}-{path.name}", File(file))

    def keep_folder(self, path: Path, folder: str) -> None:
        """Stores a scratch folder's files as a folder that is new."""
        self.new_files.save_folder(path, folder)


def run_job(job_id: uuid.UUID | str, queue: str | None = None, *, message: str = "") -> None:
    lease = patiently(lambda: Lease.claim(job_id, queue, message))
    if lease is None:
        return
    with NewFiles() as new_files:
        try:
            with workspace() as scratch:
                _attempt(lease, Run(lease.job, lease.progress, scratch, new_files))
        except LeaseLostError:
            pass
        except Exception as error:
            patiently(partial(_record, lease, error))


def _attempt(lease: Lease, run: Run) -> None:
    with lease.renewed(), _blaming_full_disk(run.scratch):
        save: Save = import_string(settings.JOB_KINDS[run.job.kind])(run)
    patiently(lease.renew)  # hours of work are worth waiting out a restart of the database
    with transaction.atomic():
        if run.job.case:
            lock_case(run.job.case)  # before the job, which is the order that requests lock them in
        if not lease.update(status=Status.SUCCEEDED, progress=1, finished_at=timezone.now()):
            raise LeaseLostError
        run.new_files.confirm()
        save()


@contextmanager
def _blaming_full_disk(scratch: Path) -> Iterator[None]:
    """Some libraries say only that a write fell short."""
    try:
        yield
    except (LeaseLostError, BadInputError):
        raise
    except Exception as error:
        if shutil.disk_usage(scratch).free < FULL_DISK_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise


def _record(lease: Lease, error: Exception) -> None:
    """Changes nothing if the results were committed after all, and only the database's answer was lost."""
    if outage := outage_behind(error):
        note_outage(lease.attempt, outage)
    elif isinstance(error, BadInputError):
        fail(lease.attempt, str(error), type(error).__name__)
    elif fail(lease.attempt, "Something went wrong on the server. Its log has the details.", type(error).__name__):
        logger.error("Job %s failed.", lease.job.pk, exc_info=error)
