"""A case's feedback. Advice is worked out when it is asked for, so it follows the reference as that changes."""

from dataclasses import dataclass, replace
from uuid import UUID

from apps.accounts.models import Member, Person
from apps.cases.models import Case
from apps.feedback.models import Measurement
from apps.feedback.phases import PhaseDurations, compare_phases
from apps.feedback.references import attempt_of, reference_measurements, why_left_out
from apps.feedback.tracks import advised_tracks, noun_of, phase_track
from ml.kinematics.advice import Advice, Attempt, advise
from ml.kinematics.comparison import MIN_CASES, Readings
from ml.kinematics.performance import Performance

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
    examples: list[str]  # the maneuvers that a reference case has, to watch side by side


@dataclass(frozen=True)
class Feedback:
    people: list[PersonalFeedback]
    notice: str | None  # why there is no advice, and what to do about it
    procedure: UUID | None  # whose reference it is compared with


def case_feedback(case: Case, member: Member) -> Feedback:
    measurements = list(case.measurements.select_related("person"))
    advised = advised_of(measurements, member)
    # A reference is there to be learnt from, so its metrics are open. A colleague's on a shared case are not.
    shown = [one for one in measurements if one in advised or one.person is None or case.is_reference]
    people = [_personal(case, one, with_advice=one in advised and case.procedure_id is not None) for one in shown]
    return Feedback(people, why_no_advice(case, measurements, advised), case.procedure_id)


def without_occurrence_hands(feedback: Feedback) -> Feedback:
    """They are most of a long case's answer, and only a table of metrics needs them."""

    def lighter(performance: Performance) -> Performance:
        occurrences = [replace(one, metrics=replace(one.metrics, hands={})) for one in performance.occurrences]
        return replace(performance, occurrences=occurrences)

    return replace(feedback, people=[replace(one, performance=lighter(one.performance)) for one in feedback.people])


def advised_of(measurements: list[Measurement], member: Member) -> list[Measurement]:
    """Those whose comparison with the reference the member may see."""
    return [one for one in measurements if one.person and (member.is_staff or one.person_id == member.person_id)]


def why_no_advice(case: Case, measurements: list[Measurement], advised: list[Measurement]) -> str | None:
    if not measurements:
        return None if case.duration else NO_RECORDING
    if measurements[0].person is None:
        return NO_RANGES if case.participants.count() > 1 else NO_OPERATOR
    if not advised:
        return NOT_YOURS
    return NO_PROCEDURE if case.procedure_id is None else None


def _personal(case: Case, measurement: Measurement, *, with_advice: bool) -> PersonalFeedback:
    person, own = measurement.person, attempt_of(measurement, measurement.performance)
    references = reference_measurements(case, person) if with_advice and person else None
    others = [attempt_of(one, one.performance) for one in references or []]
    advice = _advice(case, person, own, others) if person and with_advice else NO_ADVICE
    operator = Operator(person.pk, person.name, person.dominant_hand) if person else None
    examples = sorted({label for one in others for label in Readings(one).by_label})
    return PersonalFeedback(operator, own.performance, advice, _phases(case, measurement, references), examples)


def _advice(case: Case, person: Person, own: Attempt, references: list[Attempt]) -> Advice:
    track, _ = advised_tracks(case)
    if track is None:
        return NO_ADVICE  # an exercise without steps, such as holding still, lacks nothing
    advice = advise(own, references, noun=noun_of(track))
    if advice.reference_cases >= MIN_CASES:
        return advice
    reasons = why_left_out(case, used={one.case for one in references}, person=person)
    return replace(advice, next_step=" ".join([advice.next_step or "", *reasons]))


def _phases(case: Case, measurement: Measurement, references: list[Measurement] | None) -> PhaseDurations | None:
    track, own = phase_track(case), attempt_of(measurement, measurement.phases)
    if track is None or not own.performance.occurrences:
        return None
    others = None if references is None else [attempt_of(one, one.phases) for one in references]
    return compare_phases(track.name, own, others)
