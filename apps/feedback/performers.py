"""One person's side of a comparison: their occurrences of a maneuver, and what was recorded of them."""

from dataclasses import dataclass
from uuid import UUID

from apps.accounts.models import Member
from apps.annotations.operators import operator_ranges
from apps.cases.models import Track
from apps.feedback.measuring import current_segments
from apps.feedback.models import Measurement
from apps.feedback.references import attempt_of
from apps.feedback.tracks import finer_track
from apps.recordings.models import Recording
from apps.recordings.motion import case_motion
from apps.video.streams import main_stream
from ml.kinematics.alignment import Take
from ml.kinematics.metrics import measure_performance
from ml.kinematics.performance import Occurrence
from ml.segmentation.segments import Segment


@dataclass(frozen=True)
class FootagePart:
    """One part of the case's main video. Case time = its own time + offset."""

    id: UUID
    url: str
    offset: float
    duration: float


@dataclass(frozen=True)
class FinerStep:
    label: str
    start: float
    end: float


@dataclass(frozen=True)
class Showing:
    """The occurrence that is shown. Times are on its own case's clock."""

    case: UUID
    person: UUID
    person_name: str
    start: float
    end: float
    complete: bool  # False where the person did only a part of it
    number: int  # among the person's occurrences of this label, from 1
    count: int
    previous: float | None  # when the one before starts
    next: float | None
    steps: list[FinerStep]  # the finer track within it
    clips: list[FootagePart]  # those that the member may watch
    withheld: bool  # there is footage of it that the member may not watch


class Performer:
    def __init__(self, measurement: Measurement, track: Track, member: Member, *, of_phases: bool) -> None:
        assert measurement.person
        case = self.case = measurement.case
        self.person = measurement.person
        self._stream = main_stream(case)
        self._watchable = set(Recording.objects.watchable_by(member).filter(case=case).values_list("pk", flat=True))
        self.finer_track = finer_track(case, track)
        self._finer = current_segments(case, self.finer_track)
        if of_phases:  # the measurement holds only their totals
            ranges = [(one.start, one.end) for one in operator_ranges(case) if one.person_id == self.person.pk]
            performance = measure_performance(None, ranges=ranges, maneuvers=current_segments(case, track))
        else:
            performance = attempt_of(measurement, measurement.performance).performance
        self.occurrences = performance.occurrences

    def named(self, label: str | None) -> list[Occurrence]:
        return [one for one in self.occurrences if one.label == label]

    def neighbours(self) -> dict[float, tuple[str | None, str | None]]:
        """The labels before and after each occurrence, by its start."""
        labels = [None, *(one.label for one in self.occurrences), None]
        return {one.start: (labels[index], labels[index + 2]) for index, one in enumerate(self.occurrences)}

    def show(self, shown: Occurrence) -> Showing:
        starts = [None, *(one.start for one in self.named(shown.label)), None]
        number = starts.index(shown.start)
        parts = self._stream.recordings if self._stream else []
        parts = [one for one in parts if one.offset < shown.end and shown.start < one.end]
        return Showing(
            case=self.case.pk,
            person=self.person.pk,
            person_name=self.person.name,
            start=shown.start,
            end=shown.end,
            complete=shown.complete,
            number=number,
            count=len(starts) - 2,
            previous=starts[number - 1],
            next=starts[number + 1],
            steps=[
                FinerStep(one.label, max(one.start, shown.start), min(one.end, shown.end)) for one in self._steps(shown)
            ],
            clips=[
                FootagePart(one.pk, one.playback_url, one.offset, one.duration or 0)
                for one in parts
                if one.pk in self._watchable
            ],
            withheld=any(one.pk not in self._watchable for one in parts),
        )

    def take(self, shown: Occurrence) -> Take:
        motion = case_motion(self.case)
        return Take(shown.start, shown.end, self.person.dominant_hand, motion, self._steps(shown))

    def _steps(self, shown: Occurrence) -> list[Segment]:
        return [one for one in self._finer if one.start < shown.end and shown.start < one.end]
