"""One person's progress in one procedure."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Q

from apps.accounts.models import Member, Person
from apps.cases.models import Case, Procedure
from apps.progress.bands import Band, Reference
from apps.progress.courses import Course, choose_course, courses_in, trainees_in
from apps.progress.entries import WHOLE_CASE, Entry, Step, by_person, entries_of, steps_of
from apps.progress.histories import History, histories_of
from apps.progress.peers import Peers, peers_on
from apps.progress.ratings import count_hidden, rating_series
from apps.progress.scores import ScoreSeries
from apps.progress.steadiness import steadiness_series
from apps.progress.trends import Standing, Trend
from apps.progress.wording import decimals_of, measure_name, sentence, unit_of
from ml.kinematics.comparison import MIN_CASES

NO_CASES = "Progress is drawn from the cases in which a person operated. Add one, with its procedure."
NOT_MEASURED = (
    "None of these cases is measured yet. A case needs a recording and, if several people took part, who operated when."
)
NO_TIMELINES = "Progress by maneuver or phase needs timelines. Faculty can label these cases, or train a model."
NO_BAND = (
    f"There is no reference band yet. It needs {MIN_CASES} reference cases by other people, each with a timeline. "
    "Faculty can mark good cases as reference."
)


@dataclass(frozen=True)
class ProgressCase:
    id: UUID
    date: date
    title: str


@dataclass(frozen=True)
class MetricSeries:
    """One measure of one step. Its numbers are in `unit`, as the text gives them."""

    step: Step
    metric: str
    sides: list[str]
    name: str
    unit: str
    decimals: int  # that are worth showing
    higher_is_better: bool
    values: list[float | None]  # for each of the cases; None where it has none
    band: Band | None
    peers: Peers | None
    trend: Trend
    standing: Standing | None  # None without a band
    text: str


@dataclass(frozen=True)
class Progress:
    person: UUID
    person_name: str
    courses: list[Course]  # all that they have cases in
    course: Course | None
    cases: list[ProgressCase]  # oldest first
    highlights: list[str]
    series: list[MetricSeries]
    ratings: list[ScoreSeries]
    hidden_ratings: int  # from faculty who have yet to give their own
    steadiness: list[ScoreSeries]
    notice: str | None  # what is missing, and how to get it


def progress_of(person: Person, member: Member, procedure: Procedure | None, simulated: bool | None) -> Progress:
    theirs = Case.objects.visible_to(member).filter(participants=person)
    courses = courses_in(theirs)
    course = choose_course(courses, procedure, simulated)
    if course is None:
        return Progress(person.pk, person.name, courses, None, [], [], [], [], 0, [], NO_CASES)
    own_cases = course.cases() & theirs
    cases = [ProgressCase(*row) for row in own_cases.order_by("date", "created_at").values_list("pk", "date", "title")]
    order = [case.id for case in cases]
    own = entries_of(own_cases, Q(measurement__person=person))
    reference = Reference(entries_of(course.cases().filter(is_reference=True)), set(order))
    steps = steps_of(course.procedure)
    steadiness = steadiness_series(member, person, own_cases, order)
    is_steadiness_exercise = bool(steadiness) and not steps  # where time and path say nothing of skill
    histories = [] if is_steadiness_exercise else list(histories_of(own, [*steps, WHOLE_CASE], reference))
    peers, is_own = _peers(person, member, course), person.pk == member.person_id
    return Progress(
        person.pk,
        person.name,
        courses,
        course,
        cases,
        [sentence(history, is_own=is_own) for history in _highlights(histories)],
        [_series(history, cases, peers, is_own=is_own) for history in histories],
        rating_series(member, person, own_cases, order),
        count_hidden(member, own_cases, person=person),
        steadiness,
        _notice(cases, own, histories) if steps or not own else None,
    )


def _peers(person: Person, member: Member, course: Course) -> list[list[Entry]]:
    """Without the cases that the person can open or change, through which they could know or steer a peer's part."""
    unknown = course.cases().filter(is_reference=False).exclude(participants=person).exclude(created_by__person=person)
    others = trainees_in(course, member.organization_id).exclude(pk=person.pk)
    return list(by_person(entries_of(unknown, Q(measurement__person__in=others))).values())


def _series(history: History, cases: Sequence[ProgressCase], peers: list[list[Entry]], *, is_own: bool) -> MetricSeries:
    measure = history.topic.measure
    by_case = {entry.case: value for entry, value in zip(history.entries, history.values, strict=True)}
    return MetricSeries(
        step=history.step,
        metric=measure.metric,
        sides=list(history.sides),
        name=measure_name(history),
        unit=unit_of(measure),
        decimals=decimals_of(measure),
        higher_is_better=measure.higher_is_better,
        values=[by_case.get(case.id) for case in cases],
        band=history.band,
        peers=peers_on(history.topic, peers),
        trend=history.trend(),
        standing=history.standing(),
        text=sentence(history, is_own=is_own),
    )


def _highlights(histories: Sequence[History]) -> list[History]:
    """The greatest gain, what is most stuck, and what else is furthest behind, in measures that go with ratings."""
    histories = [one for one in histories if one.topic.measure.may_lead]
    gains = [one for one in histories if one.trend() == "better" and one.standing() != "stuck"]
    chosen = sorted(gains, key=_gain)[-1:]
    for standings in (("stuck",), ("improving", "outside")):
        named = {one.step for one in chosen}
        behind = [one for one in histories if one.standing() in standings]
        chosen += sorted(behind, key=lambda one: (one in chosen, one.step in named, -one.urgency()))[:1]
    return [one for index, one in enumerate(chosen) if one not in chosen[:index]] or list(histories[:1])


def _gain(history: History) -> tuple[bool, bool, float]:
    """Time is what people feel, and a band gives it a meaning."""
    first, last = history.values[0], history.values[-1]
    share = abs(first - last) / (abs(first) + abs(last) or 1)
    return history.band is not None, history.topic.metric == "duration_s", share


def _notice(cases: Sequence[ProgressCase], own: Sequence[Entry], histories: Sequence[History]) -> str | None:
    if not own:
        return NOT_MEASURED if cases else NO_CASES
    if all(history.step is WHOLE_CASE for history in histories):
        return NO_TIMELINES
    return None if any(history.band for history in histories) else NO_BAND
