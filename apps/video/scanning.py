"""The job that makes a video's scan."""

from functools import lru_cache
from typing import TYPE_CHECKING

from apps.core import files
from apps.jobs.running import Run, Save
from apps.recordings.models import Recording
from apps.video.events import video_scanned
from apps.video.models import Detector, Scan
from apps.video.queueing import request_summaries
from ml.video.scanning import scan_video

if TYPE_CHECKING:
    from ml.tools import detector as tools


def scan_recording(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    detector = Detector.objects.filter(pk=run.job.options["detector"]).first()
    path = run.scratch / "video.scan"
    loaded = _load(detector.folder) if detector else None
    scan = scan_video(files.local_path(recording.original), path, detector=loaded, progress=run.progress)
    found = {"file": run.keep(path, recording.folder), "detector": detector, "aspect": scan.aspect}

    def save() -> None:
        for earlier in Scan.objects.filter(recording=recording):
            files.delete_on_commit(earlier.file)
        Scan.objects.update_or_create(recording=recording, defaults=found)
        case = Recording.objects.get(pk=recording.pk).case  # as it is now
        request_summaries(case)
        video_scanned.send(Scan, case=case, bulk=run.job.is_bulk)

    return save


@lru_cache(maxsize=4)
def _load(folder: str) -> "tools.Detector":
    from ml.tools.detector import load_detector  # slow to import, and of no use to a site with no detector

    return load_detector(files.local_path(folder))
