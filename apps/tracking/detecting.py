"""The jobs that turn one camera's recording into sightings."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings

from apps.core import files
from apps.core.pretrained import weights_path
from apps.jobs.running import Run, Save
from apps.recordings.models import Recording
from apps.recordings.placing import place_room_recordings
from apps.tracking.queueing import NoPoseWeightsError
from ml.room.reading import read_sightings
from ml.room.sightings import Sightings, write_sightings
from ml.weights import PUBLISHED

if TYPE_CHECKING:
    from ml.room.poses import PoseModel


def find_people(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    weights = weights_path("pose")
    if weights is None:
        published = PUBLISHED["pose"]
        raise NoPoseWeightsError(
            "Finding people in video needs pose weights, which this site lacks. Fetch the pretrained weights, or get "
            f"{published.url} on another machine and put it in {settings.WEIGHTS_DIR}. The work then goes on by itself."
        )
    from ml.room.poses import detect_people  # slow to import, and of no use to a site with no room video

    model = _load(weights, weights.stat().st_mtime_ns)
    return _keep(run, recording, detect_people(files.local_path(recording.original), model, progress=run.progress))


@lru_cache(maxsize=1)
def _load(weights: Path, modified: int) -> "PoseModel":
    from ml.room.poses import load_pose_model

    return load_pose_model(weights)


def read_detections(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    assert recording.fps is not None
    original = files.local_path(recording.original)
    sightings = read_sightings(original, fps=recording.fps, image_size=tuple(recording.image_size))
    times = sightings.frame_times
    last_frame = float(np.median(np.diff(times))) if len(times) > 1 else 1 / recording.fps
    return _keep(run, recording, sightings, duration=float(times.max(initial=0)) + last_frame)


def _keep(run: Run, recording: Recording, sightings: Sightings, **found: float) -> Save:
    path = run.scratch / "people.sightings"
    with path.open("wb") as file:
        write_sightings(sightings, file)
    stored = run.keep(path, recording.folder)

    def save() -> None:
        recording.refresh_from_db()
        files.delete_on_commit(recording.sightings)
        Recording.objects.filter(pk=recording.pk).update(sightings=stored, **found)
        place_room_recordings(recording.case, bulk=run.job.is_bulk)

    return save
