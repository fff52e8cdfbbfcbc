"""For each track of a case: where its timeline comes from, or what is missing and how to get it."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from apps.analyses.models import ModelVersion
from apps.annotations.models import Timeline
from apps.cases.models import Case, Track
from apps.recordings.models import Kind

State = Literal["ready", "waiting", "no_model", "no_kinematics", "unsuitable", "stopped"]

NO_PROCEDURE = "Choose this case's procedure to get its timelines."
NO_TRACKS = "This procedure has no tracks yet. An admin can add them under Procedures."
NO_MODEL = (
    "There is no model for this track yet. Once cases with kinematics have approved timelines, faculty can train one."
)
DEMO_MODEL = (
    "This track's model learnt from simulated cases, so it does not label real recordings. "
    "Real cases belong in your own organization."
)
NO_KINEMATICS = "This track's model reads kinematics. Add this case's kinematics to get a timeline."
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
    tracks = [TrackRecognition(track.pk, track.name, *_explain(case, track)) for track in case.procedure.tracks.all()]
    return Recognition(tracks, None if tracks else NO_TRACKS)


def _explain(case: Case, track: Track) -> tuple[State, str | None, UUID | None]:
    if timeline := Timeline.objects.current().filter(case=case, track=track).first():
        return "ready", None, timeline.model_version
    version = ModelVersion.objects.fit_for(case).filter(track=track).first()
    is_busy = case.jobs.active().exists()
    if version is None:
        if not track.model_versions.filter(is_active=True).exists():
            return "no_model", NO_MODEL, None
        # Whether the case is simulated is known only once its files have been read.
        return ("waiting", None, None) if is_busy else ("no_model", DEMO_MODEL, None)
    if is_busy:
        return "waiting", None, version.pk
    if refusal := case.refusals.filter(model_version=version).first():
        return "unsuitable", refusal.message, version.pk
    if not case.recordings.ready().filter(kind=Kind.KINEMATICS).exists():
        return "no_kinematics", NO_KINEMATICS, version.pk
    return "stopped", STOPPED, version.pk
