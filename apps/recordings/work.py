"""The jobs that turn an upload into an original, and an original into signals or a playback copy."""

import logging
import uuid
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from typing import Any

from PIL import Image

from apps.core import files
from apps.core.outages import outage_behind
from apps.jobs.models import Queue
from apps.jobs.running import Run, Save
from apps.recordings import layouts
from apps.recordings.events import signals_resampled
from apps.recordings.marking import as_marks
from apps.recordings.models import Recording, Upload
from apps.recordings.placing import place_recordings, place_room_recordings
from apps.recordings.recordings import accept_original, queue_step
from apps.rooms.pictures import as_jpeg
from ml.errors import UnsuitableRecordingError
from ml.kinematics.layout import Layout, UnrecognisedTableError
from ml.kinematics.motion import Motion
from ml.kinematics.reading import preview_table, read_motion
from ml.kinematics.storage import write_motion
from ml.kinematics.thinning import thin_motion
from ml.progress import Progress
from ml.tremor.resampling import resample_motion
from ml.video.blanking import blanked_copy
from ml.video.frames import FrameReader, read_view
from ml.video.playback import Playback, inspect_video

RESAMPLING_FAILED = "Tremor could not be measured, because of a fault on the server. Its log has the details."

logger = logging.getLogger(__name__)


def store_upload(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    if recording.original:  # asked to run again, with nothing left to join
        return lambda: None
    upload = Upload.objects.get(pk=recording.pk)
    content = files.Stream(_joined(upload, run.progress))
    original = run.store(f"{recording.folder}/original-{uuid.uuid4().hex}", content)
    if content.length != upload.length:
        raise OSError(f"The chunks hold {content.length} of {upload.length} bytes.")

    def save() -> None:
        accept_original(recording, original, content.sha256.hexdigest())
        for chunk in upload.chunks.exclude(name__startswith=upload.chunks_folder):  # a whole file that broke off
            files.delete_on_commit(chunk.name)
        upload.chunks.all().delete()
        files.delete_on_commit(upload.chunks_folder)

    return save


def _joined(upload: Upload, progress: Progress) -> Iterator[bytes]:
    done = 0
    for chunk in upload.chunks.all():
        for block in files.store.blocks(chunk.name):
            progress(done / upload.length)
            done += len(block)
            yield block


def read_signals(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    layouts.keep_preview(recording)
    motion, layout = _read(recording)
    # A layout is saved for next time only once it has worked.
    signature = preview_table(files.local_path(recording.original)).signature if recording.layout else None
    derived = _keep_motion(run, recording, thin_motion(motion), "signals.parquet")
    resampled, problem = _resample(run, recording, motion)

    def save() -> None:
        if signature:
            layouts.remember_layout(recording, signature)
        signals_resampled.send(Recording, recording=recording, file=resampled, problem=problem)
        found = {"duration": motion.duration, "started_at": motion.started_at, "sides": list(motion.hands)}
        left_out = [asdict(omission) for omission in motion.left_out]
        _replace_derived(run, derived, **found, left_out=left_out, layout=asdict(layout) if layout else None)

    return save


def _keep_motion(run: Run, recording: Recording, motion: Motion, name: str) -> str:
    with (run.scratch / name).open("wb") as file:
        write_motion(motion, file)
    return run.keep(run.scratch / name, recording.folder)


def _resample(run: Run, recording: Recording, motion: Motion) -> tuple[str, str]:
    """The stored signal for tremor, or why there is none. Thinning would dull it, so it is made from the original."""
    try:
        return _keep_motion(run, recording, resample_motion(motion), "tremor.parquet"), ""
    except UnsuitableRecordingError as refusal:
        return "", str(refusal)
    except Exception as error:  # the recording is good for everything else
        if outage_behind(error):
            raise
        logger.exception("Recording %s could not be resampled for tremor.", recording.pk)
        return "", RESAMPLING_FAILED


def _read(recording: Recording) -> tuple[Motion, Layout | None]:
    path = files.local_path(recording.original)
    layout = Layout(**recording.layout) if recording.layout else None
    if layout is None:
        try:
            return read_motion(path), None
        except UnrecognisedTableError:
            layout = layouts.reusable_layout(recording)
            if layout is None:
                raise
    return read_motion(path, layout), layout


def prepare_playback(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    original = files.local_path(recording.original)
    if run.job.queue == Queue.SHORT and not inspect_video(original).can_copy:
        return lambda: queue_step(recording, "playback", queue=Queue.LONG)
    path, playback = blanked_copy(original, as_marks(recording.marks), run.scratch, run.progress)
    derived = run.keep(path, recording.folder)
    if recording.camera:
        return _go_on_to_people(run, recording, derived, playback)

    def save() -> None:
        if Recording.objects.get(pk=recording.pk).marks != recording.marks:  # they changed while the copy was made
            files.delete_on_commit(derived)
            queue_step(recording, "playback", queue=Queue(run.job.queue))
        else:
            found = {"duration": playback.duration, "partial": playback.partial, "blanked": recording.marks}
            _replace_derived(run, derived, **found)

    return save


def _go_on_to_people(run: Run, recording: Recording, derived: str, playback: Playback) -> Save:
    original = files.local_path(recording.original)
    with closing(iter(FrameReader(original, 1, [read_view(original)]))) as frames:
        first = Image.fromarray(next(frames).pictures[0])
    still = run.store(f"{recording.folder}/{uuid.uuid4().hex}.jpg", as_jpeg(first))
    found = {"duration": playback.duration, "partial": playback.partial, "image_size": first.size}

    def save() -> None:
        recording.refresh_from_db()
        files.delete_on_commit(recording.derived)
        files.delete_on_commit(recording.still)
        Recording.objects.filter(pk=recording.pk).update(derived=derived, still=still, **found)
        if not recording.sightings:
            queue_step(recording, "people", queue=Queue.BULK if run.job.is_bulk else Queue.LONG)
        place_room_recordings(recording.case, bulk=run.job.is_bulk)

    return save


def _replace_derived(run: Run, derived: str, **found: Any) -> None:
    recording = Recording.objects.get(pk=run.job.subject)
    files.delete_on_commit(recording.derived)
    Recording.objects.filter(pk=recording.pk).update(derived=derived, **found)
    place_recordings(recording.case, arrived=recording if recording.duration is None else None, bulk=run.job.is_bulk)
