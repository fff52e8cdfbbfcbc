"""A person's maneuver beside the same maneuver in a reference case."""

from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import median
from uuid import UUID

from apps.accounts.models import Member
from apps.cases.models import Case, Track
from apps.feedback.advising import NOT_YOURS, advised_of, why_no_advice
from apps.feedback.examples import ReferenceExample, find_examples, typical_example
from apps.feedback.models import Measurement
from apps.feedback.performers import Performer, Showing
from apps.feedback.references import attempt_of, reference_measurements, why_left_out
from apps.feedback.tracks import advised_tracks, noun_of, phase_track
from ml.errors import BadInputError
from ml.kinematics.advice import advise
from ml.kinematics.alignment import PairAlignment, align
from ml.kinematics.performance import Occurrence
from ml.kinematics.warping import TimeLoss, find_losses

NOT_MEASURED = "This case is still being analysed. Try again in a moment."
NO_TRACK = "This procedure has no maneuvers or phases to set side by side."
NO_TIMELINE = "This needs a {noun} timeline of the person's own time. Faculty can label the case, or train a model."
NO_EXAMPLE = "No reference case by another person has this {noun}. Faculty can mark a good case as reference."


@dataclass(frozen=True)
class Wanted:
    """What to show. All that is left out gets a default."""

    person: UUID | None = None
    track: UUID | None = None
    label: str | None = None
    at: float | None = None
    reference: UUID | None = None
    reference_person: UUID | None = None
    reference_at: float | None = None


@dataclass(frozen=True)
class ComparedPair:
    own: Showing
    reference: Showing
    alignment: PairAlignment
    losses: list[TimeLoss]


@dataclass(frozen=True)
class SideBySide:
    notice: str | None  # why there is no pair, and what to do about it
    track: UUID | None = None
    noun: str = "maneuver"
    labels: list[str] = field(default_factory=list)  # those that the person did
    label: str | None = None
    examples: list[ReferenceExample] = field(default_factory=list)  # the most typical first
    finer_track: UUID | None = None  # that of the pair's steps
    pair: ComparedPair | None = None


def side_by_side(case: Case, member: Member, wanted: Wanted) -> SideBySide:
    measurements = list(case.measurements.select_related("person"))
    advised = advised_of(measurements, member)
    if (notice := why_no_advice(case, measurements, advised)) or not advised:
        return SideBySide(notice or NOT_MEASURED)
    by_person = {one.person_id: one for one in advised}
    measurement = by_person.get(wanted.person) if wanted.person else by_person.get(member.person_id, advised[0])
    if measurement is None:
        return SideBySide(NOT_YOURS)
    track, of_phases = _find_track(case, wanted.track)
    if track is None:
        return SideBySide(NO_TRACK)
    noun = noun_of(track)
    own = Performer(measurement, track, member, of_phases=of_phases)
    if not own.occurrences:
        return SideBySide(NO_TIMELINE.format(noun=noun), track.pk, noun)

    references = reference_measurements(case, own.person)
    shown = _find_own(own, wanted) or _most_telling(own, measurement, [] if of_phases else references)
    examples = find_examples(references, shown.label, member, of_phases=of_phases)
    labels = list(dict.fromkeys(one.label for one in own.occurrences))
    found = SideBySide(None, track.pk, noun, labels, shown.label, examples)
    if not examples:
        reasons = why_left_out(case, used={str(one.case_id) for one in references}, person=own.person)
        return replace(found, notice=" ".join([NO_EXAMPLE.format(noun=noun), *reasons]))

    mine, take = own.show(shown), own.take(shown)
    # A reference that has since been withdrawn, or that lacks this maneuver, gives way to the typical one.
    asked = [one for one in examples if one.case == wanted.reference and wanted.reference_person in (None, one.person)]
    example = typical_example(
        asked or examples, video=bool(mine.clips), motion=take.motion is not None, hand=own.person.dominant_hand
    )
    source = next(one for one in references if (one.case_id, one.person_id) == (example.case, example.person))
    other = Performer(source, track, member, of_phases=of_phases)
    match = _find_match(other, own, shown, examples, wanted.reference_at if asked else None)
    if match is None:
        return replace(found, notice=NOT_MEASURED)
    alignment = align(take, other.take(match))
    pair = ComparedPair(mine, other.show(match), alignment, find_losses(alignment.warp))
    return replace(found, finer_track=own.finer_track.pk if own.finer_track else None, pair=pair)


def _find_track(case: Case, wanted: UUID | None) -> tuple[Track | None, bool]:
    """Also whether it is a track of phases beside the one that is advised on."""
    advised, _ = advised_tracks(case)
    if wanted is None or (advised and advised.pk == wanted):
        return advised, False
    phases = phase_track(case)
    if phases is None or phases.pk != wanted:
        raise BadInputError("Only this procedure's maneuvers and phases can be set side by side.")
    return phases, True


def _find_own(own: Performer, wanted: Wanted) -> Occurrence | None:
    """A label that has been renamed since the link was made leaves the time to go by."""
    named = own.named(wanted.label)
    if wanted.at is not None:
        return _nearest(named or own.occurrences, wanted.at)
    return max(named, key=_seconds, default=None)


def _most_telling(own: Performer, measurement: Measurement, references: list[Measurement]) -> Occurrence:
    """The first thing to work on, or else the longest occurrence of what took most time."""
    others = [attempt_of(one, one.performance) for one in references]
    if findings := advise(attempt_of(measurement, measurement.performance), others).work_on:
        return _nearest(own.occurrences, findings[0].start)
    totals: Counter[str] = Counter()
    for one in own.occurrences:
        totals[one.label] += round(1000 * _seconds(one))
    return max(own.named(totals.most_common(1)[0][0]), key=_seconds)


def _find_match(
    other: Performer, own: Performer, shown: Occurrence, examples: list[ReferenceExample], at: float | None
) -> Occurrence | None:
    """By default one that lies between the same maneuvers as the person's, at the reference's usual pace."""
    candidates = other.named(shown.label)
    if candidates and at is not None:
        return _nearest(candidates, at)
    (before, after), around = own.neighbours()[shown.start], other.neighbours()
    typical = median(one.seconds for one in examples)

    def unlikeness(one: Occurrence) -> tuple[bool, int, float]:
        strangers = (around[one.start][0] != before) + (around[one.start][1] != after)
        return not one.complete, strangers, abs(_seconds(one) - typical)

    return min(candidates, key=unlikeness, default=None)


def _nearest(occurrences: list[Occurrence], time: float) -> Occurrence:
    """A link rounds its time, so one just before a start means the occurrence that starts there."""
    time += 0.01
    return min(reversed(occurrences), key=lambda one: max(one.start - time, time - one.end, 0))


def _seconds(occurrence: Occurrence) -> float:
    return occurrence.metrics.duration_s
