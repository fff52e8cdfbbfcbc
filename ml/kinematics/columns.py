"""Which column is which: from the header, from the JIGSAWS format or from the user's layout."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from ml.kinematics.jigsaws import FRAME_RATE
from ml.kinematics.layout import (
    CHANNELS,
    LENGTH_UNITS,
    MATRIX,
    POSITION,
    QUATERNION,
    ROLES,
    Layout,
    Unit,
    UnrecognisedTableError,
)
from ml.kinematics.motion import Side
from ml.tables.cells import shorten, split_name
from ml.tables.table import Table
from ml.tables.values import SECONDS, TIME_UNITS

METRES: dict[Unit, float] = {"m": 1.0, "cm": 1e-2, "mm": 1e-3, "um": 1e-6}
MAX_RATE = 100_000

_FILLERS = {"pos", "position", "tip", "tool", "hand", "instrument", "in"}
_TIME_WORDS = {
    "time",
    "t",
    "timestamp",
    "stamp",
    "datetime",
    "date",
    "elapsed",
    "unix",
    "epoch",
    "iso",
    "8601",
    "utc",
}
_GRIP_WORDS = {"grip", "gripper", "jaw"}
_PREFIXES: dict[Side, str] = {"left": "left_", "right": "right_", "single": ""}
_HOW = "Say which column is which (--columns, such as time,x,y,z,skip)."

# The release's readme has the patient-side arms the other way round. Its gesture labels show the truth:
# in G6, "pulling suture with left hand", the last block travels three times as far as the one before it.
_JIGSAWS_ARM = [*POSITION, *MATRIX, *[""] * 6, "grip"]
_JIGSAWS_ROLES = ["skip"] * 38 + [
    f"{side}_{channel}" if channel else "skip" for side in ("right", "left") for channel in _JIGSAWS_ARM
]


@dataclass(frozen=True)
class Column:
    role: str
    unit: str | None = None  # a key of METRES or SECONDS, where the table states one


@dataclass(frozen=True)
class HandColumns:
    position: list[int]
    metres: list[float]  # in one unit of each position column
    rotation: list[int]  # four columns, nine or none
    grip: int | None

    @property
    def indices(self) -> list[int]:
        return [*self.position, *self.rotation, *([] if self.grip is None else [self.grip])]


@dataclass(frozen=True)
class Plan:
    """Everything needed to turn a table's cells into samples."""

    hands: dict[Side, HandColumns]
    time: int | None
    seconds: float | None  # in one unit of the time column, where that is stated
    rate: float | None


def is_column_name(name: str) -> bool:
    return _read_name(name).role != "skip"


def suggest_layout(table: Table) -> Layout:
    """What the table says of itself."""
    columns = _recognise(table)
    units = {column.unit for column in columns if column.role.rpartition("_")[2] in POSITION}
    unit = next((unit for unit in METRES if {unit} == units), None)
    roles = [_with_time_unit(column) for column in columns]
    return Layout(roles, unit, FRAME_RATE if _is_jigsaws(table) else None)


def plan_columns(table: Table, layout: Layout) -> Plan:
    columns = _recognise(table) if layout.columns is None else _apply_roles(table, layout.columns)
    roles = [column.role for column in columns]
    for index, role in enumerate(roles):
        if role != "skip" and (first := roles.index(role)) != index:
            raise UnrecognisedTableError(f"Columns {first + 1} and {index + 1} are both {role}. {_HOW}")

    hands = {
        side: _plan_hand(table, columns, prefix, layout.units)
        for side, prefix in _PREFIXES.items()
        if any(prefix + channel in roles for channel in CHANNELS)
    }
    if not hands:
        cause = "No column is a position, like x or left_x" if table.shape.header else "There is no header"
        raise UnrecognisedTableError(f"{'No column is x, y or z' if layout.columns else cause}. {_HOW}")
    if "single" in hands and len(hands) > 1:
        raise UnrecognisedTableError(f"Columns x, y and z name no hand, but other columns do. {_HOW}")
    if layout.columns is None:
        _check_no_hand_missed(table, roles)

    if "time" in roles:
        unit = columns[roles.index("time")].unit
        return Plan(hands, roles.index("time"), SECONDS[unit] if unit else None, rate=None)
    return Plan(hands, time=None, seconds=None, rate=_choose_rate(table, layout))


def _check_no_hand_missed(table: Table, roles: list[str]) -> None:
    """A slip in the names of one hand's columns must not pass for a recording of the other hand alone."""
    for side in ("left", "right"):
        for index, name in enumerate(table.shape.header or []):
            words = split_name(name)
            suspect = f"{side}_x" not in roles and roles[index] == "skip" and "x" in words
            if suspect and (side[0] in words or get_close_matches(side, words, cutoff=0.75)):
                raise UnrecognisedTableError(f"It is not clear if {table.name_column(index)} is {side}_x. {_HOW}")


def _choose_rate(table: Table, layout: Layout) -> float:
    if layout.rate is None:
        if _is_jigsaws(table):
            return FRAME_RATE
        raise UnrecognisedTableError(
            "No column holds the time. Say which one does (--columns), or give the sampling rate in Hz (--rate)."
        )
    if not 0 < layout.rate <= MAX_RATE:
        raise UnrecognisedTableError(f"The sampling rate (--rate) must be above 0 and at most {MAX_RATE:,} Hz.")
    return layout.rate


def _plan_hand(table: Table, columns: list[Column], prefix: str, units: Unit | None) -> HandColumns:
    indices = {column.role: index for index, column in enumerate(columns)}

    def find(channels: tuple[str, ...], *, needed: bool = False) -> list[int]:
        missing = [prefix + channel for channel in channels if prefix + channel not in indices]
        if missing and (needed or len(missing) < len(channels)):
            raise UnrecognisedTableError(f"There is no column for {', '.join(missing)}. {_HOW}")
        return [] if missing else [indices[prefix + channel] for channel in channels]

    position = find(POSITION, needed=True)
    metres = [_choose_unit(table, index, columns[index].unit, units) for index in position]
    return HandColumns(position, metres, find(QUATERNION) or find(MATRIX), indices.get(prefix + "grip"))


def _choose_unit(table: Table, index: int, stated: str | None, given: Unit | None) -> float:
    if stated and given and stated != given:
        raise UnrecognisedTableError(
            f"The file has {table.name_column(index)} in {stated}, but the units (--units) are given as {given}."
        )
    for unit, metres in METRES.items():
        if unit == (stated or given):
            return metres
    raise UnrecognisedTableError(
        f"The file does not say what unit {table.name_column(index)} is in. "
        "Give the units of the positions (--units): m, cm, mm or um."
    )


def _apply_roles(table: Table, roles: list[str]) -> list[Column]:
    if not table.shape.used_width <= len(roles) <= table.shape.width:
        raise UnrecognisedTableError(
            f"The table has {table.shape.width} columns, but {len(roles)} roles are given (--columns). "
            "Give each column one, with skip for those that do not matter."
        )
    columns = []
    for role, name in zip(roles, table.shape.header or [""] * len(roles), strict=False):
        column = _read_name(role)
        if column.role == "skip" and role.strip().lower() != "skip":
            raise UnrecognisedTableError(
                f"{shorten(role)} is not a role for a column (--columns). Use skip, time, time_ms, time_us, "
                "time_ns or, bare or after left_ or right_: x, y, z, qw, qx, qy, qz, r11 to r33, grip."
            )
        units = TIME_UNITS if column.role == "time" else LENGTH_UNITS
        last_word = "".join(split_name(name)[-1:])
        columns.append(replace(column, unit=column.unit or units.get(last_word)))
    return columns


def _recognise(table: Table) -> list[Column]:
    header = table.shape.header
    if header is None:
        roles = _JIGSAWS_ROLES if _is_jigsaws(table) else ["skip"] * table.shape.width
        columns = [Column(role, None if role == "skip" else "m") for role in roles]
        return columns + [Column("skip")] * (table.shape.width - len(roles))
    columns = [_read_name(name) for name in header]
    # Recorders often add a second clock, such as `timestamp`. The one called `time` is the format's own.
    plain = [[word for word in split_name(name) if word not in TIME_UNITS] == ["time"] for name in header]
    if any(plain):
        pairs = zip(columns, plain, strict=True)
        return [Column("skip") if column.role == "time" and not own else column for column, own in pairs]
    return columns


def _read_name(name: str) -> Column:
    words = split_name(name)
    rest = [word for word in words if word not in TIME_UNITS and word != "in"]
    if words and set(rest) <= _TIME_WORDS and set(words) - {"date", "s", "min", "us", "in"}:
        return Column("time", next((TIME_UNITS[word] for word in words if word in TIME_UNITS), None))
    if words[-1:] == ["in"]:  # inches
        return Column("skip")

    words = re.sub(r"\b(left|right)(?=\w)", r"\1 ", " ".join(words)).split()
    sides = [word for word in words if word in ("left", "right")]
    rest = [word for word in words if word not in sides and word not in _FILLERS]
    prefix = "".join(f"{side}_" for side in sides)
    unit = LENGTH_UNITS.get(rest[-1]) if rest else None
    channel = re.sub("^(quaternion|quat|orientation)q?", "q", "".join(rest[:-1] if unit else rest))
    if rest and rest[0] in _GRIP_WORDS and _is_grip(name, rest[1:]):
        channel, unit = "grip", None
    return Column(prefix + channel, unit) if channel in CHANNELS and prefix + channel in ROLES else Column("skip")


def _is_grip(name: str, qualifiers: list[str]) -> bool:
    """Grip is kept in the recorder's own unit, so any unit will do."""
    bracketed = split_name("".join(re.findall(r"[\[(].*[\])]", name)))
    return set(qualifiers) <= {
        "angle",
        "deg",
        "degrees",
        "rad",
        "radians",
        "pct",
        "percent",
        "mm",
        "n",
        *bracketed,
    }


def _with_time_unit(column: Column) -> str:
    role = f"{column.role}_{column.unit}"
    return role if role in ROLES else column.role


def _is_jigsaws(table: Table) -> bool:
    """No header, 76 columns, and a rotation matrix where each of the four arms has one."""
    if table.shape.header is not None or table.shape.used_width != len(_JIGSAWS_ROLES):
        return False
    for row in table.shape.sample:
        try:
            arms = np.array([cell.replace(",", ".") for cell in row[: len(_JIGSAWS_ROLES)]], dtype=float).reshape(4, -1)
        except ValueError:
            continue
        matrices = arms[:, 3:12].reshape(4, 3, 3)
        if np.allclose(matrices @ matrices.transpose(0, 2, 1), np.eye(3), atol=0.05):
            return True
    return False
