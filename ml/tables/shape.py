"""Where the table is in a text file: its separator, its header and its first row."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from ml.errors import BadInputError
from ml.tables.cells import is_text, is_value

SPACES = " "  # stands for any run of spaces and tabs
SEPARATORS = ("\t", ";", ",", "|", SPACES)  # the earlier wins a tie
COMMENT_MARKS = ("#", "%", "//")
DATE_THEN_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d) (?=\d\d:\d\d)")
_UNIT = re.compile(r"[\[(].*[\])]|[mcunµμ]?[ms]|sec|seconds?|deg|rad|°|%|-|n|v|a\.?u\.?", re.IGNORECASE)
_PROBED_LINES = 12

NameTest = Callable[[str], bool]
"""Whether a cell is the name of a column that the caller is looking for."""


@dataclass(frozen=True)
class Shape:
    separator: str
    header: list[str] | None
    first_line: int  # index of the first line below the title and the header
    width: int
    sample: list[list[str]]  # the first rows, each of `width` cells


def find_shape(lines: list[str], is_name: NameTest) -> Shape:
    """Work out the table's shape from the first lines of its file."""
    filled = [line for line in lines if line.strip(' \t,;|"')]
    if not filled:
        raise BadInputError("The file is empty.")
    body = [line for line in filled if not line.startswith(COMMENT_MARKS)] or filled
    probes = body[len(body) // 2 :][-_PROBED_LINES:] if len(body) > _PROBED_LINES else body
    separator = max(SEPARATORS, key=lambda separator: _score(probes, separator))
    typical = [split_line(line, separator) for line in probes]
    width = Counter(len(row) for row in reversed(typical)).most_common(1)[0][0]

    top = _find_top(lines, separator, typical, width, is_name)
    header, first_line = _read_header(lines, top, separator, width, is_name)
    below = [
        line for line in lines[first_line:] if line.strip(' \t,;|"') and not line.startswith(COMMENT_MARKS)
    ]
    sample = [split_line(line, separator) for line in below[:_PROBED_LINES]]
    width = _used_width(header, sample + typical if sample else [], width)
    return Shape(
        separator=separator,
        header=None if header is None else _fit(header, width),
        first_line=first_line,
        width=width,
        sample=[_fit(row, width) for row in sample],
    )


def split_line(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        line = " ".join(DATE_THEN_TIME.sub("T", line).split() if ":" in line else line.split())
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _score(lines: list[str], separator: str) -> float:
    """How well a separator cuts the lines: into rows of one width, and into whole values."""
    rows = [split_line(line, separator) for line in lines if separator in line or separator == SPACES]
    rows = [row for row in rows if len(row) > 1]
    if not rows:
        return 0.0
    alike = Counter(len(row) for row in rows).most_common(1)[0][1]
    cells = [cell for row in rows for cell in row[:20] if cell]
    values = sum(map(is_value, cells)) / max(len(cells), 1)
    score = (len(rows) + alike) / (2 * len(lines)) + values
    # Spaces also stand inside cells, and repeated tabs are empty cells unless the rows say otherwise.
    return score - 0.3 if separator == SPACES else score


def _find_top(
    lines: list[str], separator: str, typical: list[list[str]], width: int, is_name: NameTest
) -> int:
    """The index of the header's line or, where there is none, of the first row's."""
    values = Counter(index for row in typical for index, cell in enumerate(row) if is_value(cell))
    numeric = sorted(index for index, count in values.items() if 2 * count >= len(typical))
    named: list[tuple[int, int]] = []
    unnamed = None
    first_row = None
    rows_seen = 0
    for index, line in enumerate(lines):
        row = _split_header(line, separator, width)
        if not line.startswith(COMMENT_MARKS) and _is_row(row, numeric):
            first_row = index if first_row is None else first_row
            rows_seen += 1
            if rows_seen > 3:  # a title block may hold a few lines of numbers
                break
        elif (names := sum(map(is_name, row))) >= 2:
            named.append((names, -index))
        elif _could_be_header(row, width) and not _is_units(row) and first_row is None:
            unnamed = index
    if named:
        return -max(named)[1]
    first_filled = next(index for index, line in enumerate(lines) if line.strip(' \t,;|"'))
    if first_row is None:
        return first_filled
    return first_row if unnamed is None else unnamed


def _is_row(row: list[str], numeric: list[int]) -> bool:
    """Whether a line has values where the table's rows have them."""
    if not numeric or len(row) <= numeric[-1]:
        return False
    cells = [row[index] for index in numeric[:20]]
    return not is_text(cells[0]) and sum(map(is_value, cells)) > sum(map(is_text, cells))


def _could_be_header(row: list[str], width: int) -> bool:
    return abs(len(row) - width) <= 1 and 3 * sum(map(is_text, row)) >= 2 * width


def _is_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and all(_UNIT.fullmatch(cell) for cell in cells)


def _split_header(line: str, separator: str, width: int) -> list[str]:
    line = line.lstrip("#%/ ") if line.startswith(COMMENT_MARKS) else line
    names = split_line(line, separator)
    if separator != SPACES or len(names) <= width:
        return names
    # Names such as "Left X (mm)" hold spaces themselves.
    for boundary in (r"\s{2,}|\t", r"\s+(?![\[(])", r"(?<=[\])])\s+"):
        if len(parts := re.split(boundary, line.strip())) == width:
            return parts
    return names


def _read_header(
    lines: list[str], top: int, separator: str, width: int, is_name: NameTest
) -> tuple[list[str] | None, int]:
    """The header, with a row of units below it folded in, and the index of the line after them."""
    names = _split_header(lines[top], separator, width)
    if sum(map(is_name, names)) < 2 and (not _could_be_header(names, width) or any(map(is_value, names[:1]))):
        return None, top
    units = split_line(lines[top + 1], separator) if top + 1 < len(lines) else []
    if not _is_units(units):
        return names, top + 1
    bare = [unit.strip("[]()-") for unit in units]
    return [
        f"{name} ({unit})" if unit else name for name, unit in zip_longest(names, bare, fillvalue="")
    ], top + 2


def _used_width(header: list[str] | None, rows: list[list[str]], width: int) -> int:
    """The number of columns, without the empty ones that a separator at each line's end adds."""
    if header is not None:
        return max(index + 1 for index, name in enumerate(header) if name)
    used = [index + 1 for row in rows for index, cell in enumerate(row[:width]) if cell]
    return max(used, default=width)


def _fit(row: list[str], width: int) -> list[str]:
    return (row + [""] * width)[:width]
