"""The demo: simulated performers and cases, taken through the real pipeline."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization, Person, Role
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_training
from apps.annotations.models import Source
from apps.annotations.timelines import add_timeline
from apps.cases.cases import save_case
from apps.cases.models import Case, Procedure, Track
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.jobs.models import Job, Status
from apps.recordings.models import Kind
from apps.recordings.recordings import Arrival, add_recording
from maneuvra.logins import add_generated_login
from maneuvra.terminal import show_progress, wait_for
from ml.errors import BadInputError
from ml.simulation.files import write_kinematics
from ml.simulation.rendering import render_video
from ml.simulation.suturing import GESTURES, MANEUVERS, simulate_trial

ORGANIZATION = "Demo (simulated)"
TRAINING_MINUTES = 0.2


@dataclass(frozen=True)
class Performer:
    name: str
    skills: tuple[float, ...]  # one case a week, the last of them this week
    login: Role | None = None
    left_handed: bool = False
    is_expert: bool = False

    @property
    def is_labelled(self) -> bool:
        """The trainee's cases have no labels, so their timelines come from models that never saw them."""
        return self.login != Role.TRAINEE


PERFORMERS = (
    Performer("Simulated expert 1", (0.93, 0.96), Role.FACULTY, is_expert=True),
    Performer("Simulated expert 2", (0.88, 0.92), is_expert=True),
    Performer("Simulated expert 3", (0.9, 0.97), left_handed=True, is_expert=True),
    Performer("Simulated trainee 1", (0.2, 0.3, 0.4, 0.5), Role.TRAINEE),
    Performer("Simulated trainee 2", (0.1, 0.25, 0.45)),
    Performer("Simulated trainee 3", (0.35, 0.55, 0.7)),
)


def build(meanwhile: Callable[[], None]) -> None:
    """Needs running workers. If it is interrupted, the next start takes it up again."""
    organization, _ = Organization.objects.get_or_create(name=ORGANIZATION, defaults={"simulated": True})
    procedure = organization.procedures.first() or _add_procedure(organization)
    people = {performer: _person(organization, performer) for performer in PERFORMERS}
    jobs = Job.objects.filter(organization=organization)

    schedule = list(_schedule())
    with show_progress("Simulating the demo's cases") as progress:
        for seed, (performer, week) in enumerate(schedule):
            _add_case(procedure, performer, people[performer], week, seed)
            progress((seed + 1) / len(schedule))
    wait_for(jobs, "Reading their recordings", meanwhile)
    for track in procedure.tracks.exclude(pk__in=ModelVersion.objects.values("track")):
        training = request_training(track, minutes=TRAINING_MINUTES)
        wait_for(jobs.filter(pk=training.pk), f"Training the {track.name} model", meanwhile)
    wait_for(jobs, "Analysing the cases", meanwhile)
    if failed := jobs.filter(status=Status.FAILED).first():
        raise BadInputError(f'The demo\'s job "{failed.title}" failed: {failed.error}')

    with transaction.atomic():  # last, since its logins are what marks the demo as built
        for performer in PERFORMERS[::-1]:
            if performer.login:
                add_generated_login(organization, performer.login.value, performer.login, people[performer])
        add_generated_login(organization, "admin", Role.ADMIN)


def _schedule() -> Iterator[tuple[Performer, int]]:
    return ((performer, week) for performer in PERFORMERS for week in range(len(performer.skills)))


def _add_procedure(organization: Organization) -> Procedure:
    tracks = [
        TrackPlan(kind.value, kind, [LabelPlan(name, description) for name, description in labels.items()])
        for kind, labels in ((Track.Kind.MANEUVER, MANEUVERS), (Track.Kind.GESTURE, GESTURES))
    ]
    procedure = Procedure(organization=organization, name="Simulated suturing", involves_patient=False)
    return save_procedure(procedure, tracks=tracks)


def _person(organization: Organization, performer: Performer) -> Person:
    hand = Person.Hand.LEFT if performer.left_handed else Person.Hand.RIGHT
    return organization.people.get_or_create(name=performer.name, dominant_hand=hand)[0]


def _add_case(procedure: Procedure, performer: Performer, person: Person, week: int, seed: int) -> None:
    if procedure.cases.filter(external_id=f"simulated-{seed}").exists():
        return
    trial = simulate_trial(seed, performer.skills[week], left_handed=performer.left_handed)
    days_ago = 7 * (len(performer.skills) - 1 - week) + (0 if performer.login == Role.TRAINEE else 1 + seed % 5)
    with tempfile.TemporaryDirectory() as scratch:
        kinematics, video = Path(scratch, f"simulated-{seed}.csv"), Path(scratch, f"simulated-{seed}.mp4")
        write_kinematics(trial, kinematics)
        render_video(trial, video)
        with transaction.atomic():  # so that an interrupted start leaves no half of a case
            case = save_case(
                Case(organization=procedure.organization, procedure=procedure, simulated=True),
                title=f"Suturing practice {week + 1}",
                external_id=f"simulated-{seed}",
                date=timezone.localdate() - timedelta(days=days_ago),
                is_reference=performer.is_expert,
                participants=[person],
                tags=["skills lab"],
            )
            for path in (kinematics, video):
                with path.open("rb") as file:
                    add_recording(case, Arrival(path.name), file)
            made: dict[str, Any] = {"source": Source.IMPORT, "source_name": "Simulator", "anchor": Kind.KINEMATICS}
            for track in procedure.tracks.all() if performer.is_labelled else []:
                segments = trial.maneuvers if track.kind == Track.Kind.MANEUVER else trial.gestures
                add_timeline(case, track, segments, approved_at=timezone.now(), **made)
