"""Reads a table with a row for each frame, as Cholec80's phase files are."""

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.segmentation.segments import Segment
from ml.tables.table import Table
from ml.tables.values import parse_times, parse_words

FRAME_RATE = 25.0  # Cholec80's
NO_LABEL = "-"  # of a frame with no activity
_HOLE = 1.75  # usual steps between two rows, from which on the time between them has no label


def read_frame_rows(table: Table, frame_column: int, label_column: int) -> list[tuple[int, Segment]]:
    """Each run of one label, with its first row's number. A row lasts until the next, so frames may be left out."""
    numbers, frames, labels = _read_columns(table, frame_column, label_column)
    if not len(frames):
        return []
    order = np.argsort(frames, kind="stable")
    numbers, frames, labels = numbers[order], frames[order], labels[order]
    steps, changes = np.diff(frames), labels[1:] != labels[:-1]
    if len(clashes := np.flatnonzero((steps == 0) & changes)):
        first, second = numbers[clashes[0] : clashes[0] + 2]
        raise BadInputError(f"Rows {first:,} and {second:,} give frame {frames[clashes[0]]:.0f} two labels.")
    if changes.all() and len(np.unique(steps)) > 1:
        raise BadInputError(
            "The file says where each label starts, but not where the last one ends. "
            "Give a row for each frame, or the columns start, end and label."
        )
    step = float(np.median(steps[steps > 0])) if steps.any() else 1.0
    holes = steps > _HOLE * step
    ends = np.append(np.where(holes, frames[:-1] + step, frames[1:]), frames[-1] + step)
    lasts = np.append(np.flatnonzero(changes | holes), len(frames) - 1)
    firsts = np.append(0, lasts[:-1] + 1)
    return [
        (int(numbers[first]), Segment(float(frames[first]) / FRAME_RATE, float(ends[last]) / FRAME_RATE, labels[first]))
        for first, last in zip(firsts, lasts, strict=True)
    ]


def _read_columns(
    table: Table, frame_column: int, label_column: int
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.object_]]:
    numbers, frames, labels = [np.empty(0, np.int64)], [np.empty(0)], []
    for block in table.blocks([frame_column, label_column]):
        values, form = parse_times(table, block, frame_column)
        if form == "clock":  # Cholec80's timestamp files have times under "Frame"
            values = np.round(values * FRAME_RATE)
        whole = np.isfinite(values) & (values == np.round(values)) & (form != "date")
        if not whole.all():
            raise BadInputError(f"Row {block.rows[whole.argmin()]:,} has no whole frame number.")
        numbers.append(block.rows)
        frames.append(values)
        labels += parse_words(table, block, label_column)
    return np.concatenate(numbers), np.concatenate(frames), np.array(labels, dtype=object)
