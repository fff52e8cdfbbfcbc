"""How the apps above this one hear of a change. Receivers run inside the sender's transaction."""

from uuid import UUID

from django.dispatch import Signal

from apps.cases.models import Case, Track

case_changed = Signal()
"""Something that results rest on has changed. Arguments: `case`, and `bulk` when nobody is waiting."""

footage_moved = Signal()
"""Recordings moved on a case's clock. Arguments: `case`, their `kind`, and `moves` as (start, end, shift)."""

room_recordings_changed = Signal()
"""A recording of a case's room is ready, has moved or is gone. Arguments: `case`, and `bulk` when nobody is waiting."""

procedure_changed = Signal()
"""Something that the results of all its cases rest on has changed. Argument: `procedure`."""

label_merged = Signal()
"""All that has the label `old` must take `new`, since `old` is about to go. Arguments: `track`, and those two ids."""

labels_needed = Signal()
"""Asks which of a `track`'s labels may be merged but not removed. Each receiver returns the ids that it holds."""

labels_renamed = Signal()
"""For what stores labels by name, after a renaming or a merge. Arguments: `track`, and `names` as {old: new}."""


def announce_change(case: Case, *, bulk: bool = False) -> None:
    case_changed.send(Case, case=case, bulk=bulk)


def needed_labels(track: Track) -> set[UUID]:
    return {UUID(str(label)) for _, labels in labels_needed.send(Track, track=track) for label in labels or ()}


def lock_case(case: Case) -> Case:
    """The case as it is now, with other changes to it held off until this transaction ends."""
    return Case.objects.select_for_update(no_key=True).get(pk=case.pk)
