"""A case's feedback. Advice is worked out when it is asked for, so it follows the reference as that changes."""

from dataclasses import dataclass
from typing import Literal, cast
from uuid import UUID

import msgspec

from apps.accounts.models import Member, Person
from apps.cases.models import Case, Track
from apps.feedback.models import Measurement
from apps.feedback.phases import PhaseDurations, compare_phases
from apps.feedback.tracks import advised_tracks, phase_track
from ml.kinematics.advice import Advice, Attempt, advise
from ml.kinematics.performance import Performance

MAX_REFERENCES = 200

NO_RECORDING = "Upload this case's kinematics or video to get feedback."
NO_OPERATOR = "Nobody is named as operating, so there is no personal feedback. Edit the case to say who operated."
NO_RANGES = "Several people took part. Edit the case to say who operated when, and each gets their own feedback."
NO_PROCEDURE = "Choose this case's procedure, so that it can get a timeline and be compared with reference cases."
NOT_YOURS = "Personal feedback is shown only to the person who operated, and to faculty."
NO_ADVICE = Advice([], [], 0, 0, None)


@dataclass(frozen=True)
class Operator:
    id: UUID
    name: str
    dominant_hand: str


@dataclass(frozen=True)
class PersonalFeedback:
    person: Operator | None  # None where the metrics are the whole case's
    performance: Performance
    advice: Advice
    phases: PhaseDurations | None  # None without a timeline


@dataclass(frozen=True)
class Feedback:
    people: list[PersonalFeedback]
    notice: str | None  # why there is no advice, and what to do about it


def case_feedback(case: Case, member: Member) -> Feedback:
    measurements = list(case.measurements.select_related("person"))
    advised = [one for one in measurements if one.person and (member.is_staff or one.person_id == member.person_id)]
    # A reference is there to be learnt from, so its metrics are open. A colleague's on a shared case are not.
    shown = [one for one in measurements if one in advised or one.person is None or case.is_reference]
    people = [_personal(case, one, with_advice=one in advised and case.procedure_id is not None) for one in shown]
    return Feedback(people, _notice(case, measurements, advised))


def _notice(case: Case, measurements: list[Measurement], advised: list[Measurement]) -> str | None:
    if not measurements:
        return None if case.duration else NO_RECORDING
    if measurements[0].person is None:
        return NO_RANGES if case.participants.count() > 1 else NO_OPERATOR
    if not advised:
        return NOT_YOURS
    return NO_PROCEDURE if case.procedure_id is None else None


def _personal(case: Case, measurement: Measurement, *, with_advice: bool) -> PersonalFeedback:
    person, own = measurement.person, _attempt(measurement, measurement.performance)
    references = _references(case, person) if with_advice and person else None
    advice = NO_ADVICE if references is None else _advice(case, own, references)
    operator = Operator(person.pk, person.name, person.dominant_hand) if person else None
    return PersonalFeedback(operator, own.performance, advice, _phases(case, measurement, references))


def _advice(case: Case, own: Attempt, references: list[Measurement]) -> Advice:
    track, _ = advised_tracks(case)
    noun = track.kind if track and track.kind != Track.Kind.OTHER else "segment"
    return advise(own, [_attempt(one, one.performance) for one in references], noun=noun)


def _phases(case: Case, measurement: Measurement, references: list[Measurement] | None) -> PhaseDurations | None:
    track, own = phase_track(case), _attempt(measurement, measurement.phases)
    if track is None or not own.performance.occurrences:
        return None
    others = None if references is None else [_attempt(one, one.phases) for one in references]
    return compare_phases(track.name, own, others)


def _references(case: Case, person: Person) -> list[Measurement]:
    cases = Case.objects.filter(procedure=case.procedure_id, is_reference=True, simulated=case.simulated)
    measurements = Measurement.objects.filter(case__in=cases.exclude(participants=person), person__isnull=False)
    return list(measurements.select_related("person").order_by("-case__date")[:MAX_REFERENCES])


def _attempt(measurement: Measurement, performance: bytes | memoryview) -> Attempt:
    hand = measurement.person.dominant_hand if measurement.person else ""
    return Attempt(
        performance=msgspec.json.decode(performance, type=Performance),
        dominant_hand=cast(Literal["left", "right"] | None, hand or None),
        performer=str(measurement.person_id),
        case=str(measurement.case_id),
    )
