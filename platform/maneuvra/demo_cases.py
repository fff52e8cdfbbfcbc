"""The demo's simulated performers, and the steps that its two halves share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from django.utils import timezone

from apps.accounts.models import Organization, Person, Role
from apps.annotations.models import Source
from apps.cases.cases import save_case
from apps.cases.models import Case, Procedure
from apps.jobs.models import JobQuerySet, Status
from apps.recordings.recordings import Arrival, add_recording
from maneuvra.terminal import wait_for
from ml.errors import BadInputError
from ml.simulation.suturing import Trial, simulate_trial

STOPPED = (Status.FAILED, Status.CANCELLED)
SIMULATOR: dict[str, Any] = {"source": Source.IMPORT, "source_name": "Simulator"}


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


@dataclass(frozen=True)
class Practice:
    """What becomes one case."""

    performer: Performer
    week: int
    seed: int
    throws: int = 3

    @property
    def name(self) -> str:
        return f"simulated-{self.seed}"

    @cached_property
    def trial(self) -> Trial:
        skill = self.performer.skills[self.week]
        return simulate_trial(self.seed, skill, throws=self.throws, left_handed=self.performer.left_handed)


def person_of(organization: Organization, performer: Performer) -> Person:
    hand = Person.Hand.LEFT if performer.left_handed else Person.Hand.RIGHT
    people = organization.people
    return people.filter(name=performer.name).first() or people.create(name=performer.name, dominant_hand=hand)


def add_case(procedure: Procedure, practice: Practice, *, title: str, tag: str) -> Case:
    performer = practice.performer
    days_ago = 7 * (len(performer.skills) - 1 - practice.week)
    days_ago += 0 if performer.login == Role.TRAINEE else 1 + practice.seed % 5
    return save_case(
        Case(organization=procedure.organization, procedure=procedure, simulated=True),
        title=title,
        external_id=practice.name,
        date=timezone.localdate() - timedelta(days=days_ago),
        is_reference=performer.is_expert,
        participants=[person_of(procedure.organization, performer)],
        tags=[tag],
    )


def add_file(case: Case, path: Path) -> None:
    with path.open("rb") as file:
        add_recording(case, Arrival(path.name), file)


def finish(jobs: JobQuerySet, title: str, meanwhile: Callable[[], None]) -> None:
    wait_for(jobs, title, meanwhile)
    if stopped := jobs.filter(status__in=STOPPED).first():
        raise BadInputError(f'The demo\'s job "{stopped.title}" {stopped.status}. {stopped.error}'.strip())
