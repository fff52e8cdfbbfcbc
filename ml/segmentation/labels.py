"""Reads a label file: a table of start, end and label, or one of JIGSAWS, Cholec80 or MultiBypass140."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ml.errors import BadInputError
from ml.segmentation.label_names import is_text, tidy_name, unguarded
from ml.segmentation.labels_by_frame import FRAME_RATE, NO_LABEL, read_frame_rows
from ml.segmentation.labels_jigsaws import from_frames, has_heading, is_transcription, read_headed_rows
from ml.segmentation.labels_json import is_json, read_json_rows
from ml.segmentation.segments import Segment
from ml.tables.cells import shorten, split_name
from ml.tables.table import Limits, Table, open_table
from ml.tables.values import SECONDS, TIME_UNITS, parse_times, parse_words

LIMITS = Limits(megabytes=20, rows=200_000)
FRAME_LIMITS = Limits(megabytes=50, rows=1_000_000)  # a row for each frame of 11 hours
MAX_LABEL_CHARACTERS = 100
_ROUNDING = 0.0011  # seconds by which neighbours may overlap because their times were rounded
_OVERRUN_SECONDS = 2.0  # by which labels may outlast any recording, as players differ on where it ends
_VIDEO_OVERRUN = 0.01  # or this share of the video that they were made on
_MOTION_OVERRUN = 0.1  # or of kinematics, which may stop before that video does
_SAME_CLOCK_SECONDS = 0.25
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


@dataclass(frozen=True)
class LabelFile:
    """A file's timelines. Their segments are in order of time and do not overlap, and gaps mean "no activity"."""

    timelines: dict[str, list[Segment]]  # by the track that the file calls them, or by "" where it does not say
    frames_end: float | None = None  # in seconds, of a file with a row for each frame


def read_labels(path: Path) -> list[Segment]:
    """The file's timeline. Of phases and steps, the phases."""
    return next(iter(read_label_file(path).timelines.values()))


def read_label_file(path: Path) -> LabelFile:
    path = Path(path)
    if is_json(path):
        return LabelFile({name: _tidy_list(name, rows) for name, rows in read_json_rows(path).items()})
    table = open_table(path, lambda name: _is_frame(name) or _read_name(name) is not None, FRAME_LIMITS)
    is_headed = has_heading(table)
    if not is_headed and (columns := _find_frame_columns(table)):
        runs = read_frame_rows(table, *columns)
        labelled = _checked(run for run in runs if run[1].label != NO_LABEL)
        return LabelFile({"phase": _joined(labelled)}, frames_end=runs[-1][1].end)
    rows = _checked(read_headed_rows(table) if is_headed else _read_rows(replace(table, limits=LIMITS)))
    if is_headed or (table.shape.header is None and is_transcription(table, [row.segment for row in rows])):
        rows = [replace(row, segment=from_frames(row.segment)) for row in rows]
    return LabelFile({"": _without_overlaps(rows)})


def fit_labels(
    file: LabelFile,
    duration: float,
    timeline: str | None = None,
    *,
    is_video: bool = True,
    origin: float = 0.0,
    recording: str = "the recording",
) -> list[Segment]:
    """One of the file's timelines, or its first, in seconds from the recording's start and cut to its end.

    `origin` is that start on the recording's own clock. Labels may count from either, if only one of them fits.
    """
    segments = file.timelines[next(iter(file.timelines)) if timeline is None else timeline]
    first, last = segments[0].start, segments[-1].end
    latest = duration + max(_OVERRUN_SECONDS, duration * (_VIDEO_OVERRUN if is_video else _MOTION_OVERRUN))
    shifts = [0.0] if abs(origin) <= _SAME_CLOCK_SECONDS else [0.0, origin]
    fitting = [one for one in shifts if -_SAME_CLOCK_SECONDS <= first - one < duration and last - one <= latest]
    # Rows that were numbered again after thinning would squeeze the whole operation into its first minutes.
    too_short = file.frames_end is not None and file.frames_end < duration / 2
    if not fitting or too_short:
        cause = (
            "their times may not be in seconds from its start"
            if file.frames_end is None
            else f"their frames may not be numbered at {FRAME_RATE:g} a second"
        )
        raise BadInputError(
            f"The labels run from {first:,.1f} to {last:,.1f} s, but {recording} lasts {duration:,.1f} s. "
            f"They may belong to another recording, a part of it may be missing, or {cause}."
        )
    if len(fitting) > 1:
        raise BadInputError(
            f"The times in {recording} start at {origin:,.2f} s, and the labels could count from its first row or "
            "on its clock. Make both files count from 0 at that row."
        )
    (shift,) = fitting
    cut = [replace(one, start=max(one.start - shift, 0.0), end=min(one.end - shift, duration)) for one in segments]
    return [segment for segment in cut if segment.start < segment.end]


def _tidy_list(name: str, rows: list[tuple[int, Segment]]) -> list[Segment]:
    try:
        return _without_overlaps(_checked(rows))
    except BadInputError as error:
        raise BadInputError(f'In the list "{name}s": {error}') from error


def _joined(runs: list[_Row]) -> list[Segment]:
    """Neighbouring runs of frames may have differed only in how their label was typed."""
    segments: list[Segment] = []
    for run in (row.segment for row in runs):
        goes_on = segments and (segments[-1].end, segments[-1].label) == (run.start, run.label)
        segments.append(replace(segments.pop(), end=run.end) if goes_on else run)
    return segments


def _is_frame(name: str) -> bool:
    return re.fullmatch(r"frames?(id|idx|index|no|nr|number)?", "".join(split_name(name))) is not None


def _find_frame_columns(table: Table) -> tuple[int, int] | None:
    """The position of the frame and of the label, in a table with no start or end."""
    header = table.shape.header or []
    frames = [index for index, name in enumerate(header) if _is_frame(name)]
    named = {index: found[0] for index, name in enumerate(header) if (found := _read_name(name))}
    if len(frames) != 1 or {"start", "end"} & set(named.values()):
        return None
    if len(named) != 1:
        raise BadInputError("A file with a row for each frame has the two columns Frame and Phase.")
    return frames[0], next(iter(named))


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


def _read_rows(table: Table) -> Iterator[tuple[int, Segment]]:
    *time_columns, (label_column, _) = columns = _find_columns(table)
    for block in table.blocks([index for index, _ in columns]):
        times = []
        for index, seconds in time_columns:
            values, form = parse_times(table, block, index)
            if form == "date":
                raise BadInputError(f"The file has dates in {table.name_column(index)}. {_EXPECTED}")
            times.append((values * seconds if form == "number" else values).tolist())
        labels = parse_words(table, block, label_column)
        for number, start, end, label in zip(block.rows.tolist(), *times, labels, strict=True):
            yield number, Segment(start, end, label)


def _checked(numbered: Iterable[tuple[int, Segment]]) -> list[_Row]:
    """The rows in order of time, with one spelling for each label."""
    spellings: dict[str, str] = {}
    rows = []
    for number, given in numbered:
        label = unguarded(tidy_name(given.label))
        segment = Segment(given.start, given.end, spellings.setdefault(label.casefold(), label))
        if problem := _find_problem(segment):
            raise BadInputError(f"Row {number:,} {problem}.")
        rows.append(_Row(number, segment))
    if not rows:
        raise BadInputError("The file has no labels: no row below its header has one.")
    return sorted(rows, key=lambda row: (row.segment.start, row.segment.end))


def _find_problem(segment: Segment) -> str | None:
    if not math.isfinite(segment.start) or not math.isfinite(segment.end):
        return "lacks a start or an end"
    if not segment.label:
        return "has no label. For time with no activity, leave the row out"
    if len(segment.label) > MAX_LABEL_CHARACTERS:
        return f"has a label of over {MAX_LABEL_CHARACTERS} characters"
    if not is_text(segment.label):
        return "has a character that is not text"
    if segment.start < 0:
        return f"starts at {segment.start:g}, before the recording does"
    if segment.end < segment.start:
        return f"ends at {segment.end:g}, before it starts at {segment.start:g}"
    return None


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
