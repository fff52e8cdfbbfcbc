"""Taking files out of the store, whatever crashes or is down meanwhile."""

import logging
import time
from collections.abc import Collection
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.core.models import Deletion, DeletionPause
from apps.core.stores import StorageUnavailableError, Store

State = Deletion.State
RETRY = timedelta(seconds=10)
LOOK_AGAIN = timedelta(minutes=1)  # for a file that may still be on its way
LATE_WRITE = timedelta(minutes=15)
SWEEP_SECONDS = 2

logger = logging.getLogger(__name__)


def doom(name: str) -> None:
    row = Deletion.objects.create(name=name, state=State.DOOMED, due_at=timezone.now())
    transaction.on_commit(lambda: _carry_out(Deletion.objects.filter(pk=row.pk)), robust=True)


def reserve(name: str) -> int:
    end = timezone.now() + timedelta(days=1, seconds=settings.JOB_TIME_LIMIT)
    return Deletion.objects.create(name=name, state=State.RESERVED, due_at=end, written_until=end).pk


def confirm(reserved: Collection[int]) -> bool:
    """Whether all were still reserved."""
    return Deletion.objects.filter(pk__in=reserved, state=State.RESERVED).update(state=State.KEPT) == len(reserved)


def release(reserved: Collection[int], *, may_still_arrive: bool) -> None:
    """The rows say what was confirmed, since a commit may have worked though its answer was lost."""
    unconfirmed = Deletion.objects.filter(pk__in=reserved).exclude(state=State.KEPT)
    now = timezone.now()
    if unconfirmed.update(state=State.DOOMED, due_at=now, written_until=now + LATE_WRITE if may_still_arrive else now):
        transaction.on_commit(lambda: _carry_out(unconfirmed), robust=True)


def drop_unconfirmed(name: str) -> None:
    """Before a name is used again. A killed writer's file may be half there, and its row would doom the next one."""
    if (unconfirmed := Deletion.objects.filter(name=name).exclude(state=State.KEPT)).exists():
        cast(Store, default_storage).remove(name)
        unconfirmed.delete()


def sweep_deletions() -> None:
    """Does some of what could not be done at the time."""
    if not Deletion.objects.exists() or _is_paused():
        return
    # Reading first spares SQLite a write each second.
    if (kept := Deletion.objects.filter(state=State.KEPT)).exists():
        kept.delete()
    if (abandoned := Deletion.objects.filter(state=State.RESERVED, due_at__lte=timezone.now())).exists():
        abandoned.update(state=State.DOOMED)
    due = Deletion.objects.filter(state=State.DOOMED, due_at__lte=timezone.now()).order_by("due_at")
    _carry_out(due[:500], deadline=time.monotonic() + SWEEP_SECONDS)


def _is_paused() -> bool:
    return DeletionPause.objects.filter(until__gt=timezone.now()).exists()


def _carry_out(rows: QuerySet[Deletion], deadline: float = float("inf")) -> None:
    for row in rows:
        if _is_paused() or time.monotonic() > deadline:
            return
        now, same = timezone.now(), Deletion.objects.filter(pk=row.pk)
        inside = Deletion.objects.filter(state=State.RESERVED, name__startswith=f"{row.name}/")
        if inside.exists():
            inside.update(state=State.DOOMED, due_at=now)
        try:
            cast(Store, default_storage).remove(row.name)
        except (StorageUnavailableError, OSError) as error:
            logger.warning("%s will be deleted later. %s", row.name, error)
            same.update(due_at=now + RETRY)
            return
        if row.written_until and row.written_until > now:
            same.update(due_at=now + LOOK_AGAIN)
        else:
            same.delete()
