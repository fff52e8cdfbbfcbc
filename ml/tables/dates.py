"""Turns a column of calendar dates, as people and spreadsheets write them, into dates."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta

from ml.errors import BadInputError
from ml.tables.cells import shorten

_EITHER_WAY = {"day": ("%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"), "month": ("%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y")}
_NAMED_MONTH = ("%d {} %Y", "%d {} %y", "{} %d %Y", "%Y {} %d")
_CERTAIN = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y"),
    *(form.format(month) for form in _NAMED_MONTH for month in ("%b", "%B")),
)
_TIME_OF_DAY = re.compile(r",?[T ]+\d\d?:\d\d.*$")
_WORD_BREAKS = re.compile(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)\w*|(?<=\d)(st|nd|rd|th)\b|(?<=sep)t\b|[-/.,]")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


def parse_dates(cells: Mapping[int, str], heading: str = "") -> dict[int, date]:
    """By row. Whether 01/02/2024 has the day first must show in a date like 13/02/2024, or in the heading."""
    readings = {row: _readings(row, cell) for row, cell in cells.items()}
    orders = [order for order in _EITHER_WAY if all(order in found for found in readings.values())]
    if not orders:
        day, month = (next(row for row in cells if other not in readings[row]) for other in ("month", "day"))
        raise BadInputError(
            f"Row {day:,} has the day first ({shorten(cells[day])}), and row {month:,} the month "
            f"({shorten(cells[month])}). Write the dates as 2024-12-31."
        )
    if len(orders) > 1 and (hint := re.search(r"(?i)\b(?:(dd?\W+m)|mm?\W+d)", heading)):
        orders = ["day" if hint[1] else "month"]
    for row, found in readings.items():
        if len({found[order] for order in orders}) > 1:
            raise BadInputError(
                f"Row {row:,}: {shorten(cells[row])} could be {found['day']} or {found['month']}. "
                'Write the dates that way, or head the column "date (dd/mm/yyyy)" or "date (mm/dd/yyyy)".'
            )
    return {row: found[orders[0]] for row, found in readings.items()}


def _readings(row: int, cell: str) -> dict[str, date]:
    """The date with the day first, and with the month first, where there is one."""
    text = _TIME_OF_DAY.sub("", cell).strip("' ")
    if re.search("[A-Za-z]", text):
        text = " ".join(_WORD_BREAKS.sub(" ", text).split())
    elif re.fullmatch(r"(19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    elif re.fullmatch(r"[345]\d{4}([.,]\d+)?", text):  # a spreadsheet's cell that lost its format
        text = str(_SPREADSHEET_DAY_0 + timedelta(days=int(text[:5])))
    certain = _parse(text, _CERTAIN)
    found = {order: day for order, forms in _EITHER_WAY.items() if (day := certain or _parse(text, forms))}
    if not found:
        raise BadInputError(f"Row {row:,}: {shorten(cell)} is not a date. Write it as 2024-12-31.")
    return found


def _parse(text: str, forms: tuple[str, ...]) -> date | None:
    for form in forms:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()  # noqa: DTZ007 (a date has no zone)
    return None
