"""All that a member may see of a case. It is read through the screens' own views, so it obeys the same rules."""

from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from rest_framework.request import Request

from apps.accounts.access import ScopedViewSet, member_of
from apps.annotations.models import Timeline
from apps.annotations.operators import operator_ranges
from apps.annotations.serializers import OperatorRangeSerializer
from apps.annotations.timelines import segments_of
from apps.cases.models import Case
from apps.cases.views import CaseViewSet
from apps.feedback.advising import case_feedback
from apps.recordings.views import RecordingViewSet
from apps.reviews.views import CommentViewSet, RatingViewSet
from apps.tracking.showing import case_room
from apps.tremor.models import Reading
from apps.video.showing import case_video
from ml.segmentation.segments import Segment

Status = Literal["preliminary", "final"]


@dataclass(frozen=True)
class ExportedTimeline:
    """A track's current one. It is final once a person has approved it."""

    id: UUID
    track: UUID
    track_name: str
    status: Status
    source: str
    model_version: UUID | None
    segments: list[Segment]


@dataclass(frozen=True)
class ExportedTool:
    """A detector's output, which nobody approves."""

    stream: str
    label: str
    side: str | None
    seconds_in_view: float
    status: Status


@dataclass(frozen=True)
class ExportedTremor:
    person: UUID | None
    person_name: str | None
    stream: str
    side: str
    rms_m: float | None
    band_rms_m: float


def current_timelines(case: Case, **only: Any) -> list[ExportedTimeline]:
    timelines = Timeline.objects.current().filter(case=case, **only).select_related("track")
    return [
        ExportedTimeline(
            one.pk, one.track_id, one.track.name, _status(one.approved), one.source, one.model_version, segments_of(one)
        )
        for one in timelines
    ]


def tool_use(case: Case, request: Request) -> list[ExportedTool]:
    return [
        ExportedTool(stream.stream, tool.label, tool.side, tool.seconds_in_view, "preliminary")
        for stream in case_video(case, member_of(request)).streams
        for tool in (stream.summary and stream.summary.tools) or []
    ]


def gather(case: Case, request: Request) -> dict[str, Any]:
    """As CaseExportSerializer describes it."""
    member = member_of(request)
    timelines = current_timelines(case)
    readings = Reading.objects.visible_to(member).measured().filter(case=case)
    figures = readings.values_list("person", "person__name", "stream", "side", "rms", "band_rms")
    return {
        "case": _shown(CaseViewSet, request, pk=case.pk)[0],
        "recordings": _shown(RecordingViewSet, request, case=case),
        "timelines": timelines,
        "operators": OperatorRangeSerializer(operator_ranges(case), many=True).data,
        "feedback": case_feedback(case, member),
        "feedback_status": _status(all(one.status == "final" for one in timelines)),
        "tools": tool_use(case, request),
        "tremor": [ExportedTremor(*row) for row in figures],
        "ratings": _shown(RatingViewSet, request, case=case),
        "comments": _shown(CommentViewSet, request, case=case),
        "room": case_room(case, member).figures if member.is_staff else None,
    }


def _shown(kind: type[ScopedViewSet[Any]], request: Request, **only: Any) -> Any:
    view = kind(request=request, action="retrieve", format_kwarg=None)
    return view.get_serializer(view.get_queryset().filter(**only), many=True).data


def _status(approved: bool) -> Status:
    return "final" if approved else "preliminary"
