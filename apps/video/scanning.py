"""The job that makes a video's scan."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from apps.core import files
from apps.jobs.queueing import rerun
from apps.jobs.running import Run, Save
from apps.recordings.marking import as_marks
from apps.recordings.models import Recording
from apps.video.events import video_scanned
from apps.video.models import Detector, Scan
from apps.video.queueing import request_summaries
from ml.progress import between
from ml.video.scan_blanking import blank_scan
from ml.video.scanning import scan_video

if TYPE_CHECKING:
    from ml.tools import detector as tools


def scan_recording(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    detector = Detector.objects.filter(pk=run.job.options["detector"]).first()
    path = run.scratch / "video.scan"
    loaded = _load(detector.folder) if detector else None
    scan = scan_video(files.local_path(recording.original), path, detector=loaded, progress=run.progress)
    recording.refresh_from_db()  # marks may have been saved during the scan
    if recording.marks:
        scan = blank_scan(scan, run.scratch / "blanked.scan", as_marks(recording.marks), between(run.progress, 1, 1))
    name = run.keep(cast(Path, scan.path), recording.folder)
    found = {"file": name, "detector": detector, "aspect": scan.aspect, "blanked": recording.marks}

    def save() -> None:
        now = Recording.objects.get(pk=recording.pk)
        if now.marks != recording.marks:
            files.delete_on_commit(name)
            rerun(run.job)
            return
        for earlier in Scan.objects.filter(recording=recording):
            files.delete_on_commit(earlier.file)
        Scan.objects.update_or_create(recording=recording, defaults=found)
        request_summaries(now.case)
        video_scanned.send(Scan, case=now.case, bulk=run.job.is_bulk)

    return save


@lru_cache(maxsize=4)
def _load(folder: str) -> "tools.Detector":
    from ml.tools.detector import load_detector  # slow to import, and of no use to a site with no detector

    return load_detector(files.local_path(folder))
