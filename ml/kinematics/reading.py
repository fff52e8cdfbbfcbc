"""Reads a table of instrument positions into clean motion."""

import hashlib
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.kinematics.cleaning import clean_motion
from ml.kinematics.clock import Clock, check_rate, count_clock, make_clock
from ml.kinematics.columns import HandColumns, Plan, is_column_name, plan_columns, suggest_layout
from ml.kinematics.layout import Layout, Preview, UnrecognisedTableError
from ml.kinematics.motion import Floats, Hand, Motion, Side
from ml.kinematics.rotations import to_quaternions
from ml.tables.blocks import Block
from ml.tables.cells import is_text, is_value, split_name
from ml.tables.table import Limits, Table, open_table
from ml.tables.values import TimeForm, parse_numbers, parse_times

LIMITS = Limits(megabytes=6000, rows=20_000_000)  # four hours at 1 kHz are 14.4 million rows
_NO_LAYOUT = Layout()
_PREVIEW_CELL_CHARACTERS = 60


def read_motion(path: Path, layout: Layout = _NO_LAYOUT) -> Motion:
    """Read a signal file of any format, whatever its name. Its first row is at time 0."""
    return read_motion_and_origin(path, layout)[0]


def read_motion_and_origin(path: Path, layout: Layout) -> tuple[Motion, float]:
    """The motion, and the seconds that the file's own clock shows at its time 0."""
    table = _open(path)
    plan = plan_columns(table, layout)
    clock, hands = _read_samples(table, plan)
    if plan.time is not None and layout.rate is not None:
        check_rate(clock, layout.rate)
    return clean_motion(clock.time, hands, clock.origin if clock.is_unix else None), clock.origin


def preview_table(path: Path) -> Preview:
    table = _open(path)
    return Preview(
        header=table.shape.header,
        rows=[[cell[:_PREVIEW_CELL_CHARACTERS] for cell in row] for row in table.shape.sample],
        signature=hashlib.sha256(json.dumps(_describe_recorder(table)).encode()).hexdigest(),
        suggested=suggest_layout(table),
    )


def _open(path: Path) -> Table:
    table = open_table(Path(path), is_column_name, LIMITS)
    if table.shape.header is not None and not table.shape.sample and table.shape.used_width >= 3:
        raise BadInputError("The table is empty: it has a header but no rows.")
    if table.shape.used_width < 3:
        raise BadInputError(
            "The file is not a table of positions: those have at least three columns (x, y and z), "
            "separated by commas, semicolons, tabs or spaces."
        )
    return table


def _describe_recorder(table: Table) -> list[object]:
    """What one recorder's tables share. Without a header, that is only how they are written."""
    shape = table.shape
    if shape.header is not None:
        return [split_name(name) for name in shape.header]
    columns = [[cell for cell in cells if is_value(cell) or is_text(cell)] for cells in zip(*shape.sample, strict=True)]
    decimals = {len(cell.replace(",", ".").partition(".")[2]) for cells in columns for cell in cells} - {0}
    kinds = [_describe_cell(cells[0]) if cells else "number" for cells in columns]
    return [shape.separator, kinds, decimals.pop() if len(decimals) == 1 else None]


def _describe_cell(cell: str) -> str:
    if is_text(cell) or ":" in cell:
        return "text"
    digits = len(cell.replace(",", ".").partition(".")[0])
    return f"unix time in {digits} digits" if digits >= 10 else "number"


def _read_samples(table: Table, plan: Plan) -> tuple[Clock, dict[Side, Hand]]:
    numeric = [index for hand in plan.hands.values() for index in hand.indices]
    wanted = numeric if plan.time is None else [plan.time, *numeric]
    if plan.time is not None and not any(":" in row[plan.time] for row in table.shape.sample):
        numeric = wanted

    rows: list[NDArray[np.int64]] = []
    times: list[Floats] = []
    form: TimeForm = "number"
    parts: dict[Side, list[Hand]] = {side: [] for side in plan.hands}
    for block in table.blocks(wanted, numeric):
        rows.append(block.rows)
        for side, columns in plan.hands.items():
            parts[side].append(_read_hand(table, block, columns))
        if plan.time is not None:
            values, block_form = parse_times(table, block, plan.time)
            form = form if block_form == "number" else block_form
            times.append(_without_zeroed(values, [hands[-1] for hands in parts.values()], first=not times))
    if not sum(map(len, rows)):
        raise BadInputError("The table is empty: it has no rows of numbers.")

    if plan.rate is not None:
        clock = count_clock(sum(map(len, rows)), plan.rate)
    else:
        clock = make_clock(np.concatenate(times), form, plan.seconds, np.concatenate(rows))
    return clock, {side: _concatenate(clock, parts.pop(side)) for side in plan.hands}


def _without_zeroed(times: Floats, hands: list[Hand], *, first: bool) -> Floats:
    """A recorder that drops out may zero the whole row, its time included."""
    zeroed = times == 0
    if first and len(times) and np.nanmax(times, initial=0) < 1e8:
        zeroed[0] = False  # the clock really starts at zero
    for hand in hands:
        zeroed[zeroed] = ~hand.position[zeroed].any(axis=1)
    return np.where(zeroed, np.nan, times)


def _read_hand(table: Table, block: Block, columns: HandColumns) -> Hand:
    position = np.column_stack([parse_numbers(table, block, index) for index in columns.position])
    position *= columns.metres
    orientation = None
    if columns.rotation:
        cells = [parse_numbers(table, block, index) for index in columns.rotation]
        orientation = to_quaternions(cells)
        failed = np.isnan(orientation[:, 0]) & (np.nan_to_num(cells[0]) != 0) & np.isfinite(cells[-1])
        if len(cells) == 9 and 2 * np.count_nonzero(failed) > len(failed):
            raise UnrecognisedTableError(
                f"The nine columns from {table.name_column(columns.rotation[0])} do not hold a rotation "
                "matrix. Check which column is which (--columns), or skip them."
            )
    grip = None if columns.grip is None else parse_numbers(table, block, columns.grip)
    return Hand(np.empty(0), position, orientation, grip)


def _concatenate(clock: Clock, parts: list[Hand]) -> Hand:
    def chain(arrays: list[Floats]) -> Floats:
        return np.concatenate([array[::-1] for array in arrays[::-1]] if clock.backwards else arrays)

    orientations = [part.orientation for part in parts if part.orientation is not None]
    grips = [part.grip for part in parts if part.grip is not None]
    return Hand(
        time=clock.time,
        position=chain([part.position for part in parts]),
        orientation=chain(orientations) if orientations else None,
        grip=chain(grips) if grips else None,
    )
