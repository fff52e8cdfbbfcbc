"""The job that sums up each of a case's streams from its scans."""

import msgspec

from apps.cases.models import Case
from apps.jobs.running import Run, Save
from apps.recordings.motion import case_motion
from apps.video.models import Summary
from apps.video.parts import stream_parts
from apps.video.queueing import summary_basis
from apps.video.streams import case_streams
from ml.video.summarizing import summarize


def summarize_case(run: Run) -> Save:
    case = Case.objects.get(pk=run.job.subject)
    streams = [stream for stream in case_streams(case) if stream.scans]
    motion = case_motion(case)
    summaries: list[Summary] = []
    for stream in streams:
        run.progress(len(summaries) / len(streams))
        summary = msgspec.json.encode(summarize(stream_parts(stream), motion))
        summaries.append(Summary(case=case, stream=stream.name, basis=summary_basis(case, stream), summary=summary))

    def save() -> None:
        case.summaries.all().delete()
        Summary.objects.bulk_create(summaries)

    return save
