"""Asking the workers to analyse a case or to train a model."""

from django.db.models import QuerySet

from apps.analyses.models import model_noun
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
        queue_recognition(case, Queue.BULK if bulk else Queue.SHORT)


def queue_recognition(case: Case, queue: Queue) -> None:
    queue_job("recognition", case.pk, owner=case, title="Find the timelines", queue=queue)


def training_timelines(track: Track, source: str = Kind.KINEMATICS) -> QuerySet[Timeline]:
    with_source = Recording.objects.ready().filter(kind=source).values("case")
    approved = Timeline.objects.current().filter(track=track, approved_at__isnull=False)
    return approved.filter(case__in=with_source).order_by("case__created_at")


def request_training(
    track: Track, *, source: str | None = None, online: bool = False, minutes: float | None = None
) -> Job:
    """With no `source`, it is kinematics if any labelled case has them, and else video."""
    if online:
        if source == Kind.VIDEO:
            raise BadInputError("An online model is of kinematics. A model of video reads the whole recording.")
        source = Kind.KINEMATICS.value
    sources = [source] if source else [Kind.KINEMATICS.value, Kind.VIDEO.value]
    source = next((one for one in sources if training_timelines(track, one).exists()), None)
    if source is None:
        needed = " or ".join(sources)
        raise BadInputError(f'No case with {needed} has an approved "{track.name}" timeline to learn from.')
    kind = "video_training" if source == Kind.VIDEO else "online_training" if online else "training"
    title = f"Train the {track.name} {model_noun(source, online=online)} of {track.procedure.name}"
    owner = track.procedure.organization
    return queue_job(kind, track.pk, owner=owner, title=title, queue=Queue.LONG, minutes=minutes)
