"""Reads the table of case details that may come with a folder of videos."""

import datetime
import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from ml.errors import BadInputError
from ml.tables.cells import MISSING, shorten, split_name
from ml.tables.dates import parse_dates
from ml.tables.table import Limits, open_table
from ml.tables.values import parse_words

LIMITS = Limits(megabytes=20, rows=50_000)
# No "name", "id" or "case": such a column may hold a patient's name or number, or a word that many cases share.
_HEADINGS = {
    "file": "file filename filepath path video videofile videofilename videoname videopath recording folder",
    "title": "title casetitle",
    "date": "date casedate datesurgery surgerydate dateoperation operationdate proceduredate",
    "external id": "externalid caseid casenumber caseno",
    "procedure": "procedure procedurename operation",
    "participants": "participant performer surgeon operator trainee assistant",
    "tags": "tag",
    "labels": "label labelfile labelsfile annotation annotationfile",
    "track": "track",
    "part": "part partnumber",
}
_LISTS = ("participants", "tags")  # which may have several columns
_NOTHING = MISSING | {"unknown", "tbd", "tba", "tbc"}
_LONGEST = {"title": 200, "external id": 200, "procedure": 200, "participants": 200, "tags": 60, "track": 100}
_EXPECTED = f"It needs the column file, and may have {', '.join(list(_HEADINGS)[1:])}."


@dataclass(frozen=True)
class Details:
    """What the table says of a case. What it does not give is empty."""

    title: str
    date: datetime.date | None
    external_id: str
    procedure: str
    participants: list[str]
    tags: list[str]


@dataclass(frozen=True)
class Row(Details):
    number: int
    file: str
    labels: Path | None
    track: str
    part: int | None


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: list[Row]
    ignored: list[str]  # headings


def read_sheet(path: Path, people: Container[str] = ()) -> Sheet:
    """`people` are the names that the site knows, folded, by which "Lee, Ann" is told from two people."""
    table = open_table(path, lambda heading: _role(heading) is not None, LIMITS)
    header = table.shape.header or []
    roles = {index: role for index, heading in enumerate(header) if (role := _role(heading))}
    for role in _HEADINGS:
        count = list(roles.values()).count(role)
        if (count > 1 and role not in _LISTS) or (count == 0 and role == "file"):
            raise BadInputError(f"The table has {'more than one' if count else 'no'} {role} column. {_EXPECTED}")
    cells: dict[int, dict[str, list[str]]] = {}
    for block in table.blocks(list(roles)):
        for index, role in roles.items():
            for number, cell in zip(block.rows.tolist(), parse_words(table, block, index), strict=True):
                if cell.casefold() not in _NOTHING:
                    cells.setdefault(number, {}).setdefault(role, []).append(cell)
    heading = "".join(header[index] for index, role in roles.items() if role == "date")
    dates = parse_dates({number: row["date"][0] for number, row in cells.items() if "date" in row}, heading)
    rows = []
    for number, row in sorted(cells.items()):
        try:
            rows.append(_read_row(number, row, dates.get(number), path.absolute().parent, people))
        except BadInputError as error:
            raise BadInputError(f"Row {number:,}: {error}") from error
    if not rows:
        raise BadInputError("The table has no rows below its header.")
    return Sheet(path, rows, [heading for index, heading in enumerate(header) if heading and index not in roles])


def fold(name: str) -> str:
    """The same for every way to type one name."""
    return _tidy(name).casefold()


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _role(heading: str) -> str | None:
    stem = "".join(word for word in split_name(heading) if not re.fullmatch(r"of|s|d+|m+|y+", word))
    numbered = re.sub(r"s?\d*$", "", stem)  # surgeons, surgeon 2
    return next((role for role, names in _HEADINGS.items() if numbered in names.split()), None)


def _read_row(
    number: int, cells: dict[str, list[str]], date: datetime.date | None, folder: Path, people: Container[str]
) -> Row:
    lists = {role: [_tidy(cell) for cell in cells.get(role, [])] for role in _HEADINGS}
    lists["participants"] = [name for cell in cells.get("participants", []) for name in _split_people(cell, people)]
    lists["tags"] = [tag for cell in cells.get("tags", []) for tag in _split(cell, r"[;,|\n]")]
    for role, longest in _LONGEST.items():
        if long := next((text for text in lists[role] if len(text) > longest), None):
            raise BadInputError(f"{shorten(long)} is too long for {role}: the limit is {longest} characters.")
    one = {role: "".join(texts) for role, texts in lists.items()}
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", one["external id"], re.IGNORECASE):  # and it would join strangers' videos
        raise BadInputError(f'a spreadsheet has rounded the id to "{one["external id"]}". Save that column as text.')
    part = re.fullmatch(r"(\d{1,4})([.,]0)?", one["part"])
    if one["part"] and not part:
        raise BadInputError(f"the part {shorten(one['part'])} is not a number from 0 to 9999.")
    return Row(
        number=number,
        file="".join(cells.get("file", [])),
        title=one["title"],
        date=date,
        external_id=one["external id"],
        procedure=one["procedure"],
        participants=lists["participants"],
        tags=lists["tags"],
        labels=folder / cells["labels"][0].replace("\\", "/") if "labels" in cells else None,
        track=one["track"],
        part=int(part[1]) if part else None,
    )


def _split(cell: str, separator: str) -> list[str]:
    return [piece for piece in map(_tidy, re.split(separator, cell)) if piece]


def _split_people(cell: str, people: Container[str]) -> list[str]:
    if fold(cell) in people:
        return [_tidy(cell)]
    if re.search(r"[;|\n]", cell):
        return _split(cell, r"[;|\n]")
    names = _split(cell, r"[,/&+]| and ")
    if "," in cell and not all(" " in name or fold(name) in people for name in names):
        raise BadInputError(
            f"{shorten(cell)} could be one person or several. Put a semicolon between people, or after a lone one."
        )
    return names
