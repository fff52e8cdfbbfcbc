"""Which videos make up each case, and what the table says of it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from maneuvra.archive.finding import Archive
from maneuvra.archive.sheet import Details, Row, Sheet, fold
from ml.errors import BadInputError
from ml.video.parts import group_parts, natural_order, part_number

RowsOf = dict[Path, list[Row]]


@dataclass(frozen=True)
class Entry(Details):
    """One case."""

    parts: dict[Path, int]  # each video's number, in order
    rows: list[Row]

    @property
    def first(self) -> Path:
        return next(iter(self.parts))


def plan_cases(archive: Archive, sheet: Sheet | None) -> tuple[list[Entry], list[Row]]:
    """The cases, and the rows that name no video. Videos join by a recorder's names, or by one external id."""
    rows_of: RowsOf = defaultdict(list)
    strays = []
    for row in sheet.rows if sheet else []:
        try:
            videos = archive.meant_by(row.file, sheet.path.resolve().parent) if sheet and row.file else []
        except BadInputError as error:
            raise BadInputError(f"Row {row.number:,}: {error}") from error
        strays += [] if videos else [row]
        for video in videos:
            rows_of[video].append(row)
    cases: dict[object, list[Path]] = defaultdict(list)
    for group in group_parts(archive.videos):
        ids = {video: _agreed(rows_of[video], "external_id") for video in group}
        given = set(filter(None, ids.values()))
        for video in group:  # the table overrules the names
            cases[(ids[video] or video) if len(given) > 1 else next(iter(given), group[0])].append(video)
    entries = [_entry(videos, rows_of) for videos in cases.values()]
    # Of two copies of a video the first is kept, so the one that more is known of comes first.
    return sorted(entries, key=lambda entry: (len(entry.parts) == 1, not entry.rows)), strays


def lookalikes(entries: list[Entry]) -> tuple[Path, Path] | None:
    """Two videos that stay apart, though a number at the end of their names is all that differs."""
    seen: dict[tuple[Path, str], Path] = {}
    for video in (entry.first for entry in entries if len(entry.parts) == 1 and not entry.external_id):
        if (other := seen.setdefault((video.parent, video.stem.rstrip("0123456789")), video)) != video:
            return other, video
    return None


def _entry(videos: list[Path], rows_of: RowsOf) -> Entry:
    parts = dict(sorted(_number(videos, rows_of).items(), key=lambda part: part[1]))
    rows = list({row.number: row for video in parts for row in rows_of[video]}.values())
    if late := next((row for row in rows if row.labels and not _labels_start_with(row, rows_of, parts)), None):
        raise BadInputError(
            f"Row {late.number:,} gives labels to a later part of a case. "
            "Give the first part's row one label file for the whole case."
        )
    return Entry(
        parts=parts,
        rows=rows,
        title=next((row.title for row in rows if row.title), ""),
        date=_agreed(rows, "date"),
        external_id=_agreed(rows, "external_id") or "",
        procedure=_agreed(rows, "procedure") or "",
        participants=[name for row in rows for name in row.participants],
        tags=[tag for row in rows for tag in row.tags],
    )


def _labels_start_with(row: Row, rows_of: RowsOf, parts: dict[Path, int]) -> bool:
    return row.labels in {other.labels for other in rows_of[next(iter(parts))]}


def _number(videos: list[Path], rows_of: RowsOf) -> dict[Path, int]:
    """By the table's part column, or the recorder's numbers, or names that count up, or else the rows' order."""
    given = {video: _agreed(rows_of[video], "part") for video in videos}
    if any(number is not None for number in given.values()):
        if None in given.values() or len(set(given.values())) < len(videos):
            rows = ", ".join(str(row.number) for video in videos for row in rows_of[video])
            raise BadInputError(f"The videos of rows {rows} are one case, so each needs a part number of its own.")
        return given
    if len(group_parts(videos)) == 1:
        return {video: 1 if (number := part_number(video)) is None else number for video in videos}
    ordered = sorted(videos, key=natural_order)
    if len({re.sub(r"\d+", "", str(video).casefold()) for video in videos}) > 1:
        first_rows = {video: rows_of[video][0].number for video in videos if rows_of[video]}
        places = {
            video: min(filter(None, map(first_rows.get, group))) for group in group_parts(videos) for video in group
        }
        ordered.sort(key=places.__getitem__)
    return {video: number for number, video in enumerate(ordered, 1)}


def _agreed(rows: list[Row], field: str) -> Any:
    """What the rows of one case say, or None. A disagreement may mean that they are two operations."""
    said = [(row.number, value) for row in rows if (value := getattr(row, field)) not in ("", None)]
    for number, value in said[1:]:
        if fold(str(value)) != fold(str(said[0][1])):
            raise BadInputError(
                f"Rows {said[0][0]:,} and {number:,} are about one case, but differ in its {field.replace('_', ' ')}: "
                f'"{said[0][1]}" and "{value}". If they are two cases, give each an external id of its own.'
            )
    return said[0][1] if said else None
