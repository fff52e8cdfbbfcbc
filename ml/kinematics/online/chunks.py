"""A chunk as it is sent, checked and made into rows."""

from dataclasses import dataclass

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.motion import Floats, Hand, Side
from ml.kinematics.rotations import to_quaternions
from ml.kinematics.steps import SIDES

MOST_SAMPLES = 5000
LARGEST_GRIP = 1e9
WIDTHS = {"position": 3, "orientation": 4, "grip": 1}


@dataclass(frozen=True)
class InstrumentSamples:
    """One entry for each time, or null where the sensor gave none."""

    position: list[list[float | None] | None]  # x, y, z in metres
    orientation: list[list[float | None] | None] | None = None  # w, x, y, z
    grip: list[float | None] | None = None


@dataclass(frozen=True)
class Chunk:
    """The next samples of a stream. Chunks are numbered from 0, and times are seconds on any one clock."""

    number: int
    time: list[float]
    left: InstrumentSamples | None = None
    right: InstrumentSamples | None = None
    single: InstrumentSamples | None = None


def to_rows(chunk: Chunk, inputs: list[str]) -> Floats:
    """(samples, columns): the time, and then each of `inputs`, with NaN for what is missing."""
    if not 0 < len(chunk.time) <= MOST_SAMPLES:
        raise BadInputError(f"A chunk has from 1 to {MOST_SAMPLES:,} samples.")
    if not np.isfinite(chunk.time).all():
        raise BadInputError("Each time must be a finite number of seconds.")
    return np.column_stack([chunk.time, *(_read_signal(chunk, name) for name in inputs)])


def to_hands(rows: Floats, inputs: list[str]) -> dict[Side, Hand]:
    """The hands' signals are views of `rows`."""
    edges = np.cumsum([WIDTHS[name.split()[1]] for name in inputs])[:-1]
    signals = dict(zip(inputs, np.split(rows[:, 1:], edges, axis=1), strict=True))
    grips = {name: signal[:, 0] for name, signal in signals.items()}
    return {
        side: Hand(
            rows[:, 0], signals[f"{side} position"], signals.get(f"{side} orientation"), grips.get(f"{side} grip")
        )
        for side in SIDES
        if f"{side} position" in signals
    }


def _read_signal(chunk: Chunk, name: str) -> Floats:
    side, kind = name.split()
    given = getattr(getattr(chunk, side), kind, None)
    if given is None:
        raise BadInputError(f"The model needs {name}, which this chunk lacks. Send null for a sample that was lost.")
    if len(given) != len(chunk.time):
        raise BadInputError(f"The chunk has {len(chunk.time)} times, but {len(given)} of {name}.")
    if kind == "grip":
        grip = np.array(given, dtype=np.float64)
        if (np.abs(grip) > LARGEST_GRIP).any():
            raise BadInputError(f"A value of {name} is too large to be a grip. Send null for a sample that was lost.")
        return grip
    width = WIDTHS[kind]
    if any(sample is not None and len(sample) != width for sample in given):
        raise BadInputError(f"Each sample of {name} must be {width} numbers, or null.")
    values = np.array([sample or [None] * width for sample in given], dtype=np.float64)
    return to_quaternions(list(values.T)) if kind == "orientation" else values
