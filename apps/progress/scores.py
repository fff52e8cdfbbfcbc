"""A figure over time that has no reference band: a rating, or steadiness."""

from collections.abc import Sequence
from dataclasses import dataclass

from apps.progress.trends import MAX_CASES, Trend, trend_of
from apps.progress.wording import course_of, trend_remark


@dataclass(frozen=True)
class ScoreSeries:
    name: str
    unit: str
    values: list[float | None]  # for each of the cases; None where it has none
    trend: Trend
    text: str
    basis: str


def score_series(
    name: str,
    subject: str,
    values: Sequence[float | None],
    *,
    unit: str,
    margin: float,
    basis: str,
    higher_is_better: bool,
) -> ScoreSeries:
    known = [value for value in values if value is not None]
    latest = known[-MAX_CASES:]
    trend = trend_of([-value for value in latest] if higher_is_better else latest, margin)
    course = course_of(known, trend, lambda value: f"{value:.0f}{unit if unit == '%' else f' {unit}'}")
    text = " ".join(filter(None, [f"{subject} {course}.", trend_remark(trend, len(known))]))
    return ScoreSeries(name, unit, list(values), trend, text, basis)
