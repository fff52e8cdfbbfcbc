"""What a case's page shows of its video, or what is missing and how to get it."""

from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID

import msgspec

from apps.accounts.models import Member
from apps.cases.models import Case
from apps.jobs.models import ACTIVE, Job, Status
from apps.recordings.models import Recording
from apps.video.models import Detector
from apps.video.parts import open_stored, stream_parts
from apps.video.queueing import VIDEO_JOBS, summary_basis
from apps.video.streams import Stream, case_streams, detector_behind
from ml.video.summarizing import boxes_between
from ml.video.summary import BoxFrame, VideoSummary

State = Literal["ready", "waiting", "stopped"]

NOT_MAIN = 'Tools are followed only in the stream "{}".'
NO_PROCEDURE = "Choose this case's procedure to have its tools followed."
NO_DETECTOR = "This procedure has no tool detector yet. Faculty can train one from labelled pictures, under Procedures."
DEMO_DETECTOR = (
    "This procedure's detector learnt from simulated pictures, so it does not run on real recordings. "
    "Real cases belong in your own organization."
)
NOT_YET = "The tools appear once the video has been scanned with this procedure's detector."


@dataclass(frozen=True)
class StreamVideo:
    stream: str
    is_main: bool
    state: State  # unless it is ready, the summary is absent, covers some parts only, or is an earlier detector's
    progress: float | None  # from 0 to 1, while waiting
    message: str | None  # why the work stopped
    summary: VideoSummary | None
    version: str  # changes with the scans and their offsets
    aspect: float | None  # width / height at which to show its pictures
    can_watch: bool  # whether the member may see pictures of any of its parts
    detector: UUID | None  # the one behind the tools and boxes
    tools_message: str | None  # why there is none


@dataclass(frozen=True)
class CaseVideo:
    streams: list[StreamVideo]  # those that play, the main one first


@dataclass(frozen=True)
class Boxes:
    frames: list[BoxFrame]


def case_video(case: Case, member: Member) -> CaseVideo:
    streams = case_streams(case)
    return CaseVideo([_describe(case, stream, streams[0], member) for stream in streams])


def _describe(case: Case, stream: Stream, main: Stream, member: Member) -> StreamVideo:
    subjects = [recording.pk for recording in stream.recordings]
    stored = case.summaries.filter(stream=stream.name).first()
    jobs = list(case.jobs.filter(kind__in=VIDEO_JOBS, subject__in=subjects if stored else [*subjects, case.pk]))
    summary = msgspec.json.decode(stored.summary, type=VideoSummary) if stored else None
    detector = detector_behind(case, stream)
    message = next((_why_stopped(job) for job in jobs if job.status in (Status.FAILED, Status.CANCELLED)), None)
    is_waiting = any(job.status in ACTIVE for job in jobs)
    scanned = [min((job.progress for job in jobs if job.subject == one), default=0) for one in subjects]
    return StreamVideo(
        stream=stream.name,
        is_main=stream.is_main,
        state="waiting" if is_waiting else "stopped" if message else "ready",
        progress=sum(scanned) / len(stream.recordings) if is_waiting else None,
        message=message,
        summary=replace(summary, tools=None) if summary and not detector else summary,
        version=summary_basis(case, stream),
        aspect=stream.scans[0].aspect if stream.scans else None,
        can_watch=Recording.objects.watchable_by(member).filter(pk__in=subjects).exists(),
        detector=detector.pk if detector else None,
        tools_message=None if detector else _why_no_tools(case) if stream.is_main else NOT_MAIN.format(main.name),
    )


def _why_stopped(job: Job) -> str:
    cause = f"failed: {job.error}" if job.status == Status.FAILED else "was cancelled."
    return f'The job "{job.title}" {cause} It can be run again.'


def _why_no_tools(case: Case) -> str:
    if case.procedure is None:
        return NO_PROCEDURE
    if Detector.objects.fit_for(case).filter(is_active=True).exists():
        return NOT_YET
    return DEMO_DETECTOR if case.procedure.detectors.filter(is_active=True).exists() else NO_DETECTOR


def boxes(case: Case, stream: Stream | None, start: float, end: float) -> Boxes:
    return Boxes(boxes_between(stream_parts(stream), start, end) if stream and detector_behind(case, stream) else [])


def picture(stream: Stream, time: float, member: Member) -> bytes | None:
    """The JPEG of the nearest sample, if the member may watch the part that holds the time."""
    for stored in reversed(stream.scans):  # at a seam, the part that starts there
        recording = stored.recording
        if recording.offset <= time <= recording.end:
            if not Recording.objects.watchable_by(member).filter(pk=recording.pk, scan__file=stored.file).exists():
                return None
            scan = open_stored(stored.file)
            row = min(round((time - recording.offset) * scan.sampling.rate), len(scan.usable) - 1)
            return scan.jpeg(row)
    return None
