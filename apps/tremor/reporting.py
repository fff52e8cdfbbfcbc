"""A case's steadiness as one member may see it. Comparisons are made on request, so they follow the reference."""

from dataclasses import dataclass
from uuid import UUID

import msgspec

from apps.accounts.models import Member, Person
from apps.cases.models import Case
from apps.feedback.advising import NOT_YOURS
from apps.jobs.models import Job
from apps.tremor.comparing import compare_conditions, compare_with_earlier, compare_with_reference
from apps.tremor.exercises import known_conditions
from apps.tremor.history import steadiness_over_time
from apps.tremor.inputs import Inputs, Instrument, Range, case_inputs
from apps.tremor.measuring import JOB, MOVING, exercise_of
from apps.tremor.models import Exercise, Reading
from apps.tremor.results import (
    CaseSteadiness,
    SteadinessComparisons,
    SteadinessFigures,
    SteadinessSession,
    TremorSource,
)
from ml.errors import UnsuitableRecordingError
from ml.tremor.results import RATE, Steadiness
from ml.tremor.steadiness import measure_steadiness

MOST_OTHER_CASES = 50

NO_SIGNAL = f"Tremor is measured from kinematics of {RATE} Hz or more, and this case has none."
NO_SUCH_SOURCE = "That person or instrument has no measurement here."
STOPPED = "The measurement did not finish. Run it again under Jobs."
NOBODYS = "Nobody is named as operating in this time, so it is not compared. Edit the case to say who operated."
NO_PROCEDURE = "Choose this case's procedure, so that it can be compared with reference cases and other sessions."


@dataclass(frozen=True)
class Question:
    """What is left out is chosen for the member: their own time, and the dominant hand."""

    person: UUID | None = None
    stream: str | None = None
    side: str | None = None
    chosen: Range | None = None
    task: str | None = None  # of the chosen range


def case_steadiness(case: Case, member: Member, question: Question) -> CaseSteadiness:
    inputs = case_inputs(case)
    if not inputs.streams:
        waiting = Job.objects.active().filter(case=case, kind__in=["store", "signals"], admins_only=False).exists()
        return CaseSteadiness(False, waiting, False, inputs.problem or NO_SIGNAL, "", [], [], None, None)
    exercise = exercise_of(case)
    readings = list(case.tremor_readings.defer("steadiness"))
    sources = open_sources(case, member, inputs, question.chosen)
    source = choose_source(sources, member, question, readings)
    waiting = not readings and Job.objects.active().filter(case=case, kind=JOB).exists()
    figures, notice = None, None
    if source is None:
        notice = NO_SUCH_SOURCE if sources else NOT_YOURS
    elif question.chosen or not waiting:
        try:
            figures, notice = _figures(exercise, member, source, *_measure(inputs, exercise, source, question))
        except UnsuitableRecordingError as refusal:
            notice = str(refusal)
    measured = [reading for reading in readings if not reading.problem]
    only_holds = bool(measured) and not any(one.moving for one in measured) and not case.timelines.exists()
    conditions = known_conditions(case, member)
    return CaseSteadiness(True, waiting, only_holds, notice, exercise.condition, conditions, sources, source, figures)


def open_sources(case: Case, member: Member, inputs: Inputs, chosen: Range | None) -> list[TremorSource]:
    return [
        TremorSource(person, inputs.names.get(person), instrument.stream, instrument.side)
        for person in inputs.people_in(chosen)
        if member.is_staff or case.is_reference or person in (None, member.person_id)
        for instrument in inputs.instruments
    ]


def choose_source(
    sources: list[TremorSource], member: Member, question: Question, readings: list[Reading]
) -> TremorSource | None:
    matching = [
        one
        for one in sources
        if question.person in (None, one.person)
        and question.stream in (None, one.stream)
        and question.side in (None, one.side)
    ]
    dominant = set(Person.objects.filter(pk__in=[one.person for one in matching]).values_list("pk", "dominant_hand"))
    refused = {(one.person_id, one.stream, one.side) for one in readings if one.problem}

    def distance(one: TremorSource) -> tuple[bool, ...]:
        is_refused = (one.person, one.stream, one.side) in refused
        return one.person != member.person_id, is_refused, (one.person, one.side) not in dominant

    return min(matching, key=distance, default=None)


def _measure(inputs: Inputs, exercise: Exercise, source: TremorSource, question: Question) -> tuple[Steadiness, bool]:
    """The figures, and whether a person said what the task was. A range may be a hold within a moving task."""
    instrument = Instrument(source.stream, source.side)
    if question.chosen:
        prepared = inputs.prepare(source.person, instrument, question.chosen)
        return measure_steadiness(prepared, moving=MOVING.get(question.task)), question.task is not None
    reading = exercise.case.tremor_readings.filter(person=source.person, stream=source.stream, side=source.side).first()
    if reading is None or reading.problem:
        raise UnsuitableRecordingError(reading.problem if reading else STOPPED)
    return msgspec.json.decode(reading.steadiness, type=Steadiness), instrument.key in exercise.tasks


def _figures(
    exercise: Exercise, member: Member, source: TremorSource, found: Steadiness, corrected: bool
) -> tuple[SteadinessFigures, str | None]:
    case = exercise.case
    uncompared = SteadinessFigures(found, corrected, None, [])
    if source.person is None:
        return uncompared, NOBODYS
    if not member.is_staff and source.person != member.person_id:
        return uncompared, None
    if case.procedure_id is None:
        return uncompared, NO_PROCEDURE
    place = (case.pk, case.title, case.date, case.procedure_id, source.stream, source.side, exercise.condition)
    own = SteadinessSession(*place, found.moving, found.rms, found.band_rms)
    like = {"stream": source.stream, "side": source.side, "case__simulated": case.simulated}
    sessions = steadiness_over_time(member, source.person, case.procedure_id, **like)
    others = [one for one in sessions if one.case != case.pk]
    later_that_day = Case.objects.filter(participants=source.person, date=case.date, created_at__gt=case.created_at)
    later = set(later_that_day.values_list("pk", flat=True))
    before = [one for one in others if one.date <= case.date and one.case not in later]
    reference = compare_with_reference(case, Person.objects.get(pk=source.person), own)
    comparisons = SteadinessComparisons(
        reference=None if isinstance(reference, str) else reference,
        no_reference=reference if isinstance(reference, str) else None,
        earlier=compare_with_earlier(own, before),
        conditions=compare_conditions(own, others),
    )
    nearest = sorted(others, key=lambda one: abs(one.date - case.date))[:MOST_OTHER_CASES]
    return SteadinessFigures(found, corrected, comparisons, nearest), None
