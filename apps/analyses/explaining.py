"""For each track of a case: where its timeline comes from, or what is missing and how to get it."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from apps.analyses.choosing import candidates
from apps.analyses.models import ModelVersion
from apps.annotations.models import Timeline
from apps.cases.models import Case, Track
from apps.recordings.models import Kind
from apps.video.queueing import VIDEO_JOBS

State = Literal["ready", "waiting", "no_model", "no_kinematics", "no_video", "unsuitable", "stopped"]

NO_PROCEDURE = "Choose this case's procedure to get its timelines."
NO_TRACKS = "This procedure has no tracks yet. An admin can add them under Procedures."
NO_MODEL = "There is no model for this track yet. Once some cases have approved timelines, faculty can train one."
DEMO_MODEL = (
    "This track's model learnt from simulated cases, so it does not label real recordings. "
    "Real cases belong in your own organization."
)
NO_INPUT = "This track's model reads {0}. Add this case's {0} to get a timeline."
OTHER_SOURCE = " Or ask faculty to train a model from {}."
STOPPED = "The analysis did not finish. Its job says why, and can be run again."


@dataclass(frozen=True)
class TrackRecognition:
    track: UUID
    track_name: str
    state: State
    message: str | None
    model_version: UUID | None


@dataclass(frozen=True)
class Recognition:
    tracks: list[TrackRecognition]
    notice: str | None


def explain_recognition(case: Case) -> Recognition:
    if case.procedure is None:
        return Recognition([], NO_PROCEDURE)
    versions = candidates(case)
    tracks = [
        TrackRecognition(track.pk, track.name, *_explain(case, track, versions.get(track.pk, [])))
        for track in case.procedure.tracks.all()
    ]
    return Recognition(tracks, None if tracks else NO_TRACKS)


def _explain(case: Case, track: Track, versions: list[ModelVersion]) -> tuple[State, str | None, UUID | None]:
    if timeline := Timeline.objects.current().filter(case=case, track=track).first():
        return "ready", None, timeline.model_version
    sources = [version.source for version in versions]
    work = case.jobs.active().filter(admins_only=False)
    is_busy = work.exclude(kind__in=[] if Kind.VIDEO in sources else VIDEO_JOBS).exists()
    if not versions:
        if not ModelVersion.objects.labelling().filter(track=track).exists():
            return "no_model", NO_MODEL, None
        # Whether the case is simulated is known only once its files have been read.
        return ("waiting", None, None) if is_busy else ("no_model", DEMO_MODEL, None)
    if is_busy:
        return "waiting", None, versions[0].pk
    inputs = set(case.recordings.ready().values_list("kind", flat=True))
    usable = [version for version in versions if version.source in inputs]
    if not usable:
        message = NO_INPUT.format(" or ".join(sources)) + "".join(OTHER_SOURCE.format(kind) for kind in inputs)
        return "no_kinematics" if Kind.KINEMATICS in sources else "no_video", message, versions[0].pk
    refusals = dict(case.predictions.exclude(refusal="").values_list("model_version", "refusal"))
    if untried := [version for version in usable if version.pk not in refusals]:
        return "stopped", STOPPED, untried[0].pk
    return "unsuitable", " ".join(refusals[version.pk] for version in usable), usable[0].pk
