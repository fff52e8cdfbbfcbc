"""The job that trains a track's model from video."""

import time
from pathlib import Path

from django.conf import settings

from apps.analyses.training import keep_version, performer, read_lesson
from apps.cases.models import Case
from apps.core import files
from apps.jobs.models import Job
from apps.jobs.queueing import rerun
from apps.jobs.running import Run, Save, run_job
from apps.recordings.models import Kind
from apps.recordings.motion import case_motion
from apps.video.streams import main_stream
from ml.errors import BadInputError
from ml.phases.recognition import Example, save_model, train
from ml.video.scans import Part, open_scan
from ml.weights import find_weights

POLL_SECONDS = 0.5


def train_track_from_video(run: Run) -> Save:
    for case in read_lesson(run, Kind.VIDEO).cases:
        _scan_what_is_missing(case, run)
    lesson = read_lesson(run, Kind.VIDEO)  # again, since the scans may have taken hours
    examples = [
        Example(str(case.pk), performer(case), parts, segments, case_motion(case))
        for case, segments in lesson.cases.items()
        if (parts := _held_parts(case, run.scratch))
    ]
    if not examples:
        raise BadInputError("None of the labelled cases' videos could be scanned. Their jobs say why.")
    model = train(
        examples,
        minutes=run.job.options["minutes"],
        hold_out=lesson.can_hold_out,
        start_from=find_weights(settings.WEIGHTS_DIR, "x3d"),
        progress=run.progress,
    )
    save_model(model, run.scratch / "model")
    return keep_version(run, lesson, model.card, run.scratch / "model")


def _scan_what_is_missing(case: Case, run: Run) -> None:
    """Runs the scans' own jobs here, since they may be waiting for this very worker."""
    stream = main_stream(case)
    unscanned = [recording.pk for recording in stream.recordings if not hasattr(recording, "scan")] if stream else []
    for job in Job.objects.filter(kind="scan", subject__in=unscanned):
        rerun(job)
        while Job.objects.filter(pk=job.pk).active().exists():
            run.progress(0)
            run_job(job.pk)
            if Job.objects.filter(pk=job.pk).active().exists():  # another worker has it
                time.sleep(POLL_SECONDS)


def _held_parts(case: Case, folder: Path) -> list[Part]:
    """A scan may be replaced or deleted while the training still reads it."""
    stream = main_stream(case)
    scans = stream.scans if stream else []
    return [Part(open_scan(files.hold(scan.file, folder)), scan.recording.offset) for scan in scans]
