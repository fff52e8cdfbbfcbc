"""Reads a manifest, which lists labelled recordings to train or evaluate a model on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ml.errors import BadInputError
from ml.kinematics.layout import Layout
from ml.kinematics.motion import Motion
from ml.kinematics.reading import read_motion_and_origin
from ml.segmentation.labels import read_labels
from ml.segmentation.segments import Segment
from ml.tables.cells import split_name
from ml.tables.table import Limits, Table, open_table
from ml.tables.values import parse_words

LIMITS = Limits(megabytes=20, rows=100_000)
_COLUMNS = ("recording", "labels", "performer")
_EXPECTED = "A manifest has the columns recording, labels and performer."
_OVERRUN_SECONDS = 2.0  # labels made on the video may run a little longer than the motion
_OVERRUN_SHARE = 0.1
_SAME_CLOCK_SECONDS = 0.25


@dataclass(frozen=True)
class Entry:
    recording: Path
    labels: Path
    performer: str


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
            if not all(cells):
                raise BadInputError(f"Row {row:,} has no {_COLUMNS[cells.index('')]}.")
            recording, labels = (_find_file(cell, path.parent, row) for cell in cells[:2])
            # Either slip would put a performer, or a recording, on both sides of an evaluation.
            performer = performers.setdefault(" ".join(cells[2].casefold().split()), cells[2])
            if (first := listed.setdefault(recording.resolve(), row)) != row:
                raise BadInputError(f"Rows {first:,} and {row:,} both list {recording.name}. Keep one of them.")
            entries.append(Entry(recording, labels, performer))
    if not entries:
        raise BadInputError("The manifest lists no recordings.")
    return entries


def read_entry(entry: Entry, layout: Layout) -> tuple[Motion, list[Segment]]:
    """An entry's motion, and its labels on the same clock."""
    with naming(entry.recording):
        motion, origin = read_motion_and_origin(entry.recording, layout)
    with naming(entry.labels):
        return motion, _fit_labels(read_labels(entry.labels), origin, motion.duration, entry.recording.name)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Say which file a message is about."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error


def _fit_labels(segments: list[Segment], origin: float, duration: float, recording: str) -> list[Segment]:
    """Labels count from the recording's first row or on its own clock, whichever puts them on the recording."""
    first, last = segments[0].start, segments[-1].end
    margin = max(_OVERRUN_SECONDS, _OVERRUN_SHARE * duration)
    shifts = [0.0] if abs(origin) <= _SAME_CLOCK_SECONDS else [0.0, origin]
    fitting = [
        shift
        for shift in shifts
        if -_SAME_CLOCK_SECONDS <= first - shift < duration and last - shift <= duration + margin
    ]
    if not fitting:
        raise BadInputError(
            f"The labels run from {first:,.1f} to {last:,.1f} s, but {recording} lasts {duration:,.1f} s. "
            "Labels are in seconds from the recording's first row."
        )
    if len(fitting) > 1:
        raise BadInputError(
            f"The times in {recording} start at {origin:,.2f} s, and the labels could count from its first row or "
            "on its clock. Make both files count from 0 at that row."
        )
    (shift,) = fitting
    cut = [replace(each, start=max(each.start - shift, 0.0), end=min(each.end - shift, duration)) for each in segments]
    return [segment for segment in cut if segment.start < segment.end]


def _read_name(name: str) -> str | None:
    stem = "".join(word for word in split_name(name) if word not in ("file", "path", "id", "name"))
    return next((column for column in _COLUMNS if column.removesuffix("s") == stem.removesuffix("s")), None)


def _find_columns(table: Table) -> list[int]:
    names = [_read_name(name) for name in table.shape.header or []]
    if not any(names):
        raise BadInputError(f"The manifest has no header. {_EXPECTED}")
    for column in _COLUMNS:
        if names.count(column) != 1:
            count = "more than one" if column in names else "no"
            raise BadInputError(f"The header has {count} {column} column. {_EXPECTED}")
    return [names.index(column) for column in _COLUMNS]


def _find_file(cell: str, folder: Path, row: int) -> Path:
    path = folder / os.path.expanduser(cell.replace("\\", "/"))  # noqa: PTH111 (Path's raises for "~$a.csv")
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise BadInputError(f"Row {row:,}: there is no file {path}. Paths are absolute or relative to the manifest.")
    return path
