"""Asking the workers for the tracks that a case lacks."""

from apps.cases.models import Case
from apps.core.files import delete_on_commit
from apps.core.pretrained import has_weights
from apps.jobs.models import Job, Queue, Status
from apps.jobs.queueing import queue_job, rerun
from apps.tracking.inputs import filmed_in, tracking_basis
from apps.tracking.models import Tracking
from ml.errors import BadInputError

LONG_WORK_SECONDS = 1800  # of all cameras together


class NoPoseWeightsError(BadInputError):
    """The job runs again by itself once they are there."""


def request_tracking(case: Case, *, bulk: bool) -> None:
    """Drops tracks that are out of date, and supersedes a run that would make such. The case must be locked."""
    cameras = filmed_in(case)
    basis = tracking_basis(cameras)
    jobs = case.jobs.filter(kind="tracking")
    is_asked = jobs.filter(options__basis=basis).exclude(status=Status.SUCCEEDED).exists()
    if basis and (is_asked or Tracking.objects.filter(case=case, basis=basis).exists()):
        return
    drop_tracking(case)
    if basis is None:
        jobs.delete()
        return
    seconds = sum(part.duration or 0 for camera in cameras for part in camera.parts)
    queue = Queue.BULK if bulk else Queue.LONG if seconds > LONG_WORK_SECONDS else Queue.SHORT
    queue_job("tracking", case.pk, owner=case, title="Follow the staff", queue=queue, admins_only=True, basis=basis)


def drop_tracking(case: Case) -> None:
    for tracking in Tracking.objects.filter(case=case):
        delete_on_commit(tracking.tracks)
        delete_on_commit(tracking.evidence)
        tracking.delete()


def resume_detection() -> None:
    """Runs what has waited for pose weights, if they are there now. They serve every organization."""
    waiting = Job.objects.filter(status=Status.FAILED, error_type=NoPoseWeightsError.__name__)
    if waiting.exists() and has_weights("pose"):
        for job in waiting.order_by("queued_at"):
            rerun(job)
