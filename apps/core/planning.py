"""Keeping the databases' query planners from reading a whole table for one page."""

import time
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models import QuerySet, Subquery, Value
from django.db.models.lookups import IsNull
from django.dispatch import receiver

EVERY_SECONDS = 600

_due = 0.0


def any_row(rows: QuerySet[Any]) -> IsNull:
    """EXISTS, asked for each outer row in turn. PostgreSQL may answer the real one by reading all of a table."""
    return IsNull(Subquery(rows.order_by().values(one=Value(1))[:1]), False)


@receiver(connection_created)
def tune_connection(connection: Any, **_: Any) -> None:
    """PostgreSQL's defaults suit spinning disks, and compile a query for longer than ours take to run."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET random_page_cost = 1.1; SET jit = off")
    else:
        connection.connection.execute(f"PRAGMA mmap_size = {1024**3}")  # one cache for all of the threads


def refresh_statistics() -> None:
    """PostgreSQL keeps its own. SQLite otherwise takes an organization's 100,000 cases for about ten."""
    global _due
    if connection.vendor == "sqlite" and time.monotonic() >= _due:
        _due = time.monotonic() + EVERY_SECONDS
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA analysis_limit = 1000")
            cursor.execute("ANALYZE")
