"""Reads MOTChallenge's table: frame, id, left, top, width, height and, if it has one, a score."""

import re
from pathlib import Path

import numpy as np

from ml.errors import BadInputError
from ml.room.detections import FORMATS, MOST_MEGABYTES, MOST_ROWS, Rows
from ml.room.sightings import Values
from ml.tables.blocks import Block
from ml.tables.table import Limits, Table, open_table
from ml.tables.values import parse_numbers

_PLACES = {"frame": 0, "left": 2, "top": 3, "width": 4, "height": 5, "score": 6}
_ROLES = {
    name: role
    for role, names in {
        "frame": "frame frameid framenumber frameno frameindex",
        "left": "left x x1 xmin",
        "top": "top y y1 ymin",
        "width": "width w",
        "height": "height h",
        "right": "right x2 xmax",
        "bottom": "bottom y2 ymax",
        "score": "score conf confidence",
    }.items()
    for name in names.split()
}
_NO_SCORE = -1
_EXPECTED = "A row of MOTChallenge is frame, id, left, top, width, height and perhaps a score."


def read_mot(path: Path) -> Rows:
    table = open_table(path, lambda cell: _role(cell) is not None, Limits(MOST_MEGABYTES, MOST_ROWS))
    places = _find_columns(table)
    wanted = list(places.values())
    blocks = [_read_block(table, block, places) for block in table.blocks(wanted, wanted)]
    columns = dict(zip(places, np.concatenate([np.empty((0, len(places))), *blocks]).T, strict=True))
    near = np.column_stack([columns["left"], columns["top"]])
    if "width" in columns:
        size = np.column_stack([columns["width"], columns["height"]])
        _check_not_corners(near, size)
        box = np.hstack([near, near + size])
    else:
        box = np.column_stack([near, columns["right"], columns["bottom"]])
    number = columns["frame"].astype(np.int64)
    number -= number.min(initial=1)  # a file with a frame 0 counts from there
    score = columns.get("score", np.full(len(box), np.nan))
    if set(np.unique(score).tolist()) == {0, 1}:  # labels, in which 0 marks what is to be ignored
        box[score == 0] = np.nan
    score[(score == _NO_SCORE) | ~score.any()] = np.nan
    return Rows("mot", number, box, score)


def _role(name: str) -> str | None:
    return _ROLES.get(re.sub(r"^(bbox|bb|box)|(px|pixels)$", "", re.sub(r"[^a-z0-9]", "", name.lower())))


def _find_columns(table: Table) -> dict[str, int]:
    """By name where a header has the names. Beside a left and a top, MOTChallenge's x and y are in the room."""
    header = table.shape.header or []
    roles = [_role(name) for name in header]
    if roles.count("left") > 1:
        roles = [None if name.lower() in ("x", "y") else role for name, role in zip(header, roles, strict=True)]
    for extent in (["width", "height"], ["right", "bottom"]):
        if {"frame", "left", "top", *extent} <= set(roles):
            return {role: roles.index(role) for role in ["frame", "left", "top", *extent, "score"] if role in roles}
    width = table.shape.used_width
    if not 6 <= width <= 11:
        raise BadInputError(f"These are not detections from {FORMATS}: a row has {width} values. {_EXPECTED}")
    if any(role in _PLACES and _PLACES[role] != place for place, role in enumerate(roles[:6])):
        raise BadInputError(f"The header names other columns than it should. {_EXPECTED}")
    return {role: place for role, place in _PLACES.items() if place < width}


def _read_block(table: Table, block: Block, places: dict[str, int]) -> Values:
    values = np.column_stack([parse_numbers(table, block, place) for place in places.values()])
    frame = values[:, 0]
    problems = {
        "lacks a number": ~(np.abs(values[:, :5]) < 1e15).all(axis=1),
        "does not start with a frame's number": (frame < 0) | (frame != np.floor(frame)),
    }
    for problem, wrong in problems.items():
        if wrong.any():
            raise BadInputError(f"Row {block.rows[wrong.argmax()]:,} {problem}. {_EXPECTED}")
    return values


def _check_not_corners(near: Values, size: Values) -> None:
    """A true width does not follow the box across the picture."""
    if len(near) >= 20 and (size > near).all() and (size - near)[:, 0].std() < 0.5 * near[:, 0].std():
        raise BadInputError(f"The boxes seem to be left, top, right and bottom. {_EXPECTED}")
