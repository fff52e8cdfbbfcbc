"""Tells from their names which files are the numbered parts of one recording.

A number alone is no evidence: `video01` and `video02` are usually two patients, and joining those is the worse error.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

_NUMBER = r"(?<!\d)(?P<number>\d{1,4})(?!\d)"
_GAP = r"[ _.#-]{0,3}"
_SPLIT = r"(?<![^\W\d_])(?:segment|seg)"
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<![^\W\d_])(?:part|parte|partie|teil|deel|chapter){_GAP}{_NUMBER}",  # not "pt", which is a patient
        rf"{_SPLIT}{_GAP}{_NUMBER}",
        rf"{_NUMBER}{_GAP}of{_GAP}\d",
        rf"(?<!\d)20\d\d-?[01]\d-?[0-3]\d[ _t-]?[0-2]\d[._-]?[0-5]\d[._-]?[0-5]\d[_-]{_NUMBER}$",  # one starting second
        rf"^ch\d_video_{_NUMBER}$",  # a theatre recorder's channel, in the folder of one case
        r"^g[hxp](?P<number>\d\d)\d{4}$",  # GoPro's chapters
        r"^vts_\d\d_(?P<number>[1-9])$",  # a DVD's title, whose file 0 is the menu
    )
]
# What is numbered here is an organ's segment, or the operation itself.
_NOT_PARTS = re.compile(
    rf"(?:liver|hepat|lung|pulmon|resect).*{_SPLIT}|{_SPLIT}.*(?:resect|ectomy)"
    rf"|(?:case|patient|pt|subject|trial|attempt){_GAP}\d+{_GAP}of"
)


def group_parts(paths: Iterable[Path]) -> list[list[Path]]:
    """Every path once: a recording's parts together and in order, and any other file on its own.

    Parts lie in one folder, and their names differ in the part's number alone.
    """
    alike: dict[object, list[Path]] = defaultdict(list)
    for path in sorted(set(paths), key=natural_order):
        found = _read_name(path)
        alike[(path.parent, path.suffix.lower(), found[0]) if found else path].append(path)
    groups = []
    for files in alike.values():
        if len({part_number(path) for path in files}) == len(files):
            groups.append(sorted(files, key=lambda path: part_number(path) or 0))
        else:  # two files claim one place
            groups += [[path] for path in files]
    return groups


def part_number(path: Path) -> int | None:
    """Which part the name says that this is."""
    found = _read_name(path)
    return found[1] if found else None


def natural_order(path: Path) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    pieces = re.split(r"([0-9]+)", path.as_posix().casefold())
    return [*(int(piece) if index % 2 else piece for index, piece in enumerate(pieces)), -1, str(path)]


def _read_name(path: Path) -> tuple[str, int] | None:
    """The name without the part's number, and the number."""
    name = re.sub(r"(?<=[a-z])(?=Part|Seg|Chapter)", "_", path.stem).casefold()
    name = re.sub(r"^gopr(?=\d{4}$)", "gp00", name)  # the first chapter of an older GoPro
    if _NOT_PARTS.search(name):
        return None
    for pattern in _PATTERNS:
        if match := pattern.search(name):
            start, end = match.span("number")
            return f"{name[:start]}/{name[end:]}", int(match["number"])
    return None
