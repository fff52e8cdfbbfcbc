"""The job that runs a procedure's models on a case."""

from dataclasses import replace
from functools import lru_cache

from apps.analyses.models import ModelVersion, Refusal
from apps.annotations.models import Source, Timeline
from apps.annotations.timelines import write_timeline
from apps.cases.models import Case
from apps.core.files import local_path
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from apps.recordings.models import Kind
from apps.recordings.motion import case_motion
from ml.kinematics.recognition import Model, UnsuitableRecordingError, load_model, recognize
from ml.segmentation.segments import Segment


def recognize_case(run: Run) -> Save:
    """Any change to the case supersedes this run, so what it saves is never out of date."""
    case = Case.objects.get(pk=run.job.subject)
    by_people = Timeline.objects.current().by_people().filter(case=case)
    versions = list(ModelVersion.objects.fit_for(case).exclude(track__in=by_people.values("track")))
    found: dict[ModelVersion, list[Segment]] = {}
    refusals = []
    if versions and (motion := case_motion(case)):
        for index, version in enumerate(versions):
            run.progress(index / len(versions))
            try:
                found[version] = recognize(_load(version.folder), motion)
            except UnsuitableRecordingError as error:
                refusals.append(Refusal(case=case, model_version=version, message=str(error)))

    def save() -> None:
        case.timelines.automatic().delete()
        case.refusals.all().delete()
        Refusal.objects.bulk_create(refusals)
        for version, segments in found.items():
            _write(case, version, segments)
        queue_job("metrics", case.pk, owner=case, title="Measure the movements", queue=run.job.queue)

    return save


@lru_cache(maxsize=16)
def _load(folder: str) -> Model:
    return load_model(local_path(folder))


def _write(case: Case, version: ModelVersion, segments: list[Segment]) -> None:
    names_now = {str(label.pk): label.name for label in version.track.labels.all()}
    renamed = {old: names_now[label] for old, label in version.label_ids.items() if label in names_now}
    write_timeline(
        case,
        version.track,
        [replace(segment, label=renamed[segment.label]) for segment in segments if segment.label in renamed],
        source=Source.MODEL,
        source_name=version.name,
        model_version=version.pk,
        anchor=Kind.KINEMATICS,
        is_current=True,
    )
