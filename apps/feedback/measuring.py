"""The job that measures each person's time in a case."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

import msgspec

from apps.annotations.models import Timeline
from apps.annotations.operators import operator_ranges
from apps.annotations.timelines import segments_of
from apps.cases.models import Case, Track
from apps.feedback.events import case_measured
from apps.feedback.models import Measurement
from apps.feedback.tracks import advised_tracks, phase_track
from apps.jobs.running import Run, Save
from apps.recordings.motion import case_motion
from ml.kinematics.metrics import COMPLETE_SHARE, measure_performance
from ml.kinematics.performance import Metrics, Occurrence, Performance
from ml.segmentation.segments import Segment


def measure_case(run: Run) -> Save:
    case = Case.objects.get(pk=run.job.subject)
    motion = case_motion(case)
    maneuvers, gestures, phases = (
        current_segments(case, track) for track in (*advised_tracks(case), phase_track(case))
    )
    own_time: dict[UUID | None, list[tuple[float, float]]] = defaultdict(list)
    for one in operator_ranges(case):
        own_time[one.person_id].append((one.start, one.end))
    if not own_time and case.duration:
        own_time[None].append((0, case.duration))
    measurements: list[Measurement] = []
    for person, ranges in own_time.items():
        run.progress(len(measurements) / len(own_time))
        performance = measure_performance(motion, ranges=ranges, maneuvers=maneuvers, gestures=gestures)
        measurement = Measurement(case=case, person_id=person, performance=msgspec.json.encode(performance))
        measurement.phases = msgspec.json.encode(measure_phases(phases, ranges))
        measurements.append(measurement)

    def save() -> None:
        case.measurements.all().delete()
        Measurement.objects.bulk_create(measurements)
        case_measured.send(Case, case=case, measurements=measurements)

    return save


def measure_phases(segments: Sequence[Segment], ranges: Sequence[tuple[float, float]]) -> Performance:
    """One occurrence for each phase, since going back to a phase is more of that phase and not a second, short one."""
    own = measure_performance(None, ranges=ranges, maneuvers=segments)
    totals = []
    for label in dict.fromkeys(occurrence.label for occurrence in own.occurrences):
        stretches = [occurrence for occurrence in own.occurrences if occurrence.label == label]
        seconds = sum(stretch.metrics.duration_s for stretch in stretches)
        everyones = sum(segment.end - segment.start for segment in segments if segment.label == label)
        is_complete = seconds >= COMPLETE_SHARE * everyones
        totals.append(
            Occurrence(label, stretches[0].start, stretches[-1].end, Metrics(seconds, {}, None, None), is_complete)
        )
    return Performance(own.whole, totals, own.complete)


def current_segments(case: Case, track: Track | None) -> list[Segment]:
    timeline = Timeline.objects.current().filter(case=case, track=track).first()
    return segments_of(timeline) if timeline else []
