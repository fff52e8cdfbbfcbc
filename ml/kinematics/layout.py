"""What a user says of a table that does not explain itself."""

from dataclasses import dataclass
from typing import Literal

from ml.errors import BadInputError

Unit = Literal["m", "cm", "mm", "um"]
_SPELLINGS: dict[Unit, str] = {
    "m": "m meter meters metre metres",
    "cm": "cm centimeter centimeters centimetre centimetres",
    "mm": "mm millimeter millimeters millimetre millimetres",
    "um": "um micron microns micrometer micrometers micrometre micrometres",
}
LENGTH_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}

POSITION = ("x", "y", "z")
QUATERNION = ("qw", "qx", "qy", "qz")
MATRIX = (
    "r11",
    "r12",
    "r13",
    "r21",
    "r22",
    "r23",
    "r31",
    "r32",
    "r33",
)  # a rotation, row by row, at any scale
CHANNELS = (*POSITION, *QUATERNION, *MATRIX, "grip")
TIME_ROLES = ("time", "time_ms", "time_us", "time_ns")
ROLES: list[str] = [
    "skip",
    *TIME_ROLES,
    *(prefix + channel for prefix in ("left_", "right_", "") for channel in CHANNELS),
]


class UnrecognisedTableError(BadInputError):
    """A table that the right `Layout` would make readable."""


@dataclass(frozen=True)
class Layout:
    columns: list[str] | None = None  # one of ROLES for each column
    units: Unit | None = None  # of the positions
    rate: float | None = None  # samples a second, for a table with no times


@dataclass(frozen=True)
class Preview:
    """The top of a table, for the user to say which column is which."""

    header: list[str] | None
    rows: list[list[str]]
    signature: str  # the same for tables from the same recorder
    suggested: Layout  # only what the table itself says


def parse_unit(text: str) -> Unit:
    unit = LENGTH_UNITS.get(text.strip().casefold().replace("\u03bc", "u"))
    if unit is None:
        raise BadInputError(f'The units (--units) must be m, cm, mm or um, not "{text}".')
    return unit
