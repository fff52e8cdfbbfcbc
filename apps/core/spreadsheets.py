"""Sending a table as CSV."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # and their full-width forms


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=filename))
    response["Cache-Control"] = "private, no-store"
    response.write("\ufeff")  # without it, Excel reads another encoding
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)  # or a semicolon could start a cell of its own
    writer.writerows([_as_text(cell) for cell in row] for row in (header, *rows))
    return response


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
