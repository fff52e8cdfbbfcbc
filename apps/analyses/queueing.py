"""Asking the workers to analyse a case or to train a model."""

from django.db.models import QuerySet

from apps.annotations.models import Timeline
from apps.cases.models import Case, Track
from apps.jobs.models import Job, Queue
from apps.jobs.queueing import queue_job
from apps.recordings.models import Kind, Recording
from ml.errors import BadInputError


def request_analysis(case: Case, *, bulk: bool) -> None:
    """Recognition comes first, and asks for the metrics when it is done."""
    has_results = case.measurements.exists() or case.timelines.automatic().exists()
    if case.duration or has_results:
        queue_job(
            "recognition",
            case.pk,
            owner=case,
            title="Find the timelines",
            queue=Queue.BULK if bulk else Queue.SHORT,
        )


def training_timelines(track: Track) -> QuerySet[Timeline]:
    with_kinematics = Recording.objects.ready().filter(kind=Kind.KINEMATICS).values("case")
    approved = Timeline.objects.current().filter(track=track, approved_at__isnull=False)
    return approved.filter(case__in=with_kinematics).order_by("case__created_at")


def request_training(track: Track, *, minutes: float | None = None) -> Job:
    if not training_timelines(track).exists():
        raise BadInputError(f'No case has both kinematics and an approved "{track.name}" timeline to learn from.')
    title = f"Train the {track.name} model of {track.procedure.name}"
    owner = track.procedure.organization
    return queue_job("training", track.pk, owner=owner, title=title, queue=Queue.LONG, minutes=minutes)
