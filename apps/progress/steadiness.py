"""Tremor over time, with a series for each set of sessions that are alike."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from uuid import UUID

from django.db.models import QuerySet

from apps.accounts.models import Member, Person
from apps.cases.models import Case
from apps.progress.scores import ScoreSeries, score_series
from apps.tremor.history import steadiness_over_time
from ml.tremor.results import BAND

LEAST_CHANGE = 0.1  # of the median
BASIS = f"The tip's RMS amplitude from {BAND[0]:g} to {BAND[1]:g} Hz. Less is steadier."


def steadiness_series(
    member: Member, person: Person, cases: QuerySet[Case], order: Sequence[UUID]
) -> list[ScoreSeries]:
    alike: dict[tuple[str, str, bool, str], dict[UUID, float]] = defaultdict(dict)
    for one in steadiness_over_time(member, person.pk, case__in=cases):
        alike[one.stream, one.side, one.moving, one.condition][one.case] = 1e6 * one.band_rms
    has_streams = len({stream for stream, *_ in alike}) > 1
    series = []
    for (stream, side, moving, condition), by_case in alike.items():
        hand = "Instrument" if side == "single" else f"{side.capitalize()} hand"
        name = ", ".join(
            filter(None, [hand, "moving" if moving else "held still", condition, stream if has_streams else ""])
        )
        subject = f"{'Your' if person.pk == member.person_id else 'Their'} tremor"
        values = [by_case.get(case) for case in order]
        margin = LEAST_CHANGE * median(by_case.values())
        series.append(
            score_series(name, subject, values, unit="µm", margin=margin, basis=BASIS, higher_is_better=False)
        )
    return series
