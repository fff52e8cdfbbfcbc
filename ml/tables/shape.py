"""Where the table is in a text file: its separator, its header and its first row."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from ml.errors import BadInputError
from ml.tables.cells import MISSING, is_text, is_value, split_name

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

    @property
    def opens_with_values(self) -> bool:
        """Whether the first column holds numbers or times, so that a row that opens with words stands out."""
        cells = [row[0] for row in self.sample]
        return any(map(is_value, cells)) and not any(map(is_text, cells))

    @property
    def used_width(self) -> int:
        """The number of columns without the empty ones that a separator at each line's end adds."""
        rows = [self.header or [], *self.sample]
        return max((index + 1 for row in rows for index, cell in enumerate(row) if cell), default=0)


def find_shape(lines: list[str], is_name: NameTest) -> Shape:
    """Work out the table's shape from the first lines of its file."""
    filled = [line for line in lines if not _is_blank(line)]
    if not filled:
        raise BadInputError("The file is empty.")
    body = [line for line in filled if not _is_comment(line)] or filled
    probes = body[len(body) // 2 :][-_PROBED_LINES:] if len(body) > _PROBED_LINES else body
    separator = max(SEPARATORS, key=lambda separator: _score(probes, separator))
    if separator == "\t" and _is_lined_up(body):
        separator = SPACES
    typical = [split_line(line, separator) for line in probes]
    width = Counter(len(row) for row in reversed(typical)).most_common(1)[0][0]

    top = _find_top(lines, separator, typical, width, is_name)
    header, first_line = _read_header(lines, top, separator, width, is_name)
    width = len(header) if header else width
    below = [line for line in lines[first_line:] if not _is_blank(line) and not _is_comment(line)]
    sample = [(split_line(line, separator) + [""] * width)[:width] for line in below[:_PROBED_LINES]]
    return Shape(separator, header, first_line, width, sample)


def split_line(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        line = " ".join(DATE_THEN_TIME.sub("T", line).split() if ":" in line else line.split())
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _is_blank(line: str) -> bool:
    return not line.strip(' \t,;|"')


def _is_comment(line: str) -> bool:
    return line.startswith(COMMENT_MARKS) and re.split(r"[\s,;|]", line)[0].lower() not in MISSING


def _is_lined_up(lines: list[str]) -> bool:
    """Whether repeated tabs only align the cells: lines differ in their tabs, but not in their words."""
    tabs = {line.count("\t") for line in lines}
    return len(tabs) > 1 and len({len(line.split()) for line in lines}) == 1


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
    return score - 0.3 if separator == SPACES else score  # spaces also stand inside cells


def _find_top(lines: list[str], separator: str, typical: list[list[str]], width: int, is_name: NameTest) -> int:
    """The index of the header's line or, where there is none, of the first row's."""
    values = Counter(index for row in typical for index, cell in enumerate(row[:30]) if is_value(cell))
    numeric = sorted(index for index, count in values.items() if 2 * count >= len(typical))
    named: list[tuple[int, int]] = []
    unnamed = None
    first_row = None
    rows_seen = 0
    for index, line in enumerate(lines):
        row = _split_header(line, separator, width)
        if not _is_comment(line) and _is_row(row, numeric):
            first_row = index if first_row is None else first_row
            rows_seen += 1
            if rows_seen > 3:  # a title block may hold a few lines of numbers
                break
        elif (names := _count_names(row, is_name)) >= 2:
            named.append((names, -index))
        elif _could_be_header(row, width) and not _is_units(row) and first_row is None:
            unnamed = index
    if named:
        return -max(named)[1]
    first_filled = next(index for index, line in enumerate(lines) if not _is_blank(line))
    if first_row is None:
        return first_filled
    return first_row if unnamed is None else unnamed


def _is_row(row: list[str], numeric: list[int]) -> bool:
    """Whether a line has values where the table's rows have them. A slip in one cell does not make a title."""
    if not numeric or len(row) <= numeric[-1]:
        return False
    cells = [row[index] for index in numeric[:20]]
    values, texts = sum(map(is_value, cells)), sum(map(is_text, cells))
    if is_text(cells[0]):
        return values >= texts and all(row[: max(3, numeric[-1] + 1)])
    return values >= texts and (values > 0 or all(cells))


def _count_names(row: list[str], is_name: NameTest) -> int:
    return sum(is_name(cell) for cell in row if not is_value(cell))


def _could_be_header(row: list[str], width: int) -> bool:
    return abs(len(row) - width) <= 1 and 3 * sum(map(is_text, row)) >= 2 * width


def _is_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and all(_UNIT.fullmatch(cell) for cell in cells)


def _split_header(line: str, separator: str, width: int) -> list[str]:
    line = line.lstrip("#%/ ") if _is_comment(line) else line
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
    if _count_names(names, is_name) < 2 and (not _could_be_header(names, width) or any(map(is_value, names[:1]))):
        return None, top
    units = split_line(lines[top + 1], separator) if top + 1 < len(lines) else []
    if not _is_units(units):
        return names, top + 1
    return [_add_unit(name, unit) for name, unit in zip_longest(names, units, fillvalue="")], top + 2


def _add_unit(name: str, unit: str) -> str:
    words = split_name(unit)
    return name if not words or split_name(name)[-len(words) :] == words else f"{name} ({unit.strip('[]()')})"
