"""The job that trains a track's model from video."""

import time
from pathlib import Path

from apps.analyses.lessons import read_lesson
from apps.analyses.training import TRIAL_SHARE, Learner, teach
from apps.cases.models import Case
from apps.core import files
from apps.core.pretrained import weights_path
from apps.jobs.models import Job
from apps.jobs.queueing import rerun
from apps.jobs.running import Run, Save, run_job
from apps.recordings.models import Kind
from apps.recordings.motion import case_motion
from apps.video.streams import main_stream
from ml.errors import BadInputError
from ml.phases.recipes import DEFAULT_MINUTES
from ml.phases.recognition import Example, train
from ml.video.scans import Part, open_scan

POLL_SECONDS = 0.5


def train_track_from_video(run: Run) -> Save:
    for case in read_lesson(run.job.subject, Kind.VIDEO).cases:
        _scan_what_is_missing(case, run)
    lesson = read_lesson(run.job.subject, Kind.VIDEO)  # again, since the scans may have taken hours
    scanned = {
        case: Example(str(case.pk), lesson.performer(case), parts, segments, case_motion(case))
        for case, segments in lesson.cases.items()
        if (parts := _held_parts(case, run.scratch))
    }
    if not scanned:
        raise BadInputError("None of the labelled cases' videos could be scanned. Their jobs say why.")
    minutes = run.job.options["minutes"] or DEFAULT_MINUTES
    weights = weights_path("x3d")
    learner = Learner(
        {case: example for case, example in scanned.items() if len(example.footage)},
        train=lambda some, minutes, progress: train(some, minutes=minutes, start_from=weights, progress=progress),
        label=lambda model, example: model.segment(example.footage, example.motion),
        minutes=minutes,
        trial_minutes=TRIAL_SHARE * minutes,
    )
    return teach(run, lesson, learner)


def _scan_what_is_missing(case: Case, run: Run) -> None:
    """Runs the scans' own jobs here, since they may be waiting for this very worker."""
    stream = main_stream(case)
    videos = case.recordings.filter(pk__in=[recording.pk for recording in stream.recordings] if stream else [])
    for kind, lacking in (("blanking", videos.filter(is_blanking=True)), ("scan", videos.filter(scan=None))):
        for job in Job.objects.filter(kind=kind, subject__in=lacking.values("pk")):
            rerun(job)
            _see_through(job, run)


def _see_through(job: Job, run: Run) -> None:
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
