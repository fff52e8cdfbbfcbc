"""The job that measures each person's time in a case."""

from collections import defaultdict
from uuid import UUID

import msgspec

from apps.annotations.models import Timeline
from apps.annotations.operators import operator_ranges
from apps.annotations.timelines import segments_of
from apps.cases.models import Case, Track
from apps.feedback.models import Measurement
from apps.jobs.running import Run, Save
from apps.recordings.motion import case_motion
from ml.kinematics.metrics import measure_performance
from ml.segmentation.segments import Segment

ADVISED_KINDS = (Track.Kind.MANEUVER, Track.Kind.PHASE, Track.Kind.OTHER, Track.Kind.GESTURE)  # best first


def measure_case(run: Run) -> Save:
    case = Case.objects.get(pk=run.job.subject)
    motion = case_motion(case)
    maneuvers, gestures = _timelines(case)
    own_time: dict[UUID | None, list[tuple[float, float]]] = defaultdict(list)
    for one in operator_ranges(case):
        own_time[one.person_id].append((one.start, one.end))
    if not own_time and case.duration:
        own_time[None].append((0, case.duration))
    measurements: list[Measurement] = []
    for person, ranges in own_time.items():
        run.progress(len(measurements) / len(own_time))
        performance = measure_performance(motion, ranges=ranges, maneuvers=maneuvers, gestures=gestures)
        measurements.append(Measurement(case=case, person_id=person, performance=msgspec.json.encode(performance)))

    def save() -> None:
        case.measurements.all().delete()
        Measurement.objects.bulk_create(measurements)

    return save


def _timelines(case: Case) -> tuple[list[Segment], list[Segment]]:
    """The segments to advise on, and the finer ones within them. The procedure decides, so all its cases agree."""
    tracks = sorted(
        Track.objects.filter(procedure=case.procedure_id),
        key=lambda track: ADVISED_KINDS.index(Track.Kind(track.kind)),
    )
    finer = [track for track in tracks[1:] if track.kind == Track.Kind.GESTURE]
    return _segments(case, tracks), _segments(case, finer)


def _segments(case: Case, tracks: list[Track]) -> list[Segment]:
    timeline = Timeline.objects.current().filter(case=case, track__in=tracks[:1]).first()
    return segments_of(timeline) if timeline else []
