"""A case's room: its figures, or what is missing and how to get it."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.urls import reverse

from apps.accounts.models import Member
from apps.cases.models import Case
from apps.jobs.models import ACTIVE, Job, Status
from apps.recordings.models import Recording, RoomKind
from apps.rooms.models import Room
from apps.rooms.serializers import plan_url
from apps.tracking.editing import ShownEdit, edited_tracks
from apps.tracking.inputs import Filmed, filmed_in, tracking_basis
from apps.tracking.measuring import case_figures
from apps.tracking.queueing import NoPoseWeightsError
from ml.room.figures.summing import RoomFigures
from ml.room.zones import ZoneKind

State = Literal["no_room", "no_recordings", "needs_calibration", "needs_weights", "processing", "failed", "ready"]

NO_ROOM = "This case has no room yet. Choose one, and an admin can add its cameras' recordings."
NO_RECORDINGS = "An admin can add each camera's video, or its detections."
NO_CALIBRATION = "An admin must calibrate {} before the staff can be followed. The work then goes on by itself."
NO_WEIGHTS = "Finding people in video needs pose weights. Once an admin has fetched them, the work goes on by itself."
STOPPED = "The work on this room did not finish. An admin can see why, and run it again."
CANCELLED = "This was cancelled. Run its job again, or delete the recording."
CUT_OFF = "The video of {} is cut off or damaged. Only what could be decoded counts."


@dataclass(frozen=True)
class PlanZone:
    name: str
    kind: ZoneKind
    outline: list[list[float]]


@dataclass(frozen=True)
class RoomPlan:
    id: UUID
    name: str
    width: float
    length: float
    origin_x: float
    origin_y: float
    zones: list[PlanZone]
    plan_url: str | None


@dataclass(frozen=True)
class RoomRecording:
    id: UUID
    camera: UUID
    camera_name: str
    kind: Literal["room_video", "room_detections"]
    part: int
    offset: float
    duration: float | None
    status: Literal["processing", "ready", "failed"]
    message: str
    playback_url: str | None


@dataclass(frozen=True)
class CaseRoom:
    state: State
    message: str | None
    progress: float | None
    job: UUID | None  # the one that stopped, for admins
    warnings: list[str]  # such as views that disagree
    version: str | None  # of the tracks and their edits; an edit must name it
    room: RoomPlan | None
    recordings: list[RoomRecording]  # for admins
    edits: list[ShownEdit]
    figures: RoomFigures | None


def case_room(case: Case, member: Member) -> CaseRoom:
    if case.room is None:
        return CaseRoom("no_room", NO_ROOM, None, None, [], None, None, [], [], None)
    cameras = filmed_in(case)
    parts = [(one, part) for one in cameras for part in one.parts]
    edited = edited_tracks(case) if tracking_basis(cameras) else None
    steps = [part.job for _, part in parts if part.job]
    tracking = case.jobs.filter(kind="tracking").first()
    state, message, stopped = ("ready", None, None) if edited else _hindrance(cameras, [*steps, tracking], member)
    warnings = [CUT_OFF.format(part.name) for _, part in parts if part.partial]
    return CaseRoom(
        state=state,
        message=message,
        progress=_progress(steps, tracking) if state == "processing" else None,
        job=stopped.pk if stopped and member.is_admin else None,
        warnings=[*edited.roster.tracks.warnings, *warnings] if edited else warnings,
        version=edited.version if edited else None,
        room=_plan(case.room),
        recordings=[_recording(one, part) for one, part in parts] if member.is_admin else [],
        edits=edited.edits if edited else [],
        figures=case_figures(case, edited, case.room.floor) if edited else None,
    )


def _hindrance(cameras: list[Filmed], jobs: list[Job | None], member: Member) -> tuple[State, str | None, Job | None]:
    if not cameras:
        return "no_recordings", NO_RECORDINGS, None
    stopped = [job for job in jobs if job and job.status in (Status.FAILED, Status.CANCELLED)]
    for job in stopped:
        if job.error_type != NoPoseWeightsError.__name__:
            return "failed", f"{job.title}: {job.error or CANCELLED}" if member.is_admin else STOPPED, job
    if stopped:
        return "needs_weights", stopped[0].error if member.is_admin else NO_WEIGHTS, stopped[0]
    if names := [f'"{one.camera.name}"' for one in cameras if not one.calibration]:
        return "needs_calibration", NO_CALIBRATION.format(" and ".join(names)), None
    return "processing", None, None


def _progress(steps: list[Job], tracking: Job | None) -> float:
    """Finding people is most of the work."""
    found = sum(job.progress for job in steps if job.kind in ("people", "detections")) / max(len(steps), 1)
    return 0.9 * found + 0.1 * (tracking.progress if tracking else 0)


def _plan(room: Room) -> RoomPlan:
    zones = [PlanZone(**zone) for zone in room.zones]
    return RoomPlan(room.pk, room.name, room.width, room.length, room.origin_x, room.origin_y, zones, plan_url(room))


def _recording(filmed: Filmed, recording: Recording) -> RoomRecording:
    job = recording.job
    has_stopped = job is not None and job.status in (Status.FAILED, Status.CANCELLED)
    return RoomRecording(
        id=recording.pk,
        camera=filmed.camera.pk,
        camera_name=filmed.camera.name,
        kind="room_video" if recording.kind == RoomKind.VIDEO else "room_detections",
        part=recording.part,
        offset=recording.offset,
        duration=recording.duration,
        status="failed" if has_stopped else "processing" if job and job.status in ACTIVE else "ready",
        message=(job.error or CANCELLED) if job and has_stopped else "",
        playback_url=reverse("recording-playback", args=[recording.pk]) if recording.derived else None,
    )
