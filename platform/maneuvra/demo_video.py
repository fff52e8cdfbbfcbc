"""The demo's second half: cases with video alone, a tool detector and a video model, built while the site runs."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization
from apps.analyses.queueing import request_training
from apps.annotations.timelines import add_timeline
from apps.cases.models import Procedure, Track
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.jobs.models import Job
from apps.jobs.queueing import rerun
from apps.recordings.models import Kind
from apps.video.detectors import request_detector
from maneuvra.demo_cases import PERFORMERS, SIMULATOR, STOPPED, Practice, add_case, add_file, finish
from maneuvra.terminal import show_progress
from ml.segmentation.segments import Segment
from ml.simulation.rendering import render_video
from ml.simulation.suturing import Trial, simulate_trial
from ml.simulation.tool_labels import write_tool_dataset

PROCEDURE = "Simulated suturing, video only"
DETECTOR_MINUTES = 0.7
MODEL_MINUTES = 0.35
DETECTOR_TRIALS = 5
PHASES = {
    "Preparation": "Take up the needle",
    "First stitch": "Drive the needle across the wound and draw the suture through",
    "Second stitch": "Pass the needle back and place the next stitch",
    "Knot": "Finish with an instrument tie",
}
OPENING_MANEUVERS = ("Needle pickup", "Suture throw", "Needle transfer", "Knot tying")

# Each performer's latest practice, and an earlier one of each trainee.
_WEEKS = [(one, week) for one in PERFORMERS for week in sorted({len(one.skills) - 1, *([] if one.is_expert else [0])})]
PRACTICES = [Practice(performer, week, seed, throws=2) for seed, (performer, week) in enumerate(_WEEKS, 100)]


def build(organization: Organization, meanwhile: Callable[[], None]) -> None:
    """Needs running workers. If it is interrupted, the next start takes it up again."""
    procedure = organization.procedures.filter(name=PROCEDURE).first() or _add_procedure(organization)
    track = procedure.tracks.filter(kind=Track.Kind.PHASE).first()
    if track is None:  # someone has made the procedure their own
        return
    jobs = Job.objects.filter(organization=organization)
    missing = [one for one in PRACTICES if not organization.cases.filter(external_id=one.name).exists()]
    with tempfile.TemporaryDirectory() as scratch:
        if not procedure.detectors.exists():
            _request_detector(procedure, Path(scratch, "tools"))
        with show_progress("Simulating cases with video alone") as progress:
            for done, practice in enumerate(missing, 1):
                render_video(practice.trial, Path(scratch, f"{practice.name}.mp4"))
                progress(done / len(missing))
                meanwhile()
        finish(jobs.filter(subject=procedure.pk), "Training the tool detector", meanwhile)
        for practice in missing:  # only now, so that each is scanned once
            _add_case(procedure, track, practice, Path(scratch, f"{practice.name}.mp4"))
    of_cases = jobs.filter(case__external_id__in=[practice.name for practice in PRACTICES])
    for job in of_cases.filter(status__in=STOPPED):  # in an earlier start
        rerun(job)
    finish(of_cases, "Following the tools", meanwhile)
    training = request_training(track, source=Kind.VIDEO, minutes=MODEL_MINUTES)
    finish(jobs.filter(pk=training.pk), "Training the phase model", meanwhile)
    finish(of_cases, "Finding the phases", meanwhile)


def _add_procedure(organization: Organization) -> Procedure:
    track = TrackPlan("phase", Track.Kind.PHASE, [LabelPlan(*label) for label in PHASES.items()])
    return save_procedure(Procedure(organization=organization, name=PROCEDURE, involves_patient=False), tracks=[track])


def _request_detector(procedure: Procedure, folder: Path) -> None:
    trials = [
        simulate_trial(200 + number, number / DETECTOR_TRIALS, left_handed=number % 3 == 1)
        for number in range(DETECTOR_TRIALS)
    ]
    write_tool_dataset(trials, folder)
    with Path(shutil.make_archive(str(folder), "zip", folder)).open("rb") as file:
        request_detector(procedure, file, minutes=DETECTOR_MINUTES, simulated=True)


@transaction.atomic  # so that an interrupted start leaves no half of a case
def _add_case(procedure: Procedure, track: Track, practice: Practice, video: Path) -> None:
    case = add_case(procedure, practice, title=f"Video practice {practice.week + 1}", tag="video only")
    add_file(case, video)
    if practice.performer.is_labelled:
        add_timeline(
            case, track, true_phases(practice.trial), anchor=Kind.VIDEO, approved_at=timezone.now(), **SIMULATOR
        )


def true_phases(trial: Trial) -> list[Segment]:
    """Each lasts from the first of its opening maneuver until the next begins."""
    starts = [next(one.start for one in trial.maneuvers if one.label == opening) for opening in OPENING_MANEUVERS]
    ends = [*starts[1:], trial.maneuvers[-1].end]
    return [Segment(*phase) for phase in zip(starts, ends, PHASES, strict=True)]
