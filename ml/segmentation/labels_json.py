"""Reads MultiBypass140's JSON: an operation's phases and steps, in milliseconds."""

import json
from pathlib import Path

import msgspec

from ml.errors import BadInputError
from ml.segmentation.segments import Segment

MAX_MEGABYTES = 5
_EVENTS = ("out_of_body", "severe_index")  # listed among the phases, but they happen during one
_EXPECTED = 'A JSON label file is MultiBypass140\'s: "phases" and "steps", each with start, end and label_name.'


class _Entry(msgspec.Struct):
    start: float
    end: float
    label_name: str


class _Operation(msgspec.Struct):
    phases: list[_Entry] = []
    steps: list[_Entry] = []


def is_json(path: Path) -> bool:
    """A file that cannot be opened is left to the table reader, which says why."""
    try:
        with path.open("rb") as file:
            return file.read(200).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"[{", b"[\n", b"[\r"))
    except OSError:
        return False


def read_json_rows(path: Path) -> dict[str, list[tuple[int, Segment]]]:
    """The entries of "phase" and of "step", each with its number in its list."""
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise BadInputError(f"The file is too large: a JSON label file may have {MAX_MEGABYTES} MB.")
    try:
        operation = msgspec.convert(json.loads(path.read_bytes()), _Operation, strict=False)
    except msgspec.ValidationError as error:
        raise BadInputError(f"{error}. {_EXPECTED}") from error
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"The JSON is damaged or cut off: {error}.") from error
    lists = {"phase": _segments(operation.phases), "step": _segments(operation.steps)}
    if not any(lists.values()):
        raise BadInputError(f"The file has no labels. {_EXPECTED}")
    return {name: rows for name, rows in lists.items() if rows}


def _segments(entries: list[_Entry]) -> list[tuple[int, Segment]]:
    return [
        (number, Segment(entry.start / 1000, entry.end / 1000, entry.label_name))
        for number, entry in enumerate(entries, 1)
        if "_".join(entry.label_name.casefold().split()) not in _EVENTS
    ]
