"""Defining a procedure's tracks and labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import RestrictedError

from apps.cases.cases import drop_reference_if_uncleared
from apps.cases.events import label_merged, labels_renamed, needed_labels, procedure_changed
from apps.cases.label_marks import give_colours, give_keys
from apps.cases.models import Label, Procedure, Track
from apps.core.fingerprints import fingerprint
from apps.core.problems import Conflict
from ml.errors import BadInputError

MAX_LABELS = 200  # of one track

Part = TypeVar("Part", Track, Label)


@dataclass(frozen=True)
class LabelPlan:
    """With no colour or key, a label keeps the one that it has, or is given one."""

    name: str
    description: str = ""
    colour: str = ""
    key: str = ""
    id: UUID | None = None
    absorbs: Sequence[UUID] = ()


@dataclass(frozen=True)
class TrackPlan:
    name: str
    kind: str = Track.Kind.OTHER
    labels: list[LabelPlan] = field(default_factory=list)
    id: UUID | None = None


def revision_of(procedure: Procedure) -> str:
    """Differs after any change to the procedure."""
    tracks = [
        (track.pk, track.name, track.kind, [(x.pk, x.name, x.description, x.colour, x.key) for x in track.labels.all()])
        for track in procedure.tracks.all()
    ]
    return fingerprint(procedure.name, procedure.involves_patient, tracks)[:16]


@transaction.atomic
def save_procedure(
    procedure: Procedure, *, tracks: Sequence[TrackPlan] | None = None, revision: str | None = None, **changes: object
) -> Procedure:
    """A track or label is matched by its id, or else its name. One that is left out goes, unless it is in use.

    `revision` is the one that the change was made from. Without it nothing is removed, since what is left out may
    be what someone else has just added.
    """
    if not procedure._state.adding:
        procedure = _locked(procedure)
        if revision and revision != revision_of(procedure):
            raise Conflict("Someone else has changed this procedure since you read it. Read it again.")
    before = _basis(procedure)
    for name, value in changes.items():
        setattr(procedure, name, value)
    others = Procedure.objects.filter(organization=procedure.organization_id).exclude(pk=procedure.pk)
    if others.filter(name__iexact=procedure.name).exists():
        raise BadInputError(f'There is already a procedure "{procedure.name}".')
    procedure.save()
    if tracks is not None:
        _save_tracks(procedure, tracks, may_remove=bool(revision))
    if _basis(procedure) != before or any(label.absorbs for track in tracks or [] for label in track.labels):
        for case in procedure.cases.filter(is_reference=True):
            drop_reference_if_uncleared(case)
        procedure_changed.send(Procedure, procedure=procedure)
    return procedure


@transaction.atomic
def extend_track(procedure: Procedure, name: str, labels: Sequence[str]) -> None:
    """Adds labels to the track of this name, which is made if it is new."""
    plans = {
        track.name.casefold(): TrackPlan(
            track.name, track.kind, [LabelPlan(label.name, label.description) for label in track.labels.all()]
        )
        for track in _locked(procedure).tracks.all()
    }
    kind = name.casefold() if name.casefold() in Track.Kind.values else Track.Kind.OTHER
    plan = plans.setdefault(name.casefold(), TrackPlan(name, kind))
    plan.labels.extend(LabelPlan(label) for label in labels)
    if len(plan.labels) > MAX_LABELS:
        raise BadInputError(f'The track "{name}" would have {len(plan.labels):,} labels. The limit is {MAX_LABELS}.')
    save_procedure(procedure, tracks=list(plans.values()))


def _locked(procedure: Procedure) -> Procedure:
    return Procedure.objects.select_for_update(no_key=True).get(pk=procedure.pk)


def _basis(procedure: Procedure) -> object:
    """What the results of all a procedure's cases depend on."""
    return procedure.involves_patient, list(Track.objects.filter(procedure=procedure.pk).values_list("pk", "kind"))


def _save_tracks(procedure: Procedure, plans: Sequence[TrackPlan], *, may_remove: bool) -> None:
    matches, spare = _match(procedure.tracks.all(), plans)
    tracks = [found or Track(procedure=procedure) for found in matches]
    _remove(spare, may_remove=may_remove)
    for position, (track, plan) in enumerate(zip(tracks, plans, strict=True)):
        track.name, track.kind, track.position = plan.name, plan.kind, position
        track.save()
    labels = [_save_labels(track, plan.labels, may_remove) for track, plan in zip(tracks, plans, strict=True)]
    give_colours(labels)
    Label.objects.bulk_update([label for of_track in labels for label in of_track], ["colour"])


def _save_labels(track: Track, plans: Sequence[LabelPlan], may_remove: bool) -> list[Label]:
    rows = {label.pk: label for label in track.labels.all()}
    former = {label.pk: label.name for label in rows.values()}
    absorbed = [label for plan in plans for label in plan.absorbs]
    if len(set(absorbed) & rows.keys() - {plan.id for plan in plans}) != len(absorbed):
        raise BadInputError(f'A label to be merged must belong to "{track.name}", be named once, and leave the list.')
    matches, spare = _match((row for row in rows.values() if row.pk not in absorbed), plans)
    labels = [found or Label(track=track) for found in matches]
    for position, (label, plan) in enumerate(zip(labels, plans, strict=True)):
        label.name, label.description, label.position = plan.name, plan.description, position
        label.colour = plan.colour or label.colour
    give_keys(labels, [plan.key for plan in plans])
    names: dict[str, str] = {}
    for label, plan in zip(labels, plans, strict=True):
        label.save()
        for old in plan.absorbs:
            label_merged.send(Track, track=track, old=old, new=label.pk)
            rows[old].delete()
        names |= {former[pk]: label.name for pk in (label.pk, *plan.absorbs) if former.get(pk, plan.name) != plan.name}
    _remove(spare, may_remove=may_remove, needed=needed_labels(track) if spare else set())
    if names:
        labels_renamed.send(Track, track=track, names=names)
    return labels


def _match(rows: Iterable[Part], plans: Sequence[TrackPlan | LabelPlan]) -> tuple[list[Part | None], list[Part]]:
    """The existing row of each plan, and the rows that no plan has."""
    names = [plan.name.casefold() for plan in plans]
    counts = Counter(names)
    if repeated := next((plan.name for plan in plans if counts[plan.name.casefold()] > 1), None):
        raise BadInputError(f'The name "{repeated}" is used twice.')
    spare = {row.pk: row for row in rows}
    by_id = [spare.pop(plan.id, None) if plan.id else None for plan in plans]
    by_name = {row.name.casefold(): row for row in spare.values()}
    matches = [row or by_name.pop(name, None) for row, name in zip(by_id, names, strict=True)]
    return matches, list(by_name.values())


def _remove(rows: Sequence[Track | Label], *, may_remove: bool, needed: Iterable[UUID] = ()) -> None:
    for row in rows:
        advice = " Merge it into another label." if isinstance(row, Label) else ""
        in_use = BadInputError(f'"{row.name}" is used by timelines or models, so it cannot be removed.{advice}')
        if row.pk in needed:
            raise in_use
        try:
            row.delete()
        except RestrictedError as error:
            raise in_use from error
    if rows and not may_remove:
        raise Conflict(
            f'This would remove "{rows[0].name}", which someone else may just have added. '
            "To remove it, also send the procedure's revision."
        )
