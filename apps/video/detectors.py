"""Asking for a procedure's detector, and putting one to use."""

import zipfile
from dataclasses import dataclass, replace
from typing import IO

import msgspec
from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from apps.cases.events import lock_case
from apps.cases.models import Case, Procedure
from apps.jobs.models import ACTIVE, Job, Status
from apps.jobs.queueing import rerun
from apps.recordings.models import Kind, Recording
from apps.video.models import Detector
from apps.video.queueing import request_scans
from apps.video.uploaded import drop_zip_jobs, queue_with_zip
from apps.video.verdicts import VersionComparison, reason_to_hold_back
from ml.errors import BadInputError
from ml.tools.card import DetectorCard

DEFAULT_MINUTES = 30.0


@dataclass(frozen=True)
class Reanalysis:
    """Where a procedure's cases stand with a version. For a detector, it counts videos."""

    done: int
    waiting: int
    stopped: int  # their jobs failed or were cancelled
    passed_over: int  # it refused them, or the track's other model labels them
    by_people: int  # which no model displaces


def request_detector(
    procedure: Procedure, file: IO[bytes], *, minutes: float = DEFAULT_MINUTES, simulated: bool = False
) -> Job:
    """`file` is a zip of labelled pictures."""
    if not zipfile.is_zipfile(file):
        raise BadInputError("This is not a zip file, or it is cut off. Send the folder of labelled pictures as a zip.")
    title = f"Train the tool detector of {procedure.name}"
    owner = procedure.organization
    return queue_with_zip(
        "detector", procedure.pk, file, owner=owner, title=title, minutes=minutes, simulated=simulated
    )


def drop_detector_training(procedure: Procedure) -> None:
    drop_zip_jobs(subject=procedure.pk)


def without_video_names(card: DetectorCard) -> DetectorCard:
    """Every member sees a card, and the names of a data set's files may be those of patients."""
    names = [f"Video {number + 1}" for number in range(len(card.training_videos) + len(card.held_out_videos))]
    trained_on = len(card.training_videos)
    return replace(card, training_videos=names[:trained_on], held_out_videos=names[trained_on:])


def add_detector(detector: Detector, *, insist: bool = False) -> None:
    """Saves it as the procedure's newest, and activates it unless that seems a step back. Needs a transaction."""
    earlier = _locked_versions(detector)
    detector.number = (earlier.aggregate(last=Max("number"))["last"] or 0) + 1
    if not insist and (active := earlier.filter(is_active=True).first()):
        comparison = msgspec.convert(detector.comparison, VersionComparison | None)
        is_current = comparison and comparison.other == active.pk
        detector.held_back = reason_to_hold_back(detector, active, comparison if is_current else None)
    detector.save()
    if not detector.held_back:
        switch_detector(detector, on=True)


@transaction.atomic
def switch_detector(detector: Detector, *, on: bool) -> None:
    """The procedure's videos are scanned again, with the detector that is then active or with none."""
    versions = _locked_versions(detector)
    if on:
        versions.update(is_active=False)
        versions.filter(pk=detector.pk).update(is_active=True, held_back="")
    else:
        versions.filter(pk=detector.pk).update(is_active=False)
    detector.refresh_from_db()
    _request_all_scans(detector)


@transaction.atomic
def scan_again(detector: Detector) -> None:
    """Only where that would change something: a video is scanned once for each detector."""
    _request_all_scans(detector)
    for job in _scans(detector).filter(status__in=[Status.FAILED, Status.CANCELLED]):
        rerun(job)


def scanning_progress(detector: Detector) -> Reanalysis:
    counts = _scans(detector).aggregate(
        done=Count("pk", Q(status=Status.SUCCEEDED)),
        waiting=Count("pk", Q(status__in=ACTIVE)),
        stopped=Count("pk", Q(status__in=[Status.FAILED, Status.CANCELLED])),
    )
    return Reanalysis(**counts, passed_over=0, by_people=0)


def _scans(detector: Detector) -> QuerySet[Job]:
    return Job.objects.filter(kind="scan", case__procedure=detector.procedure_id, options__detector=str(detector.pk))


def _request_all_scans(detector: Detector) -> None:
    with_video = Recording.objects.filter(kind=Kind.VIDEO).values("case")
    for case in Case.objects.filter(procedure=detector.procedure_id, pk__in=with_video).order_by("pk"):
        request_scans(lock_case(case), bulk=True)


def _locked_versions(detector: Detector) -> QuerySet[Detector]:
    return Procedure.objects.select_for_update(no_key=True).get(pk=detector.procedure_id).detectors.all()
