"""The job that trains a procedure's detector on an uploaded zip."""

import time
from pathlib import Path

import msgspec
from django.conf import settings

from apps.cases.models import Procedure
from apps.core import files
from apps.jobs.running import Run, Save
from apps.video.detectors import activate_detector, without_video_names
from apps.video.models import Detector
from ml.errors import BadInputError
from ml.tools.archives import unpack_dataset
from ml.tools.datasets import Dataset, read_dataset
from ml.tools.detector import save_detector
from ml.tools.training import train_detector
from ml.weights import find_weights


def train_procedure_detector(run: Run) -> Save:
    procedure = Procedure.objects.get(pk=run.job.subject)
    options = run.job.options
    trained = train_detector(
        _read(options["archive"], run.scratch / "dataset", run),
        start_from=find_weights(settings.WEIGHTS_DIR, "tools"),
        minutes=options["minutes"],
        hold_out=True,
        progress=run.progress,
        # The demo's budget is just enough, so a busy machine must lengthen it instead of spoiling the detector.
        clock=time.thread_time if options["simulated"] else time.monotonic,
    )
    trained.card = without_video_names(trained.card)
    detector = Detector(procedure=procedure, card=msgspec.to_builtins(trained.card), simulated=options["simulated"])
    save_detector(trained, run.scratch / "detector")
    run.keep_folder(run.scratch / "detector", detector.folder)

    def save() -> None:
        files.delete_on_commit(options["archive"])
        activate_detector(detector)

    return save


def _read(archive: str, folder: Path, run: Run) -> Dataset:
    """The pictures may show a patient and no screen lists them, so a zip that is of no use is not kept."""
    path = files.local_path(archive)
    if not path.exists():
        raise BadInputError("The labelled pictures are not kept once they have been used. Upload them again.")
    try:
        unpack_dataset(path, folder, lambda _: run.progress(0))  # so that it can be cancelled
        return read_dataset(folder)
    except BadInputError:
        files.delete(archive)
        raise
