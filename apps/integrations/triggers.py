"""The database itself marks each changed case, so no bulk update, cascade or raw statement goes unnoticed.

The triggers are made from the models and not by migrations, since SQLite loses them whenever it rebuilds a table.
"""

import hashlib
from collections.abc import Iterator

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from apps.cases.models import Case
from apps.integrations.models import Change, Mark
from apps.integrations.watches import WATCHES, Watch

PREFIX = "maneuvra_mark_"
INSTALLING = 0x6D61726B  # the number of an advisory lock
_INTO_MARKS = f'INSERT INTO {Mark._meta.db_table} ("case", scope, writer)'


def _is_postgres() -> bool:
    return connection.vendor == "postgresql"


def _writer() -> str:
    return "txid_current()" if _is_postgres() else "0"  # SQLite has one writer at a time


def _marking(watch: Watch, row: str) -> str:
    select = f"SELECT {watch.case}, {watch.scope}, {_writer()} {watch.source}".replace("ROW.", f"{row}.")
    return f"{_INTO_MARKS} {select} ON CONFLICT DO NOTHING;"


def _difference(watch: Watch) -> str:
    differs = "IS DISTINCT FROM" if _is_postgres() else "IS NOT"
    fields = [field for field in watch.model._meta.fields if not watch.fields or field.name in watch.fields]
    return " OR ".join(f'OLD."{field.column}" {differs} NEW."{field.column}"' for field in fields)


def _statements(watch: Watch, operation: str) -> Iterator[str]:
    """With NAME for the trigger's name."""
    body = _marking(watch, "OLD" if operation == "DELETE" else "NEW")
    trigger = f"CREATE TRIGGER NAME AFTER {operation} ON {watch.model._meta.db_table} FOR EACH ROW"
    trigger += f" WHEN ({_difference(watch)})" if operation == "UPDATE" else ""
    if _is_postgres():
        yield f"CREATE FUNCTION NAME() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body} RETURN NULL; END $$"
        yield f"{trigger} EXECUTE FUNCTION NAME()"
    else:
        yield f"{trigger} BEGIN {body} END"


def _wanted() -> dict[str, list[str]]:
    """A trigger is named after its text, so one that is out of date is told by its name."""
    texts = [list(_statements(watch, operation)) for watch in WATCHES for operation in watch.operations]
    return {PREFIX + hashlib.sha256(repr(text).encode()).hexdigest()[:16]: text for text in texts}


def _installed() -> set[str]:
    query = "SELECT tgname FROM pg_trigger" if _is_postgres() else "SELECT name FROM sqlite_master"
    with connection.cursor() as cursor:
        cursor.execute(query)
        return {name for (name,) in cursor.fetchall() if name.startswith(PREFIX)}


def _replace_with(wanted: dict[str, list[str]]) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        if _is_postgres():
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [INSTALLING])
        installed = _installed()
        for name in installed - wanted.keys():
            cursor.execute(f"DROP FUNCTION {name} CASCADE" if _is_postgres() else f"DROP TRIGGER {name}")
        for name in wanted.keys() - installed:
            for statement in wanted[name]:
                cursor.execute(statement.replace("NAME", name))
        if wanted:  # cases from before there were triggers
            unknown = f'NOT EXISTS (SELECT 1 FROM {Change._meta.db_table} known WHERE known."case" = t.id)'
            source = f"FROM {Case._meta.db_table} t WHERE {unknown}"
            cursor.execute(_marking(Watch(Case, case="t.id", source=source), "NEW"))


def install() -> None:
    """They name today's tables, so a database with migrations still to run gets none."""
    wanted = _wanted()
    if _installed() != wanted.keys():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _replace_with(wanted)


def remove() -> None:
    _replace_with({})
