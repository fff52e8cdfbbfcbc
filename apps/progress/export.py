"""The cohort as a table: a row for each trainee, step and measure."""

from collections.abc import Iterator

from apps.accounts.models import Member
from apps.progress.cohort import Trainee, trainees_of
from apps.progress.courses import Course
from apps.progress.entries import steps_of
from apps.progress.histories import History
from apps.progress.wording import NAMES, unit_of

OF_PERSON = ("person", "person_id", "procedure", "simulated", "cases", "last_practised", "rubric", "rating_percent")
OF_MEASURE = (
    *("step", "measure", "hand", "unit", "measured_cases", "first", "latest", "trend", "standing"),
    *("reference_low", "reference_high", "reference_cases", "reference_people", "latest_case"),
)
HEADER = (*OF_PERSON, *OF_MEASURE)
DECIMALS = 3


def cohort_rows(member: Member, course: Course) -> Iterator[list[object]]:
    """A trainee with nothing measured still has a row."""
    for trainee in trainees_of(member, course, steps_of(course.procedure)):
        person = _of_person(trainee, course)
        for measure in [_of_measure(history) for history in trainee.histories] or [[None] * len(OF_MEASURE)]:
            yield [*person, *measure]


def _of_person(trainee: Trainee, course: Course) -> list[object]:
    rating = (trainee.rating.rubric, round(trainee.rating.percent, 1)) if trainee.rating else (None, None)
    simulated = "yes" if course.simulated else "no"
    return [trainee.name, str(trainee.id), course.name, simulated, trainee.cases, trainee.last_date, *rating]


def _of_measure(history: History) -> list[object]:
    band = history.band
    reference = (round(band.low, DECIMALS), round(band.high, DECIMALS), band.cases, band.people) if band else [None] * 4
    return [
        history.step.name,
        NAMES[history.topic.metric],
        " and ".join(history.sides),
        unit_of(history.topic.measure),
        len(history.values),
        round(history.values[0], DECIMALS),
        round(history.values[-1], DECIMALS),
        history.trend(),
        history.standing(),
        *reference,
        str(history.entries[-1].case),
    ]
