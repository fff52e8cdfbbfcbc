"""Asking for a procedure's detector, and putting one to use."""

import uuid
import zipfile
from dataclasses import replace
from typing import IO, Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from apps.cases.events import lock_case
from apps.cases.models import Procedure
from apps.core import files
from apps.jobs.models import Job, Queue
from apps.jobs.queueing import queue_job
from apps.video.models import Detector
from apps.video.queueing import request_scans
from ml.errors import BadInputError
from ml.tools.card import DetectorCard

DEFAULT_MINUTES = 30.0


def request_detector(
    procedure: Procedure, file: IO[bytes], *, minutes: float = DEFAULT_MINUTES, simulated: bool = False
) -> Job:
    """`file` is a zip of labelled pictures, which is kept until it has been learnt from or is replaced."""
    if not zipfile.is_zipfile(file):
        raise BadInputError("This is not a zip file, or it is cut off. Send the folder of labelled pictures as a zip.")
    file.seek(0)
    archive = default_storage.save(f"datasets/{uuid.uuid4().hex}.zip", files.Stream(files.blocks_of(file)))
    options: dict[str, Any] = {"archive": archive, "minutes": minutes, "simulated": simulated}
    title = f"Train the tool detector of {procedure.name}"
    with transaction.atomic():
        drop_detector_training(procedure)
        owner = procedure.organization
        return queue_job("detector", procedure.pk, owner=owner, title=title, queue=Queue.LONG, **options)


def drop_detector_training(procedure: Procedure) -> None:
    for job in Job.objects.filter(kind="detector", subject=procedure.pk):
        files.delete_on_commit(job.options["archive"])
        job.delete()


def without_video_names(card: DetectorCard) -> DetectorCard:
    """Every member sees a card, and the names of a data set's files may be those of patients."""
    names = [f"Video {number + 1}" for number in range(len(card.training_videos) + len(card.held_out_videos))]
    trained_on = len(card.training_videos)
    return replace(card, training_videos=names[:trained_on], held_out_videos=names[trained_on:])


def activate_detector(detector: Detector) -> None:
    """Saves it as the procedure's newest, and has the procedure's videos scanned again. Needs a transaction."""
    earlier = Detector.objects.filter(procedure=detector.procedure)
    earlier.update(is_active=False)
    detector.number = (earlier.aggregate(last=Max("number"))["last"] or 0) + 1
    detector.is_active = True
    detector.save()
    for case in detector.procedure.cases.order_by("pk"):
        request_scans(lock_case(case), bulk=True)
