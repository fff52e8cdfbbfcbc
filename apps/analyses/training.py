"""The job that trains a track's model on its approved timelines, and its steps that any source shares."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from apps.analyses.models import ModelVersion
from apps.analyses.queueing import training_timelines
from apps.analyses.versions import activate_version
from apps.annotations.timelines import segments_of
from apps.cases.models import Case, Track
from apps.jobs.running import Run, Save
from apps.recordings.models import Kind
from apps.recordings.motion import case_motion
from ml.kinematics.recognition import Example, save_model, train
from ml.segmentation.card import Card
from ml.segmentation.segments import Segment


@dataclass(frozen=True)
class Lesson:
    """What a track's model learns from, as it stood when the training began."""

    track: Track
    source: Kind
    label_ids: dict[str, str]
    cases: dict[Case, list[Segment]]

    @property
    def can_hold_out(self) -> bool:
        """Scores must come from unseen people, which can be promised only where each case is one known person's."""
        return all(len(case.participants.all()) == 1 for case in self.cases)


def train_track(run: Run) -> Save:
    lesson = read_lesson(run, Kind.KINEMATICS)
    examples = [
        Example(str(case.pk), performer(case), motion, segments)
        for case, segments in lesson.cases.items()
        if (motion := case_motion(case))
    ]
    model = train(examples, minutes=run.job.options["minutes"], hold_out=lesson.can_hold_out, progress=run.progress)
    save_model(model, run.scratch)
    return keep_version(run, lesson, model.card, run.scratch)


def read_lesson(run: Run, source: Kind) -> Lesson:
    track = Track.objects.get(pk=run.job.subject)
    timelines = list(training_timelines(track, source).select_related("case").prefetch_related("case__participants"))
    # Simulated cases teach a model only where there is nothing real to learn from.
    timelines = [timeline for timeline in timelines if not timeline.case.simulated] or timelines
    label_ids = {label.name: str(label.pk) for label in track.labels.all()}
    return Lesson(track, source, label_ids, {timeline.case: segments_of(timeline) for timeline in timelines})


def performer(case: Case) -> str:
    return " ".join(sorted(str(person.pk) for person in case.participants.all()))


def keep_version(run: Run, lesson: Lesson, card: Card, folder: Path) -> Save:
    version = ModelVersion(
        track=lesson.track,
        source=lesson.source,
        card=msgspec.to_builtins(card),
        label_ids=lesson.label_ids,
        simulated=any(case.simulated for case in lesson.cases),
    )
    run.keep_folder(folder, version.folder)
    return lambda: activate_version(version)
