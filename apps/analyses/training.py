"""The job that trains a track's model on its approved timelines."""

import msgspec
from django.core.files import File
from django.db.models import Max

from apps.analyses.models import ModelVersion
from apps.analyses.queueing import training_timelines
from apps.annotations.models import Timeline
from apps.annotations.timelines import segments_of
from apps.cases.events import announce_change, lock_case
from apps.cases.models import Case, Track
from apps.jobs.running import Run, Save
from apps.recordings.motion import case_motion
from ml.kinematics.recognition import Example, save_model, train


def train_track(run: Run) -> Save:
    track = Track.objects.get(pk=run.job.subject)
    label_ids = {label.name: str(label.pk) for label in track.labels.all()}
    timelines = list(training_timelines(track).select_related("case").prefetch_related("case__participants"))
    # Simulated cases teach a model only where there is nothing real to learn from.
    timelines = [timeline for timeline in timelines if not timeline.case.simulated] or timelines
    # Scores must come from unseen people, which can be promised only where each case is one known person's.
    one_each = all(len(timeline.case.participants.all()) == 1 for timeline in timelines)
    model = train(_examples(timelines), minutes=run.job.options["minutes"], hold_out=one_each, progress=run.progress)

    version = ModelVersion(track=track, card=msgspec.to_builtins(model.card), label_ids=label_ids, is_active=True)
    version.simulated = any(timeline.case.simulated for timeline in timelines)
    save_model(model, run.scratch)
    for path in run.scratch.iterdir():
        with path.open("rb") as file:
            run.store(f"{version.folder}/{path.name}", File(file))
    return lambda: _activate(version)


def _examples(timelines: list[Timeline]) -> list[Example]:
    return [
        Example(str(timeline.case_id), _performer(timeline.case), motion, segments_of(timeline))
        for timeline in timelines
        if (motion := case_motion(timeline.case))
    ]


def _performer(case: Case) -> str:
    return " ".join(sorted(str(person.pk) for person in case.participants.all()))


def _activate(version: ModelVersion) -> None:
    earlier = ModelVersion.objects.filter(track=version.track)
    earlier.update(is_active=False)
    version.number = (earlier.aggregate(last=Max("number"))["last"] or 0) + 1
    version.save()
    approved = Timeline.objects.current().filter(track=version.track, approved_at__isnull=False)
    for case in version.track.procedure.cases.exclude(pk__in=approved.values("case")).order_by("pk"):
        announce_change(lock_case(case), bulk=True)
