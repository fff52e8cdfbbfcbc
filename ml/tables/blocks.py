"""The rows of a text table, split into cells a block at a time so that memory stays small."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TextIO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.tables.cells import MISSING, DecimalMark, is_text, is_value
from ml.tables.shape import COMMENT_MARKS, DATE_THEN_TIME, SPACES, Shape, split_line

BLOCK_CHARACTERS = 1_500_000  # about what stays in the processor's cache
MAX_LINE_CHARACTERS = 100_000
_CUT_OFF = "\x01"  # stands in for a row that was cut off


@dataclass(frozen=True)
class Block:
    rows: NDArray[np.int64]  # each row's number in the file, from 1, as an editor or a spreadsheet shows it
    columns: dict[int, pl.Series]  # by position; text, or already typed where that was safe


def read_blocks(
    file: TextIO, shape: Shape, wanted: list[int], numeric: list[int], mark: DecimalMark | None
) -> Iterator[Block]:
    """Yield the `wanted` columns, without blank rows, comments, repeats of the header and a footer.

    A recorder that was stopped while it wrote leaves half a last row. Where there are `numeric` columns, that
    row's cells come back empty.
    """
    for _ in range(shape.first_line):
        file.readline()
    first_row = shape.first_line + 1
    text = _read_whole_lines(file, first_row)
    while text:
        following = _read_whole_lines(file, first_row)
        if not following:
            text = _trim_end(text, shape, signals=bool(numeric))
        data = _mark_cells(text, shape) if shape.separator == SPACES else text.encode()
        count = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
        frame = _split_clean(data, count, shape, wanted, numeric, mark)
        if frame is None:
            frame = _split_text(data, first_row, shape)
            count = frame.height
            frame = _tidy(frame.with_row_index("row"), first_row, shape, signals=bool(numeric))
        else:
            frame = frame.with_row_index("row")
        rows = frame["row"].to_numpy().astype(np.int64) + first_row
        yield Block(rows, {index: frame[str(index)] for index in wanted})
        first_row += count
        text = following


def _read_whole_lines(file: TextIO, first_row: int) -> str:
    text = file.read(BLOCK_CHARACTERS)
    rest = file.readline(MAX_LINE_CHARACTERS)
    if len(rest) == MAX_LINE_CHARACTERS and rest.strip("\0"):
        raise BadInputError(f"A line after row {first_row:,} is over {MAX_LINE_CHARACTERS:,} characters long.")
    text += rest
    return text.replace("\0", "") if "\0" in text else text  # a crash leaves a file's last pages zeroed


def _trim_end(text: str, shape: Shape, *, signals: bool) -> str:
    """End the text with one newline, after its last real row."""
    end = len(text)
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        cells = split_line(text[start:end].strip("\x1a"), shape.separator)
        if any(cells) and not _is_footer([cell for cell in cells if cell], shape):
            earlier = text[max(start - 4000, 0) : start].split("\n")[1:]
            if signals and _is_cut_off(cells, earlier, shape, has_newline=end < len(text)):
                return f"{text[:start]}{_CUT_OFF}\n"
            break
        end = start - 1
    return text if end == len(text) - 1 else text[: max(end, 0)] + "\n"


def _is_footer(cells: list[str], shape: Shape) -> bool:
    """Whether a line at the end is a note or a total: it opens with words where the rows have a value."""
    if not shape.sample or not is_text(cells[0]) or re.match(r"[-+.]?\d", cells[0]):
        return False
    if shape.opens_with_values:
        return len(cells) < shape.used_width or not any(map(is_value, cells)) or _is_total(cells[0])
    is_path = re.search(r"/|\.\w", cells[0])
    return len(cells) == 1 and not is_path and not cells[0].isalnum()


def _is_total(cell: str) -> bool:
    return cell.lower().startswith(("total", "sum", "mean", "average"))


def _is_cut_off(cells: list[str], earlier: list[str], shape: Shape, *, has_newline: bool) -> bool:
    """Whether the last row lacks cells, or digits, that the rows before it all have."""
    rows = [split_line(line, shape.separator) for line in earlier if line.strip()]
    if not rows:
        return False
    if len(cells) != (width := min(map(len, rows))):
        return len(cells) < width
    if has_newline or not is_value(rows[-1][-1]):
        return False
    decimals = {_count_decimals(row[-1]) for row in rows}
    unfinished = re.fullmatch(r"[-+]|[-+.,\d]+[eE][-+]?", cells[-1]) is not None
    return unfinished or (len(rows) > 9 and len(decimals) == 1 and _count_decimals(cells[-1]) < min(decimals))


def _count_decimals(cell: str) -> int:
    return len(cell.replace(",", ".").partition(".")[2])


def _mark_cells(text: str, shape: Shape) -> bytes:
    """Turn the first space after each cell into a tab, since polars splits at one character only."""
    if shape.sample and any(":" in cell for cell in shape.sample[0]):
        text = DATE_THEN_TIME.sub("T", text)
    data = np.frombuffer(text.replace("\t", " ").encode(), np.uint8)
    after_cell = np.zeros(len(data), dtype=bool)
    np.greater(data[:-1], ord(" "), out=after_cell[1:])
    after_cell &= data == ord(" ")
    marked: bytes = (data - after_cell.view(np.uint8) * np.uint8(ord(" ") - ord("\t"))).tobytes()
    return marked


def _read_csv(data: bytes, shape: Shape, numeric: list[int], columns: list[int] | None = None) -> pl.DataFrame:
    """Columns are named by position. There is one to spare, in which a row's surplus cell shows up."""
    separator = "\t" if shape.separator == SPACES else shape.separator
    types = {str(index): pl.Float64 if index in numeric else pl.String for index in range(shape.width + 1)}
    source = f"{separator.join(types)}\n".encode() + data
    return pl.read_csv(source, separator=separator, schema=types, columns=columns, truncate_ragged_lines=True)


def _split_clean(
    data: bytes, count: int, shape: Shape, wanted: list[int], numeric: list[int], mark: DecimalMark | None
) -> pl.DataFrame | None:
    """Parse straight to numbers, which is quickest. None if any row needs a closer look."""
    if not numeric or (mark is None and shape.separator == ";" and b"." in data):
        return None
    if mark == ",":
        if shape.separator == "," or b"." in data:
            return None
        data = data.replace(b",", b".")
    filled = sorted({*wanted, shape.width - 1}) if shape.separator == SPACES else wanted
    try:
        frame = _read_csv(data, shape, [*numeric, shape.width], columns=[*filled, shape.width])
    except pl.exceptions.PolarsError:
        return None
    if frame.height != count or frame[str(shape.width)].null_count() != count:
        return None
    return None if _has_odd_rows(frame, shape, numeric) else frame


def _has_odd_rows(frame: pl.DataFrame, shape: Shape, numeric: list[int]) -> bool:
    """Whether a row may be blank, a comment or, between spaces, short."""
    if shape.separator == SPACES:
        last = frame[str(shape.width - 1)]
        if last.has_nulls() or (last.dtype == pl.String and (last.str.strip_chars() == "").any()):
            return True
    if not frame[str(numeric[0])].has_nulls():
        return False
    return bool(frame.select(pl.all_horizontal(pl.col(map(str, numeric)).is_null()).any()).item())


def _split_text(data: bytes, first_row: int, shape: Shape) -> pl.DataFrame:
    if b'"' not in data:
        return _read_csv(data, shape, numeric=[])
    # polars takes a quote inside a cell (5" needle) for an opening one.
    text = data.decode().replace("\t", " ") if shape.separator == SPACES else data.decode()
    reader = csv.reader(io.StringIO(text), delimiter=shape.separator, skipinitialspace=True)
    types = {str(index): pl.String for index in range(shape.width + 1)}
    padding = [""] * len(types)
    rows: list[list[str]] = []
    try:
        for row in reader:
            if row and row[-1].endswith("\n") and reader.line_num == data.count(b"\n"):
                raise csv.Error
            rows.append((row + padding)[: len(types)])
    except csv.Error:
        raise BadInputError(f"Row {first_row + len(rows):,} opens a quotation mark and never closes it.") from None
    return pl.DataFrame(dict(zip(types, zip(*rows, strict=True), strict=True)), schema=types)


def _tidy(frame: pl.DataFrame, first_row: int, shape: Shape, *, signals: bool) -> pl.DataFrame:
    cells = pl.exclude("row")
    first = pl.col("0")
    frame = frame.with_columns(cells.fill_null("").str.strip_chars())
    # Where rows open with words, "#1 knot" may be a label.
    gap = "" if shape.opens_with_values else " "
    comment = pl.any_horizontal(first.str.starts_with(mark + gap) for mark in COMMENT_MARKS)
    comment &= ~first.str.to_lowercase().is_in(list(MISSING))
    skipped = pl.all_horizontal(cells == "") | comment
    if shape.header:
        repeats = [pl.col(str(index)).str.strip_chars("\ufeff") == name for index, name in enumerate(shape.header[:3])]
        skipped |= pl.all_horizontal(repeats)
    frame = frame.filter(~skipped)

    if (long := frame.filter(pl.col(str(shape.width)) != "")).height:
        raise BadInputError(
            f"Row {first_row + long['row'][0]:,} has more than the table's {shape.width} cells. "
            "A cell that holds the separator, such as a decimal comma, needs quotation marks around it."
        )
    # Between spaces, nothing shows which of a short row's cells is the missing one.
    short = (pl.col(str(shape.width - 1)) == "") & (shape.separator == SPACES and signals)
    return frame.with_columns(pl.when(short | (first == _CUT_OFF)).then(pl.lit("")).otherwise(cells).name.keep())
