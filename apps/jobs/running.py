"""Running a job so that it ends in exactly one result."""

import logging
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from apps.cases.events import lock_case
from apps.core.files import NewFiles
from apps.core.scratch import workspace
from apps.jobs.leases import Lease, LeaseLostError
from apps.jobs.models import Job, Status
from ml.errors import BadInputError
from ml.progress import Progress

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


def run_job(job_id: uuid.UUID | str, queue: str | None = None) -> None:
    lease = Lease.claim(job_id, queue)
    if lease is None:
        return
    with workspace() as scratch, NewFiles() as new_files:
        _attempt(lease, Run(lease.job, lease.progress, scratch, new_files))


def _attempt(lease: Lease, run: Run) -> bool:
    """Whether the results were written."""
    try:
        with lease.renewed():
            save: Save = import_string(settings.JOB_KINDS[run.job.kind])(run)
        with transaction.atomic():
            if run.job.case:
                lock_case(run.job.case)  # before the job, which is the order that requests lock them in
            if not lease.update(status=Status.SUCCEEDED, progress=1, finished_at=timezone.now()):
                raise LeaseLostError
            run.new_files.confirm()
            save()
    except LeaseLostError:
        return False
    except BadInputError as error:
        _fail(lease, error, str(error))
        return False
    except Exception as error:
        if _fail(lease, error, "Something went wrong on the server. Its log has the details."):
            logger.exception("Job %s failed.", run.job.pk)
        return False
    return True


def _fail(lease: Lease, error: Exception, message: str) -> bool:
    text = message.replace("\0", "")  # a message may quote the file, and PostgreSQL stores no NUL
    return lease.update(status=Status.FAILED, error=text, error_type=type(error).__name__, finished_at=timezone.now())
