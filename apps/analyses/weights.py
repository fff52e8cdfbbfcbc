"""Pretrained weights, which training starts from. They leave no trace in the database, and serve the whole site."""

from dataclasses import dataclass
from uuid import UUID

from django.conf import settings

from apps.accounts.models import Member, Organization
from apps.core.pretrained import has_weights, share_weights
from apps.jobs.models import Job, Queue
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from apps.tracking.queueing import resume_detection
from ml.weights import fetch_weights


@dataclass(frozen=True)
class Weights:
    video: bool  # whether video models start from Kinetics weights
    tools: bool  # whether detectors start from pretrained weights
    pose: bool  # whether people can be found in a room's video
    job: UUID | None  # this organization's latest request for them


def describe_weights(member: Member) -> Weights:
    return Weights(
        video=has_weights("x3d"),
        tools=has_weights("tools"),
        pose=has_weights("pose"),
        job=Job.objects.visible_to(member).filter(kind="weights").values_list("pk", flat=True).first(),
    )


def request_weights(organization: Organization) -> Job:
    return queue_job("weights", organization.pk, owner=organization, title="Fetch pretrained weights", queue=Queue.LONG)


def fetch(run: Run) -> Save:
    try:
        fetch_weights(settings.WEIGHTS_DIR, run.progress)
    finally:  # the pose weights may have come though others failed
        share_weights()
        resume_detection()
    return lambda: None
