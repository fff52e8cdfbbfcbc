"""People's ratings, as progress shows them. Only those that the member may see are ever read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from uuid import UUID

from django.db.models import QuerySet

from apps.accounts.models import Member, Person
from apps.cases.models import Case
from apps.progress.scores import ScoreSeries, score_series
from apps.reviews.models import Rating

LEAST_DIFFERENCE = 5  # points of percent
BASIS = "0% is the lowest score on every observed item, and 100% the highest. A case's raters are averaged."
RUBRIC = "assessment__version__rubric__name"


@dataclass(frozen=True)
class RatedCase:
    rubric: str
    version: int
    case: UUID
    percent: float  # of the way up its scales, averaged over the raters


@dataclass(frozen=True)
class CaseRating:
    rubric: str
    rater: str
    total: float
    maximum: float
    start: float | None  # where only a range was rated
    end: float | None


def rated_cases(member: Member, cases: QuerySet[Case], **only: object) -> dict[UUID, list[RatedCase]]:
    """By person, oldest first. A rating of a range is no rating of its case."""
    ratings = Rating.objects.visible_to(member).filter(case__in=cases, assessment__start=None, **only)
    rows = ratings.order_by("case__date", "case__created_at", "created_at").values_list(
        "person", RUBRIC, "assessment__version__number", "case", "share"
    )
    percents: dict[tuple[UUID, str, int, UUID], list[float]] = defaultdict(list)
    for person, rubric, version, case, share in rows:
        percents[person, rubric, version, case].append(100 * share)
    rated: dict[UUID, list[RatedCase]] = defaultdict(list)
    for (person, rubric, version, case), values in percents.items():
        rated[person].append(RatedCase(rubric, version, case, fmean(values)))
    return rated


def rating_series(member: Member, person: Person, cases: QuerySet[Case], order: Sequence[UUID]) -> list[ScoreSeries]:
    """One for each version of a rubric, since their items and scales may differ."""
    by_version: dict[tuple[str, int], dict[UUID, float]] = defaultdict(dict)
    for rated in rated_cases(member, cases, person=person)[person.pk]:
        by_version[rated.rubric, rated.version][rated.case] = rated.percent
    rubrics = [rubric for rubric, _ in by_version]
    whose = "Your" if person.pk == member.person_id else "Their"
    return [
        score_series(
            rubric if rubrics.count(rubric) == 1 else f"{rubric}, version {version}",
            f"{whose} rating",
            [by_case.get(case) for case in order],
            unit="%",
            margin=LEAST_DIFFERENCE,
            basis=BASIS,
            higher_is_better=True,
        )
        for (rubric, version), by_case in by_version.items()
    ]


def case_ratings(member: Member, case: Case, person: UUID) -> list[CaseRating]:
    ratings = Rating.objects.visible_to(member).filter(case=case, person=person).order_by("created_at")
    rows = ratings.values_list(RUBRIC, "source_name", "total", "maximum", "assessment__start", "assessment__end")
    return [CaseRating(*row) for row in rows]


def count_hidden(member: Member, cases: QuerySet[Case], **only: object) -> int:
    """Those that faculty will see once they have given their own."""
    return Rating.objects.hidden_from(member).filter(case__in=cases, **only).count()
