"""Writing entries: at once, or in a batch a moment later, so that a read does not wait for the database's writer."""

import hashlib
import logging
import threading
from collections.abc import Hashable, Sequence
from contextlib import closing
from copy import copy

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection

from apps.accounts.models import Organization
from apps.audit.models import Entry

REPEAT_SECONDS = 600
MOST_WAITING = 2000

logger = logging.getLogger(__name__)


def write(entries: Sequence[Entry]) -> list[Entry]:
    """An entry of no organization, such as a stranger's or a backup's, goes into the log of each."""
    rows = [copy(entry) for entry in entries if entry.organization]
    if len(rows) < len(entries):
        for organization in Organization.objects.values_list("pk", flat=True):
            for row in (copy(entry) for entry in entries if not entry.organization):
                row.organization = organization
                rows.append(row)
    return Entry.objects.bulk_create(rows, batch_size=500)


class Backlog:
    """Once it cannot be written, or is long, whoever adds to it has to write it, or gets the database's error."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._lock, self._writer = threading.Lock(), threading.Lock()
        self._is_due = self._is_failing = False

    def add(self, entries: Sequence[Entry]) -> None:
        if self._is_failing or len(self._entries) > MOST_WAITING:
            self.flush()
        self.keep(entries)

    def keep(self, entries: Sequence[Entry]) -> None:
        with self._lock:
            self._entries += entries
            if self._entries and not self._is_due and settings.AUDIT_DELAY and threading.main_thread().is_alive():
                timer = threading.Timer(settings.AUDIT_DELAY, self._flush_when_due)
                timer.daemon = False  # a process that is stopping waits for it
                timer.start()
                self._is_due = True

    def flush(self) -> None:
        with self._writer:
            with self._lock:
                entries, self._entries = self._entries, []
            try:
                write(entries)
            except BaseException:
                self._is_failing = True
                self.keep(entries)
                raise
            self._is_failing = False

    def _flush_when_due(self) -> None:
        try:
            with closing(connection):
                self.flush()
        except Exception:
            logger.exception("The audit log cannot be written.")
        finally:
            self._is_due = False
            self.keep([])  # what came meanwhile needs a timer


class Recent:
    """What this process has recorded lately. Forgetting it costs only a repeated entry."""

    def __init__(self) -> None:
        self._keys = LocMemCache("audited", {"TIMEOUT": REPEAT_SECONDS, "OPTIONS": {"MAX_ENTRIES": 50_000}})

    def __contains__(self, key: Hashable) -> bool:
        return _digest(key) in self._keys

    def add(self, key: Hashable) -> None:
        self._keys.set(_digest(key), None)

    def clear(self) -> None:
        self._keys.clear()


def _digest(key: Hashable) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()


backlog = Backlog()
recent = Recent()
