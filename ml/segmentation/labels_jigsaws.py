"""Tells a JIGSAWS transcription, which counts frames, from a table in seconds."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ml.errors import BadInputError
from ml.segmentation.label_names import tidy_name
from ml.segmentation.segments import Segment
from ml.tables.table import Table

TRANSCRIPTION_RATE = 30.0  # frames a second
GESTURE = re.compile(r"G\d+", re.IGNORECASE)
HEADING = "# JIGSAWS transcription"  # says so where the labels are no gestures, which alone would show it
_LINE = re.compile(r"(\d{1,9})\s+(\d{1,9})\s+(.+)")


def is_transcription(table: Table, segments: list[Segment]) -> bool:
    """Transcriptions count frames, and each gesture starts on the frame after the one before it ends."""
    if not all(GESTURE.fullmatch(segment.label) and segment.start % 1 == segment.end % 1 == 0 for segment in segments):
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


def has_heading(table: Table) -> bool:
    return table.encoding is not None and any(line.startswith(HEADING) for line in _lines(table, 2000))


def read_headed_rows(table: Table) -> Iterator[tuple[int, Segment]]:
    """In frames. A label is the rest of its line, spaces and all."""
    for number, line in enumerate(_lines(table), 1):
        if row := _LINE.fullmatch(line):
            yield number, Segment(float(row[1]), float(row[2]), row[3])
        elif line and not line.startswith("#"):
            raise BadInputError(f"Row {number:,} is not a first frame, a last frame and a label.")


def from_frames(segment: Segment) -> Segment:
    """Frames count from 1 and include the last."""
    label = segment.label.upper() if GESTURE.fullmatch(segment.label) else segment.label
    return Segment(max(segment.start - 1, 0) / TRANSCRIPTION_RATE, segment.end / TRANSCRIPTION_RATE, label)


def _lines(table: Table, characters: int = -1) -> list[str]:
    with table.path.open(encoding=table.encoding, errors="replace") as file:
        return [tidy_name(line) for line in file.read(characters).removeprefix("\ufeff").split("\n")]
