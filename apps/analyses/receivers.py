"""A change to a case has its results made again, and models follow their tracks' labels."""

from typing import Any
from uuid import UUID

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from apps.analyses.held_out import record_answer
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_analysis
from apps.cases.events import case_changed, label_merged, labels_needed
from apps.cases.models import Case, Track
from apps.jobs.models import Job, Status
from apps.jobs.queueing import cancel, rerun
from apps.recordings.events import footage_marked
from apps.recordings.models import Kind, Recording
from apps.video.events import video_scanned
from apps.video.uploaded import drop_zip_jobs


@receiver(case_changed)
def analyse_again(case: Case, bulk: bool, **_: Any) -> None:
    request_analysis(case, bulk=bulk)


@receiver(video_scanned)
def analyse_video(case: Case, bulk: bool, **_: Any) -> None:
    if ModelVersion.objects.fit_for(case).filter(source=Kind.VIDEO).exists():
        request_analysis(case, bulk=bulk)


@receiver(footage_marked)
def learn_nothing_private(recording: Recording, **_: Any) -> None:
    """A training that is under way holds the scan as it was, so it starts again."""
    labelled = recording.case.timelines.exclude(approved_at=None).values("track")
    for job in Job.objects.filter(kind="video_training", subject__in=labelled, status=Status.RUNNING):
        cancel(job)
        rerun(job)


@receiver(label_merged)
def follow_merge(track: Track, old: UUID, new: UUID, **_: Any) -> None:
    def now(label: str) -> str:
        return str(new) if label == str(old) else label

    for version in track.model_versions.all():
        version.label_ids = {name: now(label) for name, label in version.label_ids.items()}
        version.save(update_fields=["label_ids"])
        for row in version.held_out.iterator():
            both = ([(start, end, now(label)) for start, end, label in one] for one in (row.truth, row.predicted))
            record_answer(row, *both).save()
    for job in Job.objects.filter(subject=track.pk, status=Status.RUNNING):  # it has read the labels as they were
        cancel(job)
        rerun(job)


@receiver(labels_needed)
def labels_of_models(track: Track, **_: Any) -> set[str]:
    return set().union(*(version.needed_labels for version in track.model_versions.all()))


@receiver(pre_delete, sender=Track)
def leave_no_archive(instance: Track, **_: Any) -> None:
    drop_zip_jobs(subject=instance.pk)
