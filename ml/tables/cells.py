"""What a cell holds: the spellings of numbers, of times and of nothing."""

import re
from collections.abc import Iterable
from typing import Literal

DecimalMark = Literal[".", ","]

# Lower case. Beside the usual words: what spreadsheets and the C runtime of Windows print for no number.
MISSING = frozenset(
    {
        "",
        "-",
        "--",
        "\u2013",
        "\u2014",
        "?",
        ".",
        "na",
        "n/a",
        "n.a.",
        "nat",
        "null",
        "none",
        "missing",
        "\\n",
    }
    | {"nan", "-nan", "nan(ind)", "-nan(ind)", "1.#qnan", "-1.#ind", "inf", "-inf", "<na>"}
    | {"#n/a", "#nv", "#value!", "#div/0!", "#num!", "#ref!", "#null!"}
)
GROUP_SPACES = " '\u2019\u00a0\u2009\u202f"

DATE = r"(?:\d{1,4}[-/. ]+\w{1,9}[-/. ]+\d{1,4}|[A-Z]{3,9}\.? \d\d?,? \d{4}|\d+ DAYS?),?"
_NUMBER = rf"[-+\u2212]?(\d{{1,3}}([{GROUP_SPACES}.,]\d{{3}})+([.,]\d+)?|\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"
_TIME = rf"({DATE}[T ])?\d+:\d\d[\d:.,]*\s?([AP]M|Z|UTC|[-+][\d:]+)?"
_VALUE = re.compile(f"{_NUMBER}|{_TIME}", re.IGNORECASE)


def decimal_pattern(mark: DecimalMark) -> str:
    """Matches the numbers in which `mark` can only be the decimal mark, which 1,234 is not."""
    other = "," if mark == "." else "."
    whole = rf"[\d{other}{GROUP_SPACES}]*"
    any_whole = rf"{whole}[{mark}](\d{{1,2}}|\d{{4,}}|\d+[eE][-+]?\d+)"
    three_decimals = rf"(0?|\d{{4,}}|{whole}[{other}{GROUP_SPACES}]\d{{3}})[{mark}]\d{{3}}"
    return rf"^[-+\u2212]?({any_whole}|{three_decimals})$"


_DECIMALS: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(decimal_pattern(".")),
    ",": re.compile(decimal_pattern(",")),
}


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a time."""
    return _VALUE.fullmatch(cell) is not None


def is_text(cell: str) -> bool:
    """Whether the cell is neither a value nor a way to write "no value"."""
    return not is_value(cell) and cell.lower() not in MISSING


def find_decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark of the first cell that leaves no doubt about it."""
    for cell in cells:
        for mark, pattern in _DECIMALS.items():
            if mark in cell and pattern.match(cell):
                return mark
    return None


def split_name(name: str) -> list[str]:
    """The words of a column's name: `Left X (mm)`, `left_x_mm` and `leftX[mm]` give the same ones."""
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", spaced.casefold().replace("\u03bc", "u"))


def shorten(cell: str) -> str:
    """The cell in quotes, cut to fit in a message."""
    cell = "".join(character if character.isprintable() else "\ufffd" for character in cell[:41])
    return f'"{cell}"' if len(cell) <= 40 else f'"{cell[:40]}..."'
