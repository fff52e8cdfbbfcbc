"""JIGSAWS trials as cases. Each step adds only what is missing, so an import can be repeated or resumed."""

import math
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization, Person
from apps.annotations.models import Source
from apps.annotations.timelines import add_timeline
from apps.cases.cases import save_case
from apps.cases.models import Case, Procedure, Track
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.recordings.models import Kind
from apps.recordings.recordings import Arrival, add_recording
from apps.reviews.ratings import import_rating
from apps.reviews.rubrics import standard_version
from ml.errors import BadInputError
from ml.kinematics.jigsaws import GESTURES, MANEUVERS, Trial, derive_maneuvers
from ml.segmentation.labels import read_labels

CREDIT = "JIGSAWS"


def task_procedure(organization: Organization, task: str) -> Procedure:
    name = f"JIGSAWS {task.replace('_', ' ').capitalize()}"
    # Found by its cases first, since an admin may have renamed it.
    earlier = organization.procedures.filter(cases__external_id__startswith=f"{task}_", cases__tags__name=CREDIT)
    tracks = [
        TrackPlan("maneuver", Track.Kind.MANEUVER, [LabelPlan(label) for label in MANEUVERS]),
        TrackPlan("gesture", Track.Kind.GESTURE, [LabelPlan(*label) for label in GESTURES.items()]),
    ]
    return (
        earlier.first()
        or organization.procedures.filter(name__iexact=name).first()
        or save_procedure(Procedure(organization=organization, name=name, involves_patient=False), tracks=tracks)
    )


def best_rated_quarter(trials: Sequence[Trial]) -> set[str]:
    """By rating and not by self-declared level: in Suturing the experts score below the novices."""
    ranked = sorted((-trial.rating.total, trial.name) for trial in trials if trial.rating)
    return {name for _, name in ranked[: math.ceil(len(ranked) / 4)]}


def import_trial(procedure: Procedure, trial: Trial, *, is_reference: bool) -> Case:
    """Raises BadInputError where a file can't be used; what was added before it stays."""
    organization = procedure.organization
    name = f"JIGSAWS surgeon {trial.performer}"
    # Gao et al. report that all eight surgeons are right-handed.
    person = organization.people.filter(name=name).first() or organization.people.create(
        name=name, dominant_hand=Person.Hand.RIGHT
    )
    case = organization.cases.filter(external_id=trial.name).first() or save_case(
        Case(organization=organization, procedure=procedure, title=trial.name, external_id=trial.name),
        is_reference=is_reference,
        participants=[person],
        tags=[CREDIT],
    )
    if trial.rating:
        import_rating(case, person, standard_version(organization, "jigsaws"), trial.rating.items, source_name=CREDIT)
    for kind, path in ((Kind.KINEMATICS, trial.kinematics), (Kind.VIDEO, trial.video)):
        if path and not case.recordings.filter(kind=kind).exists():
            with path.open("rb") as file:
                add_recording(case, Arrival(path.name, kind), file, bulk=True)
    if trial.transcription and not case.timelines.filter(source=Source.IMPORT).exists():
        _add_timelines(case, procedure, trial)
    return case


@transaction.atomic
def _add_timelines(case: Case, procedure: Procedure, trial: Trial) -> None:
    assert trial.transcription
    gestures = read_labels(trial.transcription)
    timelines = (
        (Track.Kind.GESTURE, gestures, Source.IMPORT, CREDIT),
        (
            Track.Kind.MANEUVER,
            derive_maneuvers(gestures),
            Source.DERIVED,
            "Derived from the JIGSAWS gestures",
        ),
    )
    for kind, segments, source, name in timelines:
        track = procedure.tracks.filter(kind=kind).first()
        if track is None:
            raise BadInputError(f'The procedure "{procedure.name}" has no {kind} track.')
        made = {
            "source": source,
            "source_name": name,
            "anchor": Kind.KINEMATICS,
            "approved_at": timezone.now(),
        }
        add_timeline(case, track, segments, bulk=True, **made)
