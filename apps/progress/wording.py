"""Puts a history into plain words."""

from collections.abc import Callable, Sequence
from functools import partial

from apps.progress.entries import WHOLE_CASE
from apps.progress.histories import History
from apps.progress.trends import MAX_CASES, MIN_CASES, RECENT_CASES, Trend
from ml.kinematics.measures import TIME, Measure

NAMES = {
    "duration_s": "time",
    "repeated_attempts": "repeated attempts",
    "pause_share": "pauses",
    "both_hands_share": "use of both hands",
    "path_length_m": "path length",
    "movements": "movements",
    "wrist_rotation_rad": "wrist rotation",
    "grip_actions": "grip actions",
    "sparc": "smoothness",
}
HANDS = {("left",): "left hand", ("right",): "right hand", ("left", "right"): "both hands"}


def measure_name(history: History) -> str:
    """Such as "path length (left hand)"."""
    hand = HANDS.get(history.sides)
    return NAMES[history.topic.metric] + (f" ({hand})" if hand else "")


def unit_of(measure: Measure) -> str:
    """A count's mean reads better bare than as "1.3 times"."""
    return "" if measure.in_total else measure.unit


def quantity(measure: Measure, value: float) -> str:
    if measure is TIME and value >= 59.95:
        return f"{round(value) // 60} min {round(value) % 60} s"
    unit = unit_of(measure)
    return _number(measure, value) + (unit if unit in ("", "%", "°") else f" {unit}")


def span(measure: Measure, low: float, high: float) -> str:
    start, end = quantity(measure, low), quantity(measure, high)
    if start == end:
        return end
    return f"{start if 'min' in end else _number(measure, low)} to {end}"


def decimals_of(measure: Measure) -> int:
    return 1 if measure.in_total else measure.decimals


def _number(measure: Measure, value: float) -> str:
    return f"{value:,.{decimals_of(measure)}f}".replace("-", "\N{MINUS SIGN}")


def sentence(history: History, *, is_own: bool) -> str:
    measure, cases, trend = history.topic.measure, len(history.values), history.trend()
    where = "the whole case" if history.step is WHOLE_CASE else f"“{history.step.name}”"
    course = course_of(history.values, trend, partial(quantity, measure))
    fact = f"In {where}, {'your' if is_own else 'their'} {measure_name(history)} {course}"
    if band := history.band:
        fact += f"; the reference {'takes' if measure is TIME else 'has'} {span(measure, band.low, band.high)}"
    if history.is_stuck():
        return f"{fact}. The last {min(cases, RECENT_CASES)} cases all fell short of that, with no real gain."
    return " ".join(filter(None, [f"{fact}.", trend_remark(trend, cases)]))


def course_of(values: Sequence[float], trend: Trend, written: Callable[[float], str]) -> str:
    """Only a supported trend is told as going from one value to another."""
    if trend not in ("better", "worse"):
        return f"came to {written(values[-1])} {'in the latest case' if len(values) > 1 else 'in one case'}"
    latest = values[-MAX_CASES:]
    cases = f"{len(values)} cases" if len(values) <= MAX_CASES else f"the last {MAX_CASES} cases"
    return f"went from {written(latest[0])} to {written(latest[-1])} in {cases}"


def trend_remark(trend: Trend, cases: int) -> str | None:
    remarks = {
        "worse": "That is a change for the worse.",
        "unclear": f"There is no clear trend in {min(cases, MAX_CASES)} cases.",
        "too few": f"A trend needs {MIN_CASES} cases.",
    }
    return remarks.get(trend)
