"""A table as a file that SQLite and PostgreSQL both load: gzipped batches of rows, each a length and MessagePack.

It is plain SQL both ways, so no signal fires, no time is stamped anew, and an append-only table takes its rows.
"""

import gzip
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from django.db import connection, connections, models
from django.db.models.functions import Cast

from maneuvra.backup.contents import Table

BATCH_ROWS = 500
_LENGTH_BYTES = 8
# Their values need no conversion. JSON goes as its text, which keeps its null apart from SQL's.
_PLAIN = (
    models.BinaryField,
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)


@contextmanager
def snapshot() -> Iterator[None]:
    """All reads see one moment, and no writer waits. SQLite's usual transactions would lock them out."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump_table(model: Any, path: Path) -> Table:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    selected = [
        Cast(field.name, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in fields
    ]
    rows = models.QuerySet(model).order_by().values_list(*selected).iterator(BATCH_ROWS)
    count = 0
    with gzip.open(path, "wb", compresslevel=1) as file:
        while batch := list(islice(rows, BATCH_ROWS)):
            encoded = msgspec.msgpack.encode(batch)
            file.write(len(encoded).to_bytes(_LENGTH_BYTES) + encoded)
            count += len(batch)
    return Table([field.column for field in fields], count)


def load_table(model: Any, table: Table, path: Path) -> None:
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    rows = _read_rows(path, [fields[column] for column in table.columns])
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, table.columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            while batch := list(islice(rows, BATCH_ROWS)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(table.columns))})", batch)
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def empty_table(model: Any) -> None:
    if models.QuerySet(model).exists():
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def _read_rows(path: Path, fields: list[Any]) -> Iterator[list[Any]]:
    converters = [(index, convert) for index, field in enumerate(fields) if (convert := _converter(field))]
    with gzip.open(path) as file:
        while length := int.from_bytes(file.read(_LENGTH_BYTES)):
            for row in msgspec.msgpack.decode(file.read(length)):
                for index, convert in converters:
                    row[index] = convert(row[index])
                yield row


def _converter(field: Any) -> Callable[[Any], Any] | None:
    if field.is_relation:
        return _converter(field.target_field)
    if isinstance(field, _PLAIN):
        return None
    database = connections["default"]  # `connection` would look it up for every value
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
