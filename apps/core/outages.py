"""Telling a fault that will pass from one of the input or of the program."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable
from enum import Enum
from typing import TypeVar

from django.db import Error, InterfaceError, OperationalError, connection

from apps.core.stores import StorageUnavailableError
from ml.errors import BadInputError

T = TypeVar("T")

DATABASE_PATIENCE_SECONDS = 600
# Classes of SQLSTATE: connection, deadlock, resources, shutdown, input and output; and a primary that became a standby.
_POSTGRES_PASSING = ("08", "40", "53", "57", "58", "25006")
_POSTGRES_FULL = "53100"
_SQLITE_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class Outage(Enum):
    DATABASE = "The database is not available"
    STORE = "The file store is not available"
    DISK = "The server's disk is full"


def outage_behind(error: BaseException) -> Outage | None:
    """The deepest cause counts, since libraries and our own readers wrap what they cannot explain."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    return next(filter(None, map(_outage, reversed(chain))), None)


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, Error):
        return _database_outage(error)
    if isinstance(error, StorageUnavailableError):
        return Outage.STORE
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return Outage.DISK
    # Libraries in Rust keep only the words.
    return Outage.DISK if not isinstance(error, BadInputError) and os.strerror(errno.ENOSPC) in str(error) else None


def _database_outage(error: Error) -> Outage | None:
    if isinstance(error.__cause__, sqlite3.Error):
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        is_full, will_pass = code == sqlite3.SQLITE_FULL, code in _SQLITE_PASSING
    elif state := getattr(error.__cause__, "sqlstate", None):
        is_full, will_pass = state == _POSTGRES_FULL, state.startswith(_POSTGRES_PASSING)
    else:  # no server said anything
        is_full, will_pass = False, isinstance(error, OperationalError | InterfaceError)
    return Outage.DISK if is_full else Outage.DATABASE if will_pass else None


def patiently(step: Callable[[], T]) -> T:
    """Waits for the database to take a step that is safe to repeat. For workers, outside any transaction."""
    deadline = time.monotonic() + DATABASE_PATIENCE_SECONDS
    while True:
        try:
            return step()
        except Error as error:
            if not outage_behind(error) or time.monotonic() > deadline:
                raise
        connection.close()
        time.sleep(0.5)
