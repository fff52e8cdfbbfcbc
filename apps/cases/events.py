"""How the apps above this one hear of a change. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

from apps.cases.models import Case

case_changed = Signal()
"""Something that results rest on has changed. Arguments: `case`, and `bulk` when nobody is waiting."""

footage_moved = Signal()
"""Recordings moved on a case's clock. Arguments: `case`, their `kind`, and `moves` as (start, end, shift)."""

room_recordings_changed = Signal()
"""A recording of a case's room is ready, has moved or is gone. Arguments: `case`, and `bulk` when nobody is waiting."""


def announce_change(case: Case, *, bulk: bool = False) -> None:
    case_changed.send(Case, case=case, bulk=bulk)


def lock_case(case: Case) -> Case:
    """The case as it is now, with other changes to it held off until this transaction ends."""
    return Case.objects.select_for_update(no_key=True).get(pk=case.pk)
