"""What a track's model learns from, and which of it is held out to score it."""

from dataclasses import dataclass
from uuid import UUID

from apps.analyses.models import HeldOutCase, ModelVersion
from apps.analyses.queueing import training_timelines
from apps.annotations.operators import operator_ranges
from apps.annotations.timelines import segments_of
from apps.cases.models import Case, Track
from apps.recordings.models import Kind
from ml.segmentation.holding_out import Split, split_cases
from ml.segmentation.segments import Segment


@dataclass(frozen=True)
class Lesson:
    """As it stood when the job began."""

    track: Track
    source: Kind
    online: bool
    label_ids: dict[str, str]
    cases: dict[Case, list[Segment]]
    performers: dict[Case, set[str]]

    def performer(self, case: Case) -> str:
        return " ".join(sorted(self.performers[case]))

    def active_version(self) -> ModelVersion | None:
        return self.track.model_versions.filter(source=self.source, is_online=self.online, is_active=True).first()

    def fairest_first(self, cases: list[Case]) -> list[Case]:
        """Those that scored the active models come first, so that versions can be compared. Then those that they have
        not learnt from. The rest are in the order of their ids, which is arbitrary and lasting."""
        active = self.track.model_versions.filter(is_active=True)
        rows = HeldOutCase.objects.filter(model_version__in=active)
        scored = set(rows.values_list("case", flat=True))
        by_rival = set(rows.filter(model_version=self.active_version()).values_list("case", flat=True))
        learnt: set[UUID] = set(active.values_list("cases", flat=True))
        labelled = (case for case in cases if self.cases[case])
        return sorted(
            labelled, key=lambda one: (one.pk not in by_rival, one.pk not in scored, one.pk in learnt, one.pk)
        )

    def split(self, cases: list[Case]) -> Split[Case] | None:
        return split_cases({case: self.performers[case] for case in self.fairest_first(cases)})


def read_lesson(track_id: UUID, source: Kind, *, online: bool = False) -> Lesson:
    track = Track.objects.get(pk=track_id)
    timelines = list(training_timelines(track, source).select_related("case").prefetch_related("case__participants"))
    # Simulated cases teach a model only where there is nothing real to learn from.
    timelines = [timeline for timeline in timelines if not timeline.case.simulated] or timelines
    label_ids = {label.name: str(label.pk) for label in track.labels.all()}
    cases = {timeline.case: segments_of(timeline) for timeline in timelines}
    return Lesson(track, source, online, label_ids, cases, {case: _performers(case) for case in cases})


def _performers(case: Case) -> set[str]:
    """An attending who only watches every case must not make them all one performer's."""
    operators = {str(one.person_id) for one in operator_ranges(case)}
    return operators or {str(person.pk) for person in case.participants.all()}
