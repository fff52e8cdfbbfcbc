"""Reads the stored means of many cases in one query."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet

from apps.cases.models import Case, Track
from apps.feedback.tracks import advised_tracks, phase_track
from apps.progress.means import WHOLE, ByLabel
from apps.progress.models import Means

_decode = msgspec.json.Decoder(ByLabel).decode


@dataclass(frozen=True, slots=True)
class Entry:
    """One person's work in one case."""

    case: UUID
    date: date
    title: str
    is_reference: bool
    person: UUID
    dominant_hand: str | None
    instruments: int
    by_label: ByLabel


@dataclass(frozen=True)
class Step:
    """What progress is told by: a maneuver, a phase or the whole case."""

    id: str  # the label's, or "whole"
    name: str
    colour: str | None
    in_total: bool  # its time is that of all its stretches, and not of an average one


WHOLE_CASE = Step(WHOLE, "Whole case", None, in_total=True)


def entries_of(cases: QuerySet[Case], whose: Q | None = None) -> list[Entry]:
    """Oldest first. `whose` is a condition on the measurement."""
    means = Means.objects.filter(whose or Q(), measurement__case__in=cases, measurement__person__isnull=False)
    rows = means.order_by("measurement__case__date", "measurement__case__created_at").values_list(
        "measurement__case",
        "measurement__case__date",
        "measurement__case__title",
        "measurement__case__is_reference",
        "measurement__person",
        "measurement__person__dominant_hand",
        "instruments",
        "by_label",
    )
    return [
        Entry(case, day, title, is_reference, person, hand or None, instruments, _decode(by_label))
        for case, day, title, is_reference, person, hand, instruments, by_label in rows
    ]


def by_person(entries: Iterable[Entry]) -> dict[UUID, list[Entry]]:
    people: dict[UUID, list[Entry]] = defaultdict(list)
    for entry in entries:
        people[entry.person].append(entry)
    return people


def steps_of(procedure: UUID | None) -> list[Step]:
    """The labels that advice follows, then the phases if those are others."""
    case = Case(procedure_id=procedure)
    tracks = dict.fromkeys(track for track in (advised_tracks(case)[0], phase_track(case)) if track)
    return [
        Step(str(label.pk), label.name, label.colour, track.kind == Track.Kind.PHASE)
        for track in tracks
        for label in track.labels.all()
    ]
