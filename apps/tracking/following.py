"""The job that follows the staff through a case's room."""

from dataclasses import replace

from apps.cases.models import Case
from apps.core.files import local_path
from apps.jobs.running import Run, Save
from apps.rooms.calibrating import stored_calibration
from apps.tracking.inputs import Filmed, filmed_in, tracking_basis
from apps.tracking.models import Tracking
from apps.tracking.queueing import drop_tracking
from ml.errors import BadInputError
from ml.room.calibration import check_people
from ml.room.edits.evidence import gather_evidence, seen_rows, write_evidence
from ml.room.scene import View
from ml.room.sightings import join_sightings, load_sightings
from ml.room.tracking import track_people
from ml.room.tracks import write_tracks


def track_case(run: Run) -> Save:
    case = Case.objects.get(pk=run.job.subject)
    cameras = filmed_in(case)
    basis = tracking_basis(cameras)
    if basis is None:  # a file has just arrived, and will ask again when it is read
        return lambda: None
    views = [_view(camera) for camera in cameras]
    tracks = track_people(views, progress=run.progress)
    shown = {
        view.name: [str(one.camera.pk), *view.sightings.image_size] for one, view in zip(cameras, views, strict=True)
    }
    del views  # they are most of the memory

    evidence = gather_evidence(tracks)
    paths = {"tracks": run.scratch / "room.tracks", "evidence": run.scratch / "room.evidence"}
    with paths["tracks"].open("wb") as file:
        write_tracks(replace(tracks, people={}, boxes={}), file)
    with paths["evidence"].open("wb") as file:
        write_evidence(evidence, seen_rows(tracks, evidence), file)
    stored = {name: run.keep(path, f"{case.folder}/room") for name, path in paths.items()}

    def save() -> None:
        drop_tracking(case)
        Tracking.objects.create(case=case, basis=basis, cameras=[shown[name] for name in tracks.boxes], **stored)

    return save


def _view(filmed: Filmed) -> View:
    parts = [(load_sightings(local_path(part.sightings)), part.offset) for part in filmed.parts]
    # A lone part keeps its offset, so that a warning can say what it should be.
    try:
        sightings, offset = parts[0] if len(parts) == 1 else (join_sightings(parts), 0.0)
        calibration = stored_calibration(filmed.calibration).resized(sightings.image_size)
        check_people(calibration, sightings)
    except BadInputError as error:
        raise BadInputError(f"{filmed.camera.name}: {error}") from error
    return View(filmed.camera.name, sightings, calibration, offset)
