"""The demo's first half: simulated cases with kinematics and video, taken through the real pipeline."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization, Role
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_analysis, request_training
from apps.annotations.timelines import add_timeline
from apps.cases.events import lock_case
from apps.cases.models import Case, Procedure, Track
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.jobs.models import Job
from apps.recordings.models import Kind
from apps.video.queueing import VIDEO_JOBS
from maneuvra.demo_cases import PERFORMERS, SIMULATOR, Practice, add_case, add_file, finish, person_of
from maneuvra.demo_reviews import add_reviews
from maneuvra.demo_room import add_room
from maneuvra.demo_tremor import add_steadiness
from maneuvra.logins import add_generated_login
from maneuvra.terminal import show_progress
from ml.simulation.files import write_kinematics
from ml.simulation.rendering import render_video
from ml.simulation.suturing import GESTURES, MANEUVERS

ORGANIZATION = "Demo (simulated)"
PROCEDURE = "Simulated suturing"
TRAINING_MINUTES = 0.2

_WEEKS = [(performer, week) for performer in PERFORMERS for week in range(len(performer.skills))]
PRACTICES = [Practice(performer, week, seed) for seed, (performer, week) in enumerate(_WEEKS)]


def build(meanwhile: Callable[[], None]) -> None:
    """Needs running workers, and waits for no scan. If it is interrupted, the next start takes it up again."""
    organization, _ = Organization.objects.get_or_create(name=ORGANIZATION, defaults={"simulated": True})
    procedure = organization.procedures.filter(name=PROCEDURE).first() or _add_procedure(organization)
    add_room(organization)
    jobs = Job.objects.filter(organization=organization).exclude(kind__in=VIDEO_JOBS)

    with tempfile.TemporaryDirectory() as scratch:
        videos = {}
        with show_progress("Simulating the demo's cases") as progress:
            for done, practice in enumerate(PRACTICES, 1):
                case = procedure.cases.filter(external_id=practice.name).first()
                case = case or _add_case(procedure, practice, Path(scratch, f"{practice.name}.csv"))
                if not case.recordings.filter(kind=Kind.VIDEO).exists():
                    videos[case] = Path(scratch, f"{practice.name}.mp4")
                    render_video(practice.trial, videos[case])
                progress(done / len(PRACTICES))
        add_steadiness(organization)
        finish(jobs.exclude(case=None), "Reading their recordings", meanwhile)
        untrained = procedure.tracks.exclude(pk__in=ModelVersion.objects.values("track"))
        trainings = {track: request_training(track, minutes=TRAINING_MINUTES) for track in untrained}
        for case, video in videos.items():  # only now, so that their scans queue up behind the trainings
            add_file(case, video)
    for track, training in trainings.items():
        finish(jobs.filter(pk=training.pk), f"Training the {track.name} model", meanwhile)
    for case in procedure.cases.exclude(timelines__approved_at__isnull=False):
        with transaction.atomic():
            request_analysis(lock_case(case), bulk=False)  # or it would take turns with the scans
    finish(jobs, "Analysing the cases", meanwhile)

    with transaction.atomic():  # last, since its logins are what marks this half as built
        for performer in PERFORMERS[::-1]:
            if role := performer.login:
                add_generated_login(organization, role.value, role, person_of(organization, performer))
        add_generated_login(organization, "admin", Role.ADMIN)
        add_reviews(organization, PRACTICES)


def _add_procedure(organization: Organization) -> Procedure:
    tracks = [
        TrackPlan(kind.value, kind, [LabelPlan(name, description) for name, description in labels.items()])
        for kind, labels in ((Track.Kind.MANEUVER, MANEUVERS), (Track.Kind.GESTURE, GESTURES))
    ]
    procedure = Procedure(organization=organization, name=PROCEDURE, involves_patient=False)
    return save_procedure(procedure, tracks=tracks)


def _add_case(procedure: Procedure, practice: Practice, kinematics: Path) -> Case:
    trial = practice.trial
    write_kinematics(trial, kinematics)
    with transaction.atomic():  # so that an interrupted start leaves no half of a case
        case = add_case(procedure, practice, title=f"Suturing practice {practice.week + 1}", tag="skills lab")
        add_file(case, kinematics)
        for track in procedure.tracks.all() if practice.performer.is_labelled else []:
            segments = trial.maneuvers if track.kind == Track.Kind.MANEUVER else trial.gestures
            add_timeline(case, track, segments, anchor=Kind.KINEMATICS, approved_at=timezone.now(), **SIMULATOR)
    return case
