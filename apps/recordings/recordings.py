"""Adding, changing and deleting recordings."""

from dataclasses import dataclass
from itertools import count
from pathlib import PurePath
from typing import IO, Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from apps.accounts.models import Member
from apps.cases.cases import drop_reference_if_uncleared
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.core import files
from apps.core.problems import Conflict, TooLarge
from apps.jobs.models import Job, Queue
from apps.jobs.queueing import queue_job
from apps.recordings.models import DEFAULT_STREAMS, Kind, Recording, RoomKind, Upload
from apps.recordings.placing import place_recordings, place_room_recordings
from apps.rooms.models import Camera
from ml.errors import BadInputError
from ml.video.formats import VIDEO_SUFFIXES

LONG_WORK_BYTES = 300 * 1024**2
STEPS = {
    "store": "Store",
    "signals": "Read",
    "playback": "Make a playback copy of",
    "detections": "Read the detections of",
    "people": "Find the people in",
}
FIRST_STEPS: dict[str, str] = {
    Kind.VIDEO: "playback",
    Kind.KINEMATICS: "signals",
    RoomKind.VIDEO: "playback",
    RoomKind.DETECTIONS: "detections",
}


@dataclass(frozen=True)
class Arrival:
    """What the sender says of a file."""

    filename: str
    kind: str | None = None
    stream: str | None = None
    part: int | None = None
    offset: float | None = None
    camera: Camera | None = None
    fps: float | None = None
    image_size: tuple[int, int] | None = None


def check_size(size: int) -> None:
    if size == 0:
        raise BadInputError("The file is empty.")
    if size > settings.MAX_UPLOAD_BYTES:
        raise TooLarge(f"A file may have up to {settings.MAX_UPLOAD_BYTES // 1024**3} GB.")


def new_recording(case: Case, arrival: Arrival, *, size: int, member: Member | None) -> Recording:
    """An unsaved recording, in a place that no other has."""
    is_video = PurePath(arrival.filename).suffix.lower() in VIDEO_SUFFIXES
    if camera := arrival.camera:
        kind = arrival.kind or (RoomKind.VIDEO if is_video else RoomKind.DETECTIONS).value
        stream = str(camera.pk)  # which no other stream's name can clash with, and so betray
    else:
        kind = arrival.kind or (Kind.VIDEO if is_video else Kind.KINEMATICS).value
        # Two files are parts of one stream only where the sender says so: they may as well be two cameras.
        stream = arrival.stream or (DEFAULT_STREAMS[kind] if arrival.part is not None else _free_stream(case, kind))
    last_part = case.recordings.filter(stream=stream).aggregate(last=Max("part"))["last"] or 0
    part = last_part + 1 if arrival.part is None else arrival.part
    recording = Recording(case=case, kind=kind, stream=stream, part=part, given_offset=arrival.offset)
    recording.filename, recording.size, recording.uploaded_by = arrival.filename, size, member
    if camera:
        _attach_camera(recording, camera, arrival)
    _check_place(recording)
    return recording


def _attach_camera(recording: Recording, camera: Camera, arrival: Arrival) -> None:
    if recording.case.room_id not in (None, camera.room_id):
        raise BadInputError(f'The camera "{camera.name}" is in another room than this case.')
    recording.camera = camera
    if recording.kind == RoomKind.DETECTIONS:
        sizes = [arrival.image_size] if arrival.image_size else camera.known_sizes()
        recording.fps, recording.image_size = arrival.fps, sizes[0] if len(sizes) == 1 else None
        if recording.fps is None:
            raise BadInputError("Detections have frame numbers and no times. Give their video's frame rate as fps.")
        if recording.image_size is None:
            raise BadInputError("Give the size of the frames that these detections are of: image_width, image_height.")


def _free_stream(case: Case, kind: str) -> str:
    taken = set(case.recordings.values_list("stream", flat=True))
    names = (DEFAULT_STREAMS[kind] + (f" {number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name not in taken)


def _check_place(recording: Recording) -> None:
    others = recording.case.recordings.filter(stream=recording.stream).exclude(pk=recording.pk)
    name = f'The camera "{recording.camera.name}"' if recording.camera else f'The stream "{recording.stream}"'
    if other := others.exclude(kind=recording.kind).first():
        if recording.camera and other.camera:
            raise BadInputError(f"{name} has either video or detections in a case, not both. Delete the other first.")
        raise BadInputError(f"{name} does not hold {recording.kind}. Name another.")
    if others.filter(part=recording.part).exists():
        raise BadInputError(f"{name} already has a part {recording.part}.")
    if (recording.given_offset or 0) < 0 and not recording.camera:
        raise BadInputError("Only a room's recording may have an offset below 0.")


def add_recording(
    case: Case, arrival: Arrival, file: IO[bytes], *, member: Member | None = None, bulk: bool = False
) -> Recording:
    """Stores a whole file, and starts the work on it."""
    draft = new_recording(case, arrival, size=0, member=member)
    content = files.Stream(files.blocks_of(file))
    with files.NewFiles() as new_files:
        original = new_files.save(f"{draft.folder}/original", content)
        check_size(content.length)
        with transaction.atomic():
            recording = create_recording(case, arrival, draft.pk, size=content.length, member=member)
            accept_original(recording, original, content.sha256.hexdigest(), bulk=bulk)
            new_files.confirm()
    return recording


def create_recording(
    case: Case, arrival: Arrival, recording_id: UUID, *, size: int, member: Member | None
) -> Recording:
    recording = new_recording(lock_case(case), arrival, size=size, member=member)
    recording.pk = recording_id
    recording.save()
    if recording.camera:
        Case.objects.filter(pk=case.pk).update(room=recording.camera.room_id)
    drop_reference_if_uncleared(recording.case)
    return recording


def accept_original(recording: Recording, original: str, sha256: str, *, bulk: bool = False) -> None:
    recording.original, recording.sha256 = original, sha256
    recording.save(update_fields=["original", "sha256"])
    queue_step(recording, FIRST_STEPS[recording.kind], queue=Queue.BULK if bulk else None)


def queue_step(recording: Recording, step: str, *, queue: Queue | None = None) -> None:
    queue = queue or (Queue.LONG if recording.size > LONG_WORK_BYTES else Queue.SHORT)
    title = f"{STEPS[step]} {recording.name}"
    of_room = recording.camera_id is not None
    recording.job = queue_job(step, recording.pk, owner=recording.case, title=title, queue=queue, admins_only=of_room)
    recording.save(update_fields=["job"])


@transaction.atomic
def move_recording(recording: Recording, **changes: Any) -> None:
    """Changes its `stream`, `part` or `given_offset`, or the `fps` of detections."""
    case = lock_case(recording.case)
    recording.refresh_from_db()
    if recording.camera and changes.get("stream", recording.stream) != recording.stream:
        raise BadInputError("A room's recording stays with its camera.")
    is_retimed = changes.get("fps", recording.fps) != recording.fps
    if is_retimed and (recording.kind != RoomKind.DETECTIONS or changes["fps"] is None):
        raise BadInputError("Detections have an fps, and other recordings have none.")
    for field, value in changes.items():
        setattr(recording, field, value)
    _check_place(recording)
    recording.save(update_fields=list(changes))
    if is_retimed and recording.original:
        files.delete_on_commit(recording.sightings)
        Recording.objects.filter(pk=recording.pk).update(sightings="")
        queue_step(recording, "detections")
    (place_room_recordings if recording.camera else place_recordings)(case)


@transaction.atomic
def clear_footage(recording: Recording, member: Member) -> None:
    """Records that a person has watched it and found no face or name."""
    if recording.camera:
        raise BadInputError("A room's footage cannot be cleared. It is always for admins alone.")
    if lock_case(recording.case).recordings.filter(pk=recording.pk, is_blanking=True).exists():
        raise Conflict("This video's marks are not blanked yet. Clear it once they are.")
    Recording.objects.filter(pk=recording.pk, cleared_at=None).update(cleared_at=timezone.now(), cleared_by=member)


@transaction.atomic
def delete_recording(recording: Recording) -> None:
    case = lock_case(recording.case)
    if recording.duration is not None:  # the others keep their places instead of closing the gap
        beside = case.recordings.filter(camera=recording.camera_id)
        beside.exclude(offset=0).update(given_offset=F("offset"))
    files.delete_on_commit(recording.folder)
    Job.objects.filter(subject=recording.pk).delete()
    Upload.objects.filter(pk=recording.pk).delete()
    recording.delete()
    (place_room_recordings if recording.camera else place_recordings)(case)
