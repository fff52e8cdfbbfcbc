"""Turns a column's cells into numbers or times. An empty cell becomes NaN, and any other text an error."""

from typing import Literal, NoReturn

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.tables.blocks import Block
from ml.tables.cells import DATE, GROUP_SPACES, MISSING, DecimalMark, decimal_pattern, shorten
from ml.tables.table import Table

TimeForm = Literal["number", "date", "clock"]
"""A number in the column's own unit, a date in Unix seconds, or hours, minutes and seconds in seconds."""

SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9, "min": 60.0}
TIME_UNITS = {
    word: unit
    for unit, words in {
        "s": "s sec secs second seconds",
        "ms": "ms msec millis millisecond milliseconds",
        "us": "us usec micros microsecond microseconds",
        "ns": "ns nsec nanos nanosecond nanoseconds",
        "min": "min mins minute minutes",
    }.items()
    for word in words.split()
}
_DATE_FORMATS = ("%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M:%S%.f", "%Y%m%dT%H%M%S%.f%#z", "%Y%m%dT%H%M%S%.f")
# A date in a local style is passed over: 01/02/2024 is ambiguous, and the time of day orders the rows.
_CLOCK = rf"^(?:(?:{DATE}\s+)?(?<hours>\d+):)?(?<minutes>\d+):(?<seconds>[0-5]\d(?:[.,]\d+)?)\s*(?<half>[AP]M)?$"


def parse_numbers(table: Table, block: Block, index: int) -> NDArray[np.float64]:
    cells = block.columns[index]
    if cells.dtype.is_numeric() or cells.dtype in (pl.Boolean, pl.Null):
        return cells.cast(pl.Float64).to_numpy()
    text = _as_text(table, block, index)
    numbers = _cast_numbers(table, block, index, text)
    _refuse_unread(table, block, index, text, numbers, "a number")
    return numbers.to_numpy()


def parse_times(table: Table, block: Block, index: int) -> tuple[NDArray[np.float64], TimeForm]:
    cells = block.columns[index]
    if cells.dtype == pl.Datetime:
        return (cells.dt.epoch("us") / 1e6).to_numpy(), "date"
    if cells.dtype == pl.Duration:
        return (cells.dt.total_microseconds() / 1e6).to_numpy(), "clock"
    if cells.dtype == pl.Time:
        return (cells.to_physical() / 1e9).to_numpy(), "clock"
    if cells.dtype.is_numeric():
        return parse_numbers(table, block, index), "number"

    text = _as_text(table, block, index).str.to_uppercase()
    form: TimeForm
    if text.head(1000).str.contains(r"^\d{4}(-\d\d-\d\d[T ]|\d{4}T)").any():
        form, seconds, expected = "date", _cast_dates(text), "a time like 2025-03-14T09:30:00.250"
    elif text.str.contains(":", literal=True).any():
        form, seconds, expected = "clock", _cast_clocks(text), "a time like 9:30:00.250"
        plain = text.set(seconds.is_not_null(), "")
        seconds = seconds.fill_null(_cast_numbers(table, block, index, plain))
    else:
        form, seconds, expected = "number", _cast_numbers(table, block, index, text), "a time"
    _refuse_unread(table, block, index, text, seconds, expected)
    return seconds.to_numpy(), form


def parse_words(table: Table, block: Block, index: int) -> list[str]:
    text = _as_text(table, block, index)
    if len(garbled := text.str.contains(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd]").arg_true()):
        _refuse(table, block, index, int(garbled[0]), "has a character that is not text. Save the file as UTF-8")
    return text.to_list()


def _as_text(table: Table, block: Block, index: int) -> pl.Series:
    cells = block.columns[index]
    if cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Object):
        raise BadInputError(f"Each cell of {table.name_column(index)} should hold one value, not a list or bytes.")
    return cells.cast(pl.String).fill_null("").str.strip_chars()


def _cast_numbers(table: Table, block: Block, index: int, text: pl.Series) -> pl.Series:
    numbers = text.cast(pl.Float64, strict=False)
    may_be_european = table.decimal_mark == "," or (table.decimal_mark is None and table.shape.separator == ";")
    if not may_be_european and numbers.null_count() == (text == "").sum():
        return numbers
    mark = _choose_decimal_mark(table, block, index, text)
    group = f"[{GROUP_SPACES}{',' if mark == '.' else '.'}]"
    text = text.str.replace("\u2212", "-", literal=True)
    if text.str.contains(group).any():
        grouped = text.str.contains(rf"^[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+([{mark}]\d*)?$")
        text = text.str.replace_all(group, "").zip_with(grouped, text)
    # The other mark stays only where it cannot be grouping digits, so it is a decimal mark too.
    return text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _choose_decimal_mark(table: Table, block: Block, index: int, text: pl.Series) -> DecimalMark:
    marks: tuple[DecimalMark, ...] = (",", ".")
    shown = [mark for mark in marks if text.str.contains(decimal_pattern(mark)).any()]
    doubtful = text.str.contains(r"^[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}$")
    if len(shown) == 1:
        return shown[0]
    if not shown and table.decimal_mark:
        return table.decimal_mark
    if not shown and not text.str.contains(r"^[-+\u2212]?\d{3}$").any():  # beside 998, 1.002 may be a thousand
        doubtful &= text.str.contains(",", literal=True)
        if doubtful.any() and table.shape.separator == ";":  # the sign of a spreadsheet with decimal commas
            return ","
    if doubtful.any():
        problem = "could have a decimal mark or a thousands separator. Save the numbers plainly, as in 1234.5"
        _refuse(table, block, index, int(doubtful.arg_true()[0]), problem)
    return "."


def _cast_dates(text: pl.Series) -> pl.Series:
    """ISO 8601. A time without a zone is taken as UTC."""
    text = text.str.replace(" ", "T", literal=True).str.replace(",", ".", literal=True)
    text = text.str.replace(r"\s*UTC$", "Z").str.replace(" ", "", literal=True)
    seconds = pl.repeat(None, len(text), dtype=pl.Float64, eager=True)
    for form in _DATE_FORMATS:
        if seconds.null_count() > (text == "").sum():
            dates = text.str.to_datetime(form, time_unit="us", strict=False, cache=False)
            seconds = seconds.fill_null(dates.dt.epoch("us") / 1e6)
    return seconds


def _cast_clocks(text: pl.Series) -> pl.Series:
    parts = text.str.extract_groups(_CLOCK).struct.unnest()
    hours = pl.col("hours").cast(pl.Float64).fill_null(0)
    hours = pl.when(pl.col("half").is_null()).then(hours).otherwise(hours % 12 + 12 * (pl.col("half") == "PM"))
    seconds = pl.col("seconds").str.replace(",", ".").cast(pl.Float64)
    return parts.select(hours * 3600 + pl.col("minutes").cast(pl.Float64) * 60 + seconds).to_series()


def _refuse_unread(table: Table, block: Block, index: int, text: pl.Series, values: pl.Series, expected: str) -> None:
    unread = values.is_null().arg_true()
    wrong = unread.filter(~text.gather(unread).str.to_lowercase().is_in(list(MISSING)))
    if len(wrong):
        _refuse(table, block, index, int(wrong[0]), f"is not {expected}")


def _refuse(table: Table, block: Block, index: int, position: int, problem: str) -> NoReturn:
    cell = shorten(str(block.columns[index][position]))
    raise BadInputError(f"Row {block.rows[position]:,}, {table.name_column(index)}: {cell} {problem}.")
