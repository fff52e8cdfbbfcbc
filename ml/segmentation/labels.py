"""Reads a timeline from a file: a table of start, end and label, or a JIGSAWS transcription."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from ml.errors import BadInputError
from ml.segmentation.segments import Segment
from ml.tables.cells import shorten, split_name
from ml.tables.table import Limits, Table, open_table
from ml.tables.values import SECONDS, TIME_UNITS, parse_times, parse_words

LIMITS = Limits(megabytes=20, rows=200_000)
MAX_LABEL_CHARACTERS = 100
TRANSCRIPTION_RATE = 30.0  # frames a second
_ROUNDING = 0.0011  # seconds by which neighbours may overlap because their times were rounded
_NAMES = {
    "start": ("start", "begin", "from", "onset"),
    "end": ("end", "stop", "to", "finish"),
    "label": ("label", "gesture", "maneuver", "manoeuvre", "phase", "step", "activity", "name"),
}
_EXPECTED = "A label file has the columns start, end and label, with times in seconds."


@dataclass(frozen=True)
class _Row:
    number: int
    segment: Segment


def read_labels(path: Path) -> list[Segment]:
    """The segments in order of time. They do not overlap, and gaps between them mean "no activity"."""
    table = open_table(Path(path), lambda name: _read_name(name) is not None, LIMITS)
    rows = _read_rows(table)
    if not rows:
        raise BadInputError("The file has no labels: there are no rows below its header.")
    rows.sort(key=lambda row: (row.segment.start, row.segment.end))
    if table.shape.header is None and _is_transcription(table, [row.segment for row in rows]):
        rows = [replace(row, segment=_from_frames(row.segment)) for row in rows]
    return _without_overlaps(rows)


def _read_name(name: str) -> tuple[str, float] | None:
    """The column's role, and the seconds in its unit."""
    words = [word for word in split_name(name) if word not in ("time", "in", "hh", "mm", "ss")]
    unit = TIME_UNITS.get(words[-1]) if words else None
    stem = "".join(words[:-1] if unit else words).removesuffix("time")
    return next(((role, SECONDS[unit or "s"]) for role, names in _NAMES.items() if stem in names), None)


def _find_columns(table: Table) -> list[tuple[int, float]]:
    """The position and the unit of start, end and label."""
    header = table.shape.header
    if header is None:
        if table.shape.used_width != 3:
            raise BadInputError(f"The file has no header, and not three columns. {_EXPECTED}")
        return [(0, 1.0), (1, 1.0), (2, 1.0)]
    named = [(index, *found) for index, name in enumerate(header) if (found := _read_name(name))]
    columns = []
    for role in _NAMES:
        matches = [(index, seconds) for index, found, seconds in named if found == role]
        matches = [match for match in matches if role in split_name(header[match[0]])] or matches
        if len(matches) != 1:
            raise BadInputError(f"The header has {'more than one' if matches else 'no'} {role} column. {_EXPECTED}")
        columns += matches
    return columns


def _read_rows(table: Table) -> list[_Row]:
    *time_columns, (label_column, _) = columns = _find_columns(table)
    spellings: dict[str, str] = {}
    rows = []
    for block in table.blocks([index for index, _ in columns]):
        times = []
        for index, seconds in time_columns:
            values, form = parse_times(table, block, index)
            if form == "date":
                raise BadInputError(f"The file has dates in {table.name_column(index)}. {_EXPECTED}")
            times.append((values * seconds if form == "number" else values).tolist())
        labels = parse_words(table, block, label_column)
        for number, start, end, label in zip(block.rows.tolist(), *times, labels, strict=True):
            label = unicodedata.normalize("NFC", " ".join(label.split()))
            segment = Segment(start, end, spellings.setdefault(label.casefold(), label))
            if problem := _find_problem(segment):
                raise BadInputError(f"Row {number:,} {problem}.")
            rows.append(_Row(number, segment))
    return rows


def _find_problem(segment: Segment) -> str | None:
    if not math.isfinite(segment.start) or not math.isfinite(segment.end):
        return "lacks a start or an end"
    if not segment.label:
        return "has no label. For time with no activity, leave the row out"
    if len(segment.label) > MAX_LABEL_CHARACTERS:
        return f"has a label of over {MAX_LABEL_CHARACTERS} characters"
    if segment.start < 0:
        return f"starts at {segment.start:g}, before the recording does"
    if segment.end < segment.start:
        return f"ends at {segment.end:g}, before it starts at {segment.start:g}"
    return None


def _is_transcription(table: Table, segments: list[Segment]) -> bool:
    """Transcriptions count frames, and each gesture starts on the frame after the one before it ends."""
    if not all(
        re.fullmatch(r"G\d+", segment.label, re.IGNORECASE) and segment.start % 1 == segment.end % 1 == 0
        for segment in segments
    ):
        return False
    gaps = {after.start - before.end for before, after in pairwise(segments)}
    if 0 in gaps and 1 not in gaps:
        return False
    if 1 in gaps or (table.shape.separator.isspace() and segments[0].start >= 1):
        return True
    raise BadInputError(
        "The times could be seconds or the frames of a JIGSAWS transcription. "
        "For seconds, add the header start,end,label."
    )


def _from_frames(segment: Segment) -> Segment:
    """Frames count from 1 and include the last."""
    return Segment(
        max(segment.start - 1, 0) / TRANSCRIPTION_RATE,
        segment.end / TRANSCRIPTION_RATE,
        segment.label.upper(),
    )


def _without_overlaps(rows: list[_Row]) -> list[Segment]:
    kept: list[_Row] = []
    for row in rows:
        if row.segment.end == row.segment.start or (kept and row.segment == kept[-1].segment):
            continue
        if kept and (last := kept[-1]).segment.end > row.segment.start:
            if last.segment.end - row.segment.start > _ROUNDING or last.segment.start == row.segment.start:
                raise BadInputError(
                    f"Rows {last.number:,} and {row.number:,} overlap: {shorten(row.segment.label)} starts "
                    f"at {row.segment.start:g} s, and {shorten(last.segment.label)} lasts until "
                    f"{last.segment.end:g} s. A moment can have only one label."
                )
            kept[-1] = replace(last, segment=replace(last.segment, end=row.segment.start))
        kept.append(row)
    if not kept:
        raise BadInputError("The file has no labels: every row ends when it starts.")
    return [row.segment for row in kept]
