"""Jobs that work on an uploaded zip, which is kept only until it has been used or is replaced."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.db import transaction

from apps.accounts.models import Organization
from apps.core import files
from apps.jobs.models import Job, Queue
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run
from ml.errors import BadInputError


def queue_with_zip(
    kind: str, subject: uuid.UUID, file: IO[bytes], *, owner: Organization, title: str, **options: Any
) -> Job:
    file.seek(0)
    with files.NewFiles() as new_files:
        archive = new_files.save(f"datasets/{uuid.uuid4().hex}.zip", files.Stream(files.blocks_of(file), hashed=False))
        with transaction.atomic():
            drop_zip_jobs(subject=subject, kind=kind)
            new_files.confirm()
            return queue_job(kind, subject, owner=owner, title=title, queue=Queue.LONG, archive=archive, **options)


def drop_zip_jobs(**which: object) -> None:
    for job in Job.objects.filter(options__has_key="archive", **which):
        files.delete_on_commit(job.options["archive"])
        job.delete()


@contextmanager
def zip_of(run: Run, what: str) -> Iterator[Path]:
    """A zip may show a patient and no screen lists it, so one that is of no use is not kept."""
    path = files.local_path(run.job.options["archive"])
    if not path.exists():
        raise BadInputError(f"{what} are not kept once they have been used. Upload them again.")
    try:
        yield path
    except BadInputError:
        files.delete_on_commit(run.job.options["archive"])
        raise
