"""Asking the workers for the scans and summaries that a case lacks."""

from typing import Any

from apps.cases.models import Case
from apps.core.fingerprints import fingerprint
from apps.jobs.models import Queue, Status
from apps.jobs.queueing import queue_job
from apps.video.models import Detector
from apps.video.streams import Stream, case_streams

VIDEO_JOBS = ("scan", "summary", "blanking")  # nothing but the case's video results waits for these


def request_scans(case: Case, *, bulk: bool) -> None:
    """A video is scanned once for each detector, so a scan that failed or was cancelled stays so until it is rerun."""
    detector = Detector.objects.fit_for(case).filter(is_active=True).first()
    asked = dict(case.jobs.filter(kind="scan").values_list("subject", "options"))
    for stream in case_streams(case):
        options: dict[str, Any] = {"detector": str(detector.pk) if detector and stream.is_main else None}
        for recording in stream.recordings:
            if asked.get(recording.pk) != options:
                title = f"Scan {recording.stream}, part {recording.part}"
                queue = Queue.BULK if bulk else Queue.LONG
                queue_job("scan", recording.pk, owner=case, title=title, queue=queue, **options)


def request_summaries(case: Case) -> None:
    """Drops those that are out of date. The work is short even in an import, whose first cases should not wait for
    its last scan."""
    wanted = {summary_basis(case, stream) for stream in case_streams(case) if stream.scans}
    case.summaries.exclude(basis__in=wanted).delete()
    if case.summaries.count() < len(wanted):
        queue_job("summary", case.pk, owner=case, title="Find the key frames")
    else:
        case.jobs.filter(kind="summary").exclude(status=Status.SUCCEEDED).delete()


def summary_basis(case: Case, stream: Stream) -> str:
    scans = [(scan.file, scan.recording.offset) for scan in stream.scans]
    return fingerprint(stream.name, scans, case.recordings.motion_parts())
