"""Sending a table as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # and their full-width forms

Rows = Iterable[Sequence[object]]


def csv_response(filename: str, header: Sequence[str], rows: Rows) -> HttpResponse:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers."""
    return HttpResponse(_pieces(header, [rows]), headers=_headers(filename))


def streamed_csv_response(filename: str, header: Sequence[str], batches: Iterable[Rows]) -> StreamingHttpResponse:
    """The same, for more rows than memory should hold."""
    return StreamingHttpResponse(_pieces(header, batches), headers=_headers(filename))


def _headers(filename: str) -> dict[str, str]:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": str(content_disposition_header(as_attachment=True, filename=filename)),
    }


def _pieces(header: Sequence[str], batches: Iterable[Rows]) -> Iterator[str]:
    yield "\ufeff"  # without it, Excel reads another encoding
    for rows in chain([[header]], batches):
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)  # or a semicolon could start a cell of its own
        writer.writerows([_as_text(cell) for cell in row] for row in rows)
        yield text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
