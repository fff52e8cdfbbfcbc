"""Opens a table by its content: CSV, TSV, spaces or Parquet."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import charset_normalizer
import numpy as np
import polars as pl

from ml.errors import BadInputError
from ml.tables.blocks import MAX_LINE_CHARACTERS, Block, read_blocks
from ml.tables.cells import DecimalMark, find_decimal_mark, shorten
from ml.tables.shape import NameTest, Shape, find_shape

MAX_COLUMNS = 1000
_HEAD_BYTES = 1 << 18
_HEAD_LINES = 400
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits: tables hold too few words to judge by language
_OTHER_FORMATS = {
    b"PK\x03\x04": "an Excel workbook or a ZIP archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed",
    b"%PDF": "a PDF",
    b"MATLAB": "a MATLAB file",
}


@dataclass(frozen=True)
class Limits:
    megabytes: int
    rows: int


@dataclass(frozen=True)
class Table:
    path: Path
    shape: Shape
    limits: Limits
    encoding: str | None  # None for Parquet
    decimal_mark: DecimalMark | None  # None where the first rows do not settle it

    def name_column(self, index: int) -> str:
        """The column as a message calls it."""
        header = self.shape.header
        return f"column {shorten(header[index])}" if header and header[index] else f"column {index + 1}"

    def blocks(self, wanted: Sequence[int], numeric: Sequence[int] = ()) -> Iterator[Block]:
        """The `wanted` columns of every row. Those that are `numeric` may come typed instead of as text."""
        if self.encoding is None:
            yield from _read_parquet_blocks(self.path, sorted(wanted))
            return
        count = 0
        with _open_text(self.path, self.encoding) as file:
            for block in read_blocks(file, self.shape, sorted(wanted), list(numeric), self.decimal_mark):
                count += len(block.rows)
                _check_rows(count, self.limits)
                yield block


def open_table(path: Path, is_name: NameTest, limits: Limits) -> Table:
    """Read just enough of the file to know its shape."""
    head, size = _read_head(path, limits)
    if head.startswith(b"PAR1"):
        return Table(path, _find_parquet_shape(path, limits), limits, encoding=None, decimal_mark=None)
    for signature, kind in _OTHER_FORMATS.items():
        if head.startswith(signature):
            raise BadInputError(f"The file is {kind}. Save the table as CSV and use that.")

    whole = len(head) == size
    whole_characters = head if whole else head.rstrip(bytes(range(0x80, 0x100)))
    matches = charset_normalizer.from_bytes(whole_characters, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = "" if match is None else str(match)
    if match is None or re.search("[\0-\x08\x0e-\x19]", text[:2000].rstrip("\0")):
        raise BadInputError("The file is not a table. Use CSV, TSV, text with spaces between values, or Parquet.")
    with _open_text(path, match.encoding) as file:
        lines = file.read(len(text)).rstrip("\0").split("\n")
    if max(map(len, lines)) > MAX_LINE_CHARACTERS:
        raise BadInputError(f"The file is not a table: it has a line of over {MAX_LINE_CHARACTERS:,} characters.")
    if text.lstrip().startswith(("{", "[{", "[[", "<?xml", "<!", "<html")):
        raise BadInputError("The file is JSON, XML or HTML, not a table. Save the table as CSV and use that.")

    shape = find_shape((lines if whole else lines[:-1])[:_HEAD_LINES], is_name)
    _check_columns(shape.width)
    if not whole and size * len(lines) / len(head) > limits.rows:
        _check_rows(_count_lines(path, limits), limits)
    mark = find_decimal_mark(cell for row in shape.sample for cell in row)
    return Table(path, shape, limits, match.encoding, mark)


def _read_head(path: Path, limits: Limits) -> tuple[bytes, int]:
    try:
        if not path.is_file():
            raise BadInputError("It is a folder, not a file." if path.is_dir() else "There is no such file.")
        size = path.stat().st_size
        if size > limits.megabytes * 1_000_000:
            raise BadInputError(
                f"The file is too large: {size / 1e6:,.0f} MB, and the limit is {limits.megabytes:,} MB. "
                "Split it into parts."
            )
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES), size
    except OSError as error:
        raise BadInputError(f"The file cannot be read: {error.strerror}.") from error


def _open_text(path: Path, encoding: str) -> TextIO:
    return path.open(encoding="utf-8-sig" if encoding == "utf_8" else encoding, errors="replace")


def _count_lines(path: Path, limits: Limits) -> int:
    """Counts no further than the limit, so that a refusal is quick."""
    count = 0
    with path.open("rb") as file:
        while count <= limits.rows and (data := file.read(1 << 24)):
            count += data.count(b"\n")
    return count


def _check_rows(count: int, limits: Limits) -> None:
    if count > limits.rows:
        raise BadInputError(f"The table is too long: the limit is {limits.rows:,} rows. Split it into parts.")


def _check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise BadInputError(
            f"The table has {count:,} columns, and the limit is {MAX_COLUMNS:,}. Each sample should be a row."
        )


def _find_parquet_shape(path: Path, limits: Limits) -> Shape:
    try:
        frame = pl.scan_parquet(path, glob=False)
        header = frame.collect_schema().names()
        _check_columns(len(header))
        _check_rows(frame.select(pl.len()).collect().item(), limits)
        rows = frame.head(12).collect().rows()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise BadInputError("The Parquet file is damaged or cut off.") from error
    sample = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return Shape(separator="", header=header, first_line=0, width=len(header), sample=sample)


def _read_parquet_blocks(path: Path, wanted: list[int]) -> Iterator[Block]:
    try:
        frame = pl.scan_parquet(path, glob=False).select(pl.nth(wanted)).collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise BadInputError("The Parquet file is damaged or cut off.") from error
    yield Block(np.arange(1, frame.height + 1), dict(zip(wanted, frame.get_columns(), strict=True)))
