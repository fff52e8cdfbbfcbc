"""The job that takes what is marked as private out of a video's playback copy and scan, and purges the earlier ones.

Saving marks supersedes it. The jobs that make those files anew blank them too, and save nothing if the marks have
changed meanwhile. So whichever ends last, what is stored hides the marks.
"""

from django.utils import timezone

from apps.core import files
from apps.jobs.models import Job
from apps.jobs.queueing import rerun
from apps.jobs.running import Run, Save
from apps.recordings.marking import as_marks
from apps.recordings.models import Recording
from apps.video.events import video_scanned
from apps.video.models import Scan
from apps.video.queueing import request_summaries
from ml.progress import Progress, between
from ml.video.blanking import blank_playback, blanked_copy
from ml.video.marks import not_hidden_by
from ml.video.scan_blanking import blank_scan
from ml.video.scans import open_scan

PLAYBACK_SHARE = 0.9  # of the work


def blank_recording(run: Run) -> Save:
    recording = Recording.objects.get(pk=run.job.subject)
    if not recording.is_blanking:  # asked to run again, with nothing left to do
        return lambda: None
    derived = _blank_playback(run, recording, between(run.progress, 0, PLAYBACK_SHARE))
    outdated = _outdated_scan(recording)
    scanned = _blank_scan(run, recording, outdated, between(run.progress, PLAYBACK_SHARE, 1)) if outdated else None

    def save() -> None:
        now = Recording.objects.get(pk=recording.pk)
        if derived:
            files.delete_on_commit(now.derived)
        Recording.objects.filter(pk=now.pk).update(
            derived=derived or now.derived,
            blanked=now.marks,
            is_blanking=False,
            clears_when_blanked=False,
            cleared_at=timezone.now() if now.clears_when_blanked else None,
        )
        _replace_scan(now, scanned)
        request_summaries(now.case)
        video_scanned.send(Scan, case=now.case, bulk=False)

    return save


def _blank_playback(run: Run, recording: Recording, progress: Progress) -> str | None:
    """The new copy, unless the one that is there will do. Only a mark that is taken back needs the original."""
    marks, blanked = as_marks(recording.marks), as_marks(recording.blanked)
    if not_hidden_by(blanked, marks):
        path, _ = blanked_copy(files.local_path(recording.original), marks, run.scratch, progress)
    elif new := not_hidden_by(marks, blanked):
        path = run.scratch / "playback.mp4"
        blank_playback(files.hold(recording.derived, run.scratch), path, new, progress)
    else:
        return None
    return run.keep(path, recording.folder)


def _outdated_scan(recording: Recording) -> Scan | None:
    scan = Scan.objects.filter(recording=recording).first()
    return scan if scan and scan.blanked != recording.marks else None


def _blank_scan(run: Run, recording: Recording, scan: Scan, progress: Progress) -> str | None:
    """None where it lacks what is to be shown again."""
    marks, blanked = as_marks(recording.marks), as_marks(scan.blanked)
    if not_hidden_by(blanked, marks):
        return None
    path = run.scratch / "video.scan"
    blank_scan(open_scan(files.hold(scan.file, run.scratch)), path, not_hidden_by(marks, blanked), progress)
    return run.keep(path, recording.folder)


def _replace_scan(recording: Recording, blanked_file: str | None) -> None:
    scan = _outdated_scan(recording)
    if scan is None:  # there is none, or a new one came meanwhile
        files.delete_on_commit(blanked_file or "")
        return
    files.delete_on_commit(scan.file)
    if blanked_file:
        Scan.objects.filter(pk=scan.pk).update(file=blanked_file, blanked=recording.marks)
    else:
        scan.delete()
        for job in Job.objects.filter(kind="scan", subject=recording.pk):
            rerun(job)
