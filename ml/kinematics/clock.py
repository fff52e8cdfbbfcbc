"""The time of each row of a table, in seconds from the first."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.kinematics.cleaning import typical_step
from ml.kinematics.layout import UnrecognisedTableError
from ml.kinematics.motion import Floats
from ml.tables.values import TimeForm

MAX_HOURS = 48
MAX_SETBACK = 0.25  # seconds: a row may arrive this late, but a clock that goes back further was reset
MIN_TYPICAL_STEP = 5e-6  # seconds: no tracker is faster, so the times are days or hours
MAX_TYPICAL_STEP = 1.5  # seconds: rows further apart cannot describe a hand's motion
_UNIX_YEARS = (9.4e8, 4.2e9)  # from about 2000 to 2100
_LARGE_SECONDS = 1e8
_DAY = 86_400
_USE_RATE = "skip that column (--columns) and give the sampling rate (--rate)"


@dataclass(frozen=True)
class Clock:
    time: Floats  # (rows,), seconds; NaN where a row has none
    origin: float  # the seconds that the table's own clock shows at time 0
    is_unix: bool
    backwards: bool  # the newest row comes first, and `time` is in the opposite order to the table


def make_clock(values: Floats, form: TimeForm, seconds: float | None, rows: NDArray[np.int64]) -> Clock:
    """`seconds` is the length of the column's unit, where the header or the user states it."""
    known = np.isfinite(values)
    if not known.any():
        raise UnrecognisedTableError(f"The time column is empty. Fill it in, or {_USE_RATE}.")
    times, rows = values[known], rows[known]
    if form == "clock":
        times = times + _DAY * np.cumsum(np.diff(times, prepend=times[0]) < -_DAY / 2)  # past midnight
    steps = np.diff(times)
    backwards = bool(np.all(steps <= 0) and np.count_nonzero(steps) > 1)
    if backwards:
        times, rows, known = times[::-1], rows[::-1], known[::-1]

    first = float(times.min())
    unit = 1.0 if form != "number" else seconds or _find_unix_unit(first) or 1.0
    is_unix = form == "date" or _UNIX_YEARS[0] < first * unit < _UNIX_YEARS[1]
    times = seconds_since(first, times, unit)
    _check_order(times, rows)
    _check_steps(times, rows)
    time = np.full(len(values), np.nan)
    time[known] = times
    return Clock(time, first * unit, is_unix, backwards)


def seconds_since(first: float, times: Floats, unit: float = 1.0) -> Floats:
    """Rounding sheds the error of the subtraction, which at Unix times reaches a quarter of a microsecond."""
    return np.round((times - first) * unit, 6 if abs(first * unit) > _LARGE_SECONDS else 9)


def count_clock(rows: int, rate: float) -> Clock:
    if rows / rate > MAX_HOURS * 3600:
        raise UnrecognisedTableError(
            f"At {rate:g} Hz the recording lasts over {MAX_HOURS} hours, which is the limit. "
            "Check the sampling rate (--rate)."
        )
    return Clock(np.arange(rows) / rate, origin=0.0, is_unix=False, backwards=False)


def check_rate(clock: Clock, rate: float) -> None:
    """Timestamps outrank a nominal rate. If the two are far apart, though, one of them is a mistake."""
    step = typical_step(clock.time[np.isfinite(clock.time)])
    if step and not 0.5 < step * rate < 2:
        raise UnrecognisedTableError(
            f"The time column gives {1 / step:,.4g} samples a second, but the rate is given as {rate:g} Hz. "
            f"Leave the rate out, or {_USE_RATE}."
        )


def _find_unix_unit(value: float) -> float | None:
    """Unix times show their unit: only one of these puts them in this century."""
    return next((unit for unit in (1.0, 1e-3, 1e-6, 1e-9) if _UNIX_YEARS[0] < value * unit < _UNIX_YEARS[1]), None)


def _check_order(times: Floats, rows: NDArray[np.int64]) -> None:
    setback = np.maximum.accumulate(times) - times
    if (late := np.flatnonzero(setback > MAX_SETBACK)).size:
        raise BadInputError(
            f"Row {rows[late[0]]:,}: the time goes back by {setback[late[0]]:,.6g} s. If the rows are out "
            "of order, sort them by time. If the clock was reset, split the file there."
        )


def _check_steps(times: Floats, rows: NDArray[np.int64]) -> None:
    steps = np.diff(times)
    advancing = steps[steps > 0]
    typical = float(np.median(advancing)) if advancing.size else np.inf
    if 3 * advancing.size < steps.size and typical > 0.5:
        raise UnrecognisedTableError(
            "Most rows have the same time as the row before, so the times have lost their last digits. "
            f"Export them in full, or {_USE_RATE}."
        )
    if steps.size >= 10 and typical > MAX_TYPICAL_STEP:
        raise UnrecognisedTableError(
            f"The rows would be {typical:,.6g} seconds apart, which is too far to follow a hand. If the "
            "times are in a smaller unit, say which (--columns): time_ms, time_us or time_ns."
        )
    if typical < MIN_TYPICAL_STEP:
        raise UnrecognisedTableError(
            f"The rows would be only {typical:.2g} seconds apart. Export the times in seconds, or {_USE_RATE}."
        )
    if times.max() > MAX_HOURS * 3600:
        raise BadInputError(
            f"Row {rows[np.argmax(times > MAX_HOURS * 3600)]:,} comes over {MAX_HOURS} hours after the "
            "first, which is the limit. Check the times, or split the file."
        )
