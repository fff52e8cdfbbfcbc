"""Where every trainee stands in one procedure. The number of queries does not grow with them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from uuid import UUID

from django.utils import timezone

from apps.accounts.models import Member
from apps.cases.models import Case, Participant, Procedure
from apps.progress.bands import Reference
from apps.progress.courses import Course, choose_course, courses_in, trainees_in
from apps.progress.entries import Step, by_person, entries_of, steps_of
from apps.progress.figures import KeyFigure, worst_of_each_step
from apps.progress.histories import History, histories_of
from apps.progress.ratings import RatedCase, count_hidden, rated_cases

IDLE_DAYS = 30


@dataclass(frozen=True)
class Trainee:
    id: UUID
    name: str
    cases: int
    last_date: date | None
    last_case: UUID | None
    rating: RatedCase | None  # the latest
    histories: list[History]

    @property
    def is_idle(self) -> bool:
        return self.last_date is None or (timezone.localdate() - self.last_date).days > IDLE_DAYS


@dataclass(frozen=True)
class CohortRow:
    person: UUID
    name: str
    cases: int
    last_date: date | None
    last_case: UUID | None
    is_idle: bool
    rating: RatedCase | None  # the latest
    cells: list[KeyFigure]  # of the chosen metric; of two hands, the one that is further behind
    stuck: list[KeyFigure]  # worst first: each step's worst, of the measures that go with human ratings


@dataclass(frozen=True)
class Cohort:
    courses: list[Course]
    course: Course | None
    steps: list[Step]
    metrics: list[str]  # those that anyone has
    idle_days: int
    hidden_ratings: int  # until the member has given their own
    people: list[CohortRow]


def cohort_of(member: Member, procedure: Procedure | None, simulated: bool | None, metric: str) -> Cohort:
    courses = courses_in(Case.objects.visible_to(member))
    course = choose_course(courses, procedure, simulated)
    if course is None:
        return Cohort(courses, None, [], [], IDLE_DAYS, 0, [])
    steps = steps_of(course.procedure)
    trainees = list(trainees_of(member, course, steps))
    metrics = dict.fromkeys(history.topic.metric for trainee in trainees for history in trainee.histories)
    rows = [_row(trainee, metric) for trainee in trainees]
    return Cohort(courses, course, steps, list(metrics), IDLE_DAYS, count_hidden(member, course.cases()), rows)


def trainees_of(member: Member, course: Course, steps: list[Step]) -> Iterator[Trainee]:
    cases = course.cases().filter(pk__in=Case.objects.visible_to(member))
    entries = entries_of(cases)
    own, ratings = by_person(entries), rated_cases(member, cases)
    references = [entry for entry in entries if entry.is_reference]
    reference_cases = frozenset(entry.case for entry in references)
    taken_part: dict[UUID, dict[UUID, date]] = defaultdict(dict)
    participants = Participant.objects.filter(case__in=cases).order_by("case__date", "case__created_at")
    for person, case, day in participants.values_list("person", "case", "case__date"):
        taken_part[person][case] = day

    @cache  # most trainees are in no reference case, and share one reference
    def reference_without(own_cases: frozenset[UUID]) -> Reference:
        return Reference(references, own_cases)

    for person, name in trainees_in(course, member.organization_id).values_list("pk", "name"):
        dates = taken_part[person]
        last_case, last_date = next(reversed(dates.items()), (None, None))
        theirs = [entry for entry in own.get(person, []) if entry.case in dates]
        histories = histories_of(theirs, steps, reference_without(reference_cases.intersection(dates)))
        rating = next(reversed(ratings[person]), None)
        yield Trainee(person, name, len(dates), last_date, last_case, rating, list(histories))


def _row(trainee: Trainee, metric: str) -> CohortRow:
    chosen = [history for history in trainee.histories if history.topic.metric == metric]
    stuck = [history for history in trainee.histories if history.topic.measure.may_lead and history.is_stuck()]
    return CohortRow(
        trainee.id,
        trainee.name,
        trainee.cases,
        trainee.last_date,
        trainee.last_case,
        trainee.is_idle,
        trainee.rating,
        worst_of_each_step(chosen),
        worst_of_each_step(sorted(stuck, key=History.urgency, reverse=True)),
    )
