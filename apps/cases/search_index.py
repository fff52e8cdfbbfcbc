"""Trigram indexes of the texts that a search reads, so that a rare word is found without reading every case.

They are made after the migrations and not by them, since SQLite loses a table's triggers whenever it rebuilds it.
"""

from typing import Any

from django.db import connection, transaction

MOST_CANDIDATES = 1500  # of a commoner word, the newest cases soon fill a page
_SELF = "SELECT id FROM {table} found"
_OWNER = "SELECT case_id FROM {table} found"
# A table, its column, and the way from a row of it to its cases.
TEXTS = (
    ("cases_procedure", "name", "SELECT c.id FROM {table} found JOIN cases_case c ON c.procedure_id = found.id"),
    ("accounts_person", "name", "SELECT case_id FROM {table} found JOIN cases_participant ON person_id = found.id"),
    ("cases_tag", "name", _OWNER),
    ("cases_case", "title", _SELF),
    ("cases_case", "external_id", _SELF),
    ("recordings_recording", "filename", _OWNER),
)


def candidates(word: str) -> list[Any] | None:
    """The ids, as stored, of all cases in which anyone might find the word. None if it is short or common."""
    if len(word) < 3:
        return None
    if connection.vendor == "postgresql":
        condition, pattern = "found.{column} ILIKE %s", f"%{connection.ops.prep_for_like_query(word)}%"
    else:
        condition = "found.rowid IN (SELECT rowid FROM {index} WHERE {index} MATCH %s LIMIT {most})"
        pattern = '"' + word.replace('"', '""') + '"'
    # A limit on the matches is safe only where each has a case. SQLite takes -1 for none.
    selects = (
        f"{cases} WHERE {condition}".format(
            table=table,
            column=column,
            index=_name(table, column),
            most=MOST_CANDIDATES + 1 if cases in (_SELF, _OWNER) else -1,
        )
        for table, column, cases in TEXTS
    )
    with connection.cursor() as cursor:
        cursor.execute(f"{' UNION ALL '.join(selects)} LIMIT {MOST_CANDIDATES + 1}", [pattern] * len(TEXTS))
        found = [case for (case,) in cursor.fetchall()]
    return found if len(found) <= MOST_CANDIDATES else None


def install(**_: Any) -> None:
    """Makes what is missing."""
    tables = connection.introspection.table_names()
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'pg_trgm'")
            if not cursor.fetchone():  # a search is then slower, and finds the same
                return
            cursor.execute("SELECT indexname FROM pg_indexes WHERE schemaname = current_schema()")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        installed = {name.removesuffix("_update") for (name,) in cursor.fetchall()}
        for table, column, _cases in TEXTS:
            if table in tables and _name(table, column) not in installed:
                for statement in _statements(table, column):
                    cursor.execute(statement)


def remove() -> None:
    """Until the next `install`, which is quicker than keeping up with a large load. Searching must wait for that."""
    with connection.cursor() as cursor:
        for name in (_name(table, column) for table, column, _ in TEXTS):
            triggers = [f"TRIGGER IF EXISTS {name}_{event}" for event in ("insert", "delete", "update")]
            for part in [f"INDEX IF EXISTS {name}"] if connection.vendor == "postgresql" else triggers:
                cursor.execute(f"DROP {part}")


def _name(table: str, column: str) -> str:
    return f"search_{table}_{column}"


def _statements(table: str, column: str) -> list[str]:
    index = _name(table, column)
    if connection.vendor == "postgresql":
        return [
            "CREATE EXTENSION IF NOT EXISTS pg_trgm",
            f"CREATE INDEX IF NOT EXISTS {index} ON {table} USING gin ({column} gin_trgm_ops) WITH (fastupdate = off)",
        ]
    add = f"INSERT INTO {index} (rowid, {column}) VALUES (NEW.rowid, NEW.{column});"
    drop = f"INSERT INTO {index} ({index}, rowid, {column}) VALUES ('delete', OLD.rowid, OLD.{column});"
    options = f"content = {table}, tokenize = trigram, columnsize = 0"
    return [
        f"CREATE VIRTUAL TABLE IF NOT EXISTS {index} USING fts5({column}, {options})",
        f"INSERT INTO {index} ({index}) VALUES ('rebuild')",
        f"CREATE TRIGGER {index}_insert AFTER INSERT ON {table} BEGIN {add} END",
        f"CREATE TRIGGER {index}_delete AFTER DELETE ON {table} BEGIN {drop} END",
        f"CREATE TRIGGER {index}_update AFTER UPDATE OF {column} ON {table} WHEN OLD.{column} != NEW.{column} "
        f"BEGIN {drop} {add} END",
    ]
