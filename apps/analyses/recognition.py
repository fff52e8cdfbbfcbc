"""The job that runs a procedure's models on a case."""

from dataclasses import replace
from functools import cached_property, lru_cache

import msgspec

from apps.analyses.choosing import candidates
from apps.analyses.models import ModelVersion, Prediction
from apps.analyses.queueing import queue_recognition
from apps.annotations.models import Source, Timeline
from apps.annotations.timelines import write_timeline
from apps.cases.models import Case
from apps.core.files import local_path
from apps.core.fingerprints import fingerprint
from apps.jobs.models import Queue
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from apps.recordings.models import Kind
from apps.recordings.motion import case_motion
from apps.video.streams import main_stream
from ml.kinematics.motion import Motion
from ml.kinematics.recognition import Model, UnsuitableRecordingError, load_model, recognize
from ml.progress import Progress, part_of
from ml.segmentation.segments import Segment


def recognize_case(run: Run) -> Save:
    """Any change to the case supersedes this run, so what it saves is never out of date.

    On the short queue it saves what needs no video model to be run, and then moves to the long one.
    """
    case = Case.objects.get(pk=run.job.subject)
    by_people = set(Timeline.objects.current().by_people().filter(case=case).values_list("track", flat=True))
    tracks = [versions for track, versions in candidates(case).items() if track not in by_people]
    reader = Reader(case, run)
    predictions = []
    for index, versions in enumerate(tracks):
        for version in versions:
            if prediction := reader.predict(version, part_of(run.progress, index, len(tracks))):
                predictions.append(prediction)
                if not prediction.refusal:
                    break

    def save() -> None:
        case.timelines.automatic().exclude(track__in=by_people).delete()  # those stay, to compare the person's with
        case.predictions.all().delete()
        Prediction.objects.bulk_create(predictions)
        for prediction in predictions:
            if not prediction.refusal:
                _write(case, prediction)
        queue = Queue.BULK if run.job.is_bulk else Queue.SHORT
        queue_job("metrics", case.pk, owner=case, title="Measure the movements", queue=queue)
        if reader.has_long_work_left:
            queue_recognition(case, Queue.LONG)

    return save


class Reader:
    """Runs models on one case, unless they have already seen it as it is."""

    def __init__(self, case: Case, run: Run) -> None:
        self.case = case
        self.run = run
        self.stream = main_stream(case)
        self.has_long_work_left = False

    @cached_property
    def motion(self) -> Motion | None:
        return case_motion(self.case)

    def predict(self, version: ModelVersion, progress: Progress) -> Prediction | None:
        """None where the model has nothing to read, or not on this queue."""
        progress(0)
        scans = self.stream.scans if self.stream and version.source == Kind.VIDEO else []
        kinematics = self.case.recordings.motion_parts() if version.takes_kinematics else ()
        if not (scans if version.source == Kind.VIDEO else kinematics):
            return None
        basis = fingerprint([(scan.recording_id, scan.recording.offset, *scan.blanked) for scan in scans], kinematics)
        if earlier := self.case.predictions.filter(model_version=version, basis=basis).first():
            return earlier
        if version.source == Kind.VIDEO and self.run.job.queue == Queue.SHORT:
            self.has_long_work_left = True
            return None
        prediction = Prediction(case=self.case, model_version=version, basis=basis)
        try:
            prediction.segments = msgspec.to_builtins(self._segments(version, progress))
        except UnsuitableRecordingError as error:
            prediction.refusal = str(error)
        return prediction

    def _segments(self, version: ModelVersion, progress: Progress) -> list[Segment]:
        if version.source == Kind.KINEMATICS:
            assert self.motion
            return recognize(_load(version.folder), self.motion)
        from apps.analyses.video_recognition import recognize_stream  # slow to import, and never needed for short work

        assert self.stream
        motion = self.motion if version.takes_kinematics else None
        return recognize_stream(version, self.stream, motion, self.run.scratch, progress)


@lru_cache(maxsize=16)
def _load(folder: str) -> Model:
    return load_model(local_path(folder))


def _write(case: Case, prediction: Prediction) -> None:
    version = prediction.model_version
    segments = msgspec.convert(prediction.segments, list[Segment])
    write_timeline(
        case,
        version.track,
        _renamed(segments, version.names_now()),
        source=Source.MODEL,
        source_name=version.name,
        model_version=version.pk,
        anchor=version.source,
        is_current=True,
    )


def _renamed(segments: list[Segment], names: dict[str, str]) -> list[Segment]:
    """Where two labels have been merged, the border between them is none any more."""
    renamed: list[Segment] = []
    for previous, segment in zip([None, *segments], segments, strict=False):
        name = names[segment.label]
        if previous and previous.label != segment.label and (name, segment.start) == (renamed[-1].label, previous.end):
            least = min(renamed[-1].confidence or 0, segment.confidence or 0)
            renamed[-1] = replace(renamed[-1], end=segment.end, confidence=least)
        else:
            renamed.append(replace(segment, label=name))
    return renamed
