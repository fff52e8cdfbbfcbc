"""A case's video streams and their scans, on its clock."""

from dataclasses import dataclass

from apps.cases.models import Case
from apps.recordings.models import DEFAULT_STREAMS, Kind, Recording
from apps.video.models import Detector, Scan


@dataclass(frozen=True)
class Stream:
    name: str
    is_main: bool  # tools are followed, and models run, in this one alone
    recordings: list[Recording]  # those that play, in order of time

    @property
    def scans(self) -> list[Scan]:
        """Nothing may show, or learn from, a scan that still holds what has been marked as private."""
        return [one.scan for one in self.recordings if hasattr(one, "scan") and one.scan.blanked == one.marks]


def case_streams(case: Case) -> list[Stream]:
    """The main stream comes first: the endoscope's, or else the first to arrive."""
    videos = Recording.objects.ready().filter(case=case, kind=Kind.VIDEO).select_related("scan").order_by("created_at")
    arrived = dict.fromkeys(video.stream for video in videos)
    names = sorted(arrived, key=lambda name: name.casefold() != DEFAULT_STREAMS[Kind.VIDEO])
    in_time = sorted(videos, key=lambda video: (video.offset, video.part))
    return [Stream(name, name == names[0], [video for video in in_time if video.stream == name]) for name in names]


def main_stream(case: Case) -> Stream | None:
    return next(iter(case_streams(case)), None)


def detector_behind(case: Case, stream: Stream) -> Detector | None:
    """The newest detector in the stream's scans. An earlier version's boxes stand until they are replaced, but not
    those from before the case changed its procedure or turned out to be real."""
    used = {scan.detector_id for scan in stream.scans if scan.detector_id}
    fit = Detector.objects.fit_for(case).filter(pk__in=used)
    return fit[0] if stream.is_main and used and len(fit) == len(used) else None
