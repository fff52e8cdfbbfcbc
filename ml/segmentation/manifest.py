"""Reads a manifest, which lists labelled recordings to train or evaluate a model on."""

import os
from dataclasses import dataclass
from pathlib import Path

from ml.errors import BadInputError
from ml.tables.cells import split_name
from ml.tables.table import Limits, Table, open_table
from ml.tables.values import parse_words

LIMITS = Limits(megabytes=20, rows=100_000)
_COLUMNS = ("recording", "labels", "performer", "kinematics")
_REQUIRED = _COLUMNS[:3]
_EXPECTED = "A manifest has the columns recording, labels and performer."


@dataclass(frozen=True)
class Entry:
    recording: Path
    labels: Path
    performer: str
    kinematics: Path | None = None  # that go with a video, and start with it


def read_manifest(path: Path) -> list[Entry]:
    """Paths are absolute or relative to the manifest. Every file is checked to exist before any is read."""
    path = Path(path)
    table = open_table(path, lambda name: _read_name(name) is not None, LIMITS)
    indices = _find_columns(table)
    entries = []
    performers: dict[str, str] = {}
    listed: dict[Path, int] = {}
    for block in table.blocks(indices):
        columns = [parse_words(table, block, index) for index in indices]
        for row, *cells in zip(block.rows.tolist(), *columns, strict=True):
            if not all(cells[: len(_REQUIRED)]):
                raise BadInputError(f"Row {row:,} has no {_COLUMNS[cells.index('')]}.")
            recording, labels = (_find_file(cell, path.parent, row) for cell in cells[:2])
            # Either slip would put a performer, or a recording, on both sides of an evaluation.
            performer = performers.setdefault(" ".join(cells[2].casefold().split()), cells[2])
            if (first := listed.setdefault(recording.resolve(), row)) != row:
                raise BadInputError(f"Rows {first:,} and {row:,} both list {recording.name}. Keep one of them.")
            kinematics = _find_file(cells[3], path.parent, row) if any(cells[3:]) else None
            entries.append(Entry(recording, labels, performer, kinematics))
    if not entries:
        raise BadInputError("The manifest lists no recordings.")
    return entries


def _read_name(name: str) -> str | None:
    stem = "".join(word for word in split_name(name) if word not in ("file", "path", "id", "name"))
    return next((column for column in _COLUMNS if column.removesuffix("s") == stem.removesuffix("s")), None)


def _find_columns(table: Table) -> list[int]:
    names = [_read_name(name) for name in table.shape.header or []]
    if not any(names):
        raise BadInputError(f"The manifest has no header. {_EXPECTED}")
    for column in _COLUMNS:
        if names.count(column) > 1 or (column in _REQUIRED and column not in names):
            count = "more than one" if column in names else "no"
            raise BadInputError(f"The header has {count} {column} column. {_EXPECTED}")
    return [names.index(column) for column in _COLUMNS if column in names]


def _find_file(cell: str, folder: Path, row: int) -> Path:
    path = folder / os.path.expanduser(cell.replace("\\", "/"))  # noqa: PTH111 (Path's raises for "~$a.csv")
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise BadInputError(f"Row {row:,}: there is no file {path}. Paths are absolute or relative to the manifest.")
    return path
