"""Defining a procedure's tracks and labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet, RestrictedError

from apps.cases.cases import drop_reference_if_uncleared
from apps.cases.events import announce_change
from apps.cases.models import Label, Procedure, Track
from ml.errors import BadInputError

# Okabe and Ito's colours, then Paul Tol's muted set: both were made for colour-blind readers.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"),
    *("#332288", "#999933", "#882255", "#44aa99", "#ddcc77", "#aa4499", "#117733", "#cc6677"),
)

MAX_LABELS = 200  # of one track

Part = TypeVar("Part", Track, Label)


@dataclass(frozen=True)
class LabelPlan:
    name: str
    description: str = ""
    colour: str = ""
    id: UUID | None = None


@dataclass(frozen=True)
class TrackPlan:
    name: str
    kind: str = Track.Kind.OTHER
    labels: list[LabelPlan] = field(default_factory=list)
    id: UUID | None = None


@transaction.atomic
def save_procedure(procedure: Procedure, *, tracks: Sequence[TrackPlan] | None = None, **changes: object) -> Procedure:
    """A track or label is matched by its id, or else its name. One that is left out goes, unless it is in use."""
    before = _basis(procedure)
    for name, value in changes.items():
        setattr(procedure, name, value)
    others = Procedure.objects.filter(organization=procedure.organization_id).exclude(pk=procedure.pk)
    if others.filter(name__iexact=procedure.name).exists():
        raise BadInputError(f'There is already a procedure "{procedure.name}".')
    procedure.save()
    if tracks is not None:
        _save_tracks(procedure, tracks)
    if _basis(procedure) != before:
        for case in procedure.cases.all():
            drop_reference_if_uncleared(case)
            announce_change(case, bulk=True)
    return procedure


def extend_track(procedure: Procedure, name: str, labels: Sequence[str]) -> None:
    """Adds labels to the track of this name, which is made if it is new."""
    plans = {
        track.name.casefold(): TrackPlan(
            track.name, track.kind, [LabelPlan(label.name, label.description) for label in track.labels.all()]
        )
        for track in Track.objects.filter(procedure=procedure)
    }
    kind = name.casefold() if name.casefold() in Track.Kind.values else Track.Kind.OTHER
    plan = plans.setdefault(name.casefold(), TrackPlan(name, kind))
    plan.labels.extend(LabelPlan(label) for label in labels)
    if len(plan.labels) > MAX_LABELS:
        raise BadInputError(f'The track "{name}" would have {len(plan.labels):,} labels. The limit is {MAX_LABELS}.')
    save_procedure(procedure, tracks=list(plans.values()))


def _basis(procedure: Procedure) -> object:
    """What the results of a procedure's cases depend on."""
    labels = Label.objects.filter(track__procedure=procedure.pk).values_list("pk", "name", "description", "track__kind")
    return procedure.involves_patient, set(labels)


def _save_tracks(procedure: Procedure, plans: Sequence[TrackPlan]) -> None:
    colours = cycle(PALETTE)  # through all the tracks, since they are drawn one above the other
    for position, (plan, found) in enumerate(zip(plans, _match(procedure.tracks.all(), plans), strict=True)):
        track = found or Track(procedure=procedure)
        track.name, track.kind, track.position = plan.name, plan.kind, position
        track.save()
        _save_labels(track, plan.labels, colours)


def _save_labels(track: Track, plans: Sequence[LabelPlan], colours: Iterator[str]) -> None:
    for position, (plan, found) in enumerate(zip(plans, _match(track.labels.all(), plans), strict=True)):
        label = found or Label(track=track)
        label.name, label.description, label.position = plan.name, plan.description, position
        default = next(colours)
        label.colour = plan.colour or label.colour or default
        label.save()


def _match(rows: QuerySet[Part], plans: Sequence[TrackPlan | LabelPlan]) -> list[Part | None]:
    """The existing row of each plan. Deletes the rows that no plan has."""
    names = [plan.name.casefold() for plan in plans]
    if repeated := next((plan.name for plan in plans if names.count(plan.name.casefold()) > 1), None):
        raise BadInputError(f'The name "{repeated}" is used twice.')
    spare = {row.pk: row for row in rows.all()}
    by_id = [spare.pop(plan.id, None) if plan.id else None for plan in plans]
    by_name = {row.name.casefold(): row for row in spare.values()}
    matches = [row or by_name.pop(name, None) for row, name in zip(by_id, names, strict=True)]
    for row in by_name.values():
        try:
            row.delete()
        except RestrictedError as error:
            raise BadInputError(f'"{row.name}" is used by timelines or models, so it cannot be removed.') from error
    return matches
