"""Writes a timeline in the forms that count frames. Each edge goes to the nearest frame."""

from collections.abc import Iterator, Sequence

from ml.errors import BadInputError
from ml.segmentation.label_names import guarded
from ml.segmentation.labels import FRAME_LIMITS
from ml.segmentation.labels_by_frame import FRAME_RATE, NO_LABEL
from ml.segmentation.labels_jigsaws import GESTURE, HEADING, TRANSCRIPTION_RATE
from ml.segmentation.segments import Segment


def write_jigsaws(segments: Sequence[Segment]) -> str:
    """A line for each segment: its first and last frame, from 1, and its label."""
    runs = list(_in_frames(segments, TRANSCRIPTION_RATE))
    is_plain = all(GESTURE.fullmatch(label) for *_, label in runs)
    heading = "" if is_plain else f"{HEADING}: first and last frame, from 1, at {TRANSCRIPTION_RATE:g} a second\n"
    return heading + "".join(f"{first + 1} {stop} {guarded(label)}\n" for first, stop, label in runs)


def write_cholec80(segments: Sequence[Segment], duration: float) -> str:
    """A row for each frame of the recording, from 0."""
    runs = list(_in_frames(segments, FRAME_RATE))
    count = count_cholec80_rows(max([duration, *(segment.end for segment in segments)]))
    parts, done = ["Frame\tPhase\n"], 0
    for first, stop, label in runs:
        parts += _rows(done, first, NO_LABEL), _rows(first, stop, _cell(guarded(label)))
        done = stop
    return "".join([*parts, _rows(done, count, NO_LABEL)])


def count_cholec80_rows(duration: float) -> int:
    count = round(duration * FRAME_RATE)
    if count > FRAME_LIMITS.rows:
        raise BadInputError(f"A file would have {count:,} rows, and the limit is {FRAME_LIMITS.rows:,}. Choose CSV.")
    return count


def _in_frames(segments: Sequence[Segment], rate: float) -> Iterator[tuple[int, int, str]]:
    """Half-open, from 0, and without those that lie within one frame."""
    for segment in segments:
        first, stop = max(round(segment.start * rate), 0), round(segment.end * rate)
        if first < stop:
            yield first, stop, segment.label


def _rows(first: int, stop: int, cell: str) -> str:
    return f"\t{cell}\n".join([*map(str, range(first, stop)), ""])


def _cell(label: str) -> str:
    return '"' + label.replace('"', '""') + '"' if any(mark in label for mark in '",;|') else label
