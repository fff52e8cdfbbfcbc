from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from apps.cases.models import Case
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.video import serializers, showing
from apps.video.streams import Stream, case_streams, main_stream


class CaseVideoViewSet(CaseDetailViewSet):
    @extend_schema(responses=described(showing.CaseVideo))
    @action(detail=True)
    def video(self, request: Request, pk: str) -> Response:
        """For each video stream: its key frames, activity, signal loss and tool use, or why they are missing."""
        return result_response(showing.case_video(self.get_object(), self.member))

    @extend_schema(parameters=[serializers.BoxesQuerySerializer], responses=described(showing.Boxes))
    @action(detail=True, url_path="video/boxes")
    def boxes(self, request: Request, pk: str) -> Response:
        """The tools' boxes at each sample, as shares of the frame that is played."""
        case = self.get_object()
        query = parse(serializers.BoxesQuerySerializer, request.query_params)
        return result_response(showing.boxes(case, _stream(case, query.get("stream")), query["start"], query["end"]))

    @extend_schema(
        parameters=[serializers.PictureQuerySerializer], responses={(200, "image/jpeg"): OpenApiTypes.BINARY}
    )
    @action(detail=True, url_path="video/picture")
    def picture(self, request: Request, pk: str) -> HttpResponse:
        """A small picture of that moment, for those who may watch the video. Show it at the stream's `aspect`."""
        case = self.get_object()
        query = parse(serializers.PictureQuerySerializer, request.query_params)
        stream = _stream(case, query.get("stream"))
        jpeg = showing.picture(stream, query["time"], self.member) if stream else None
        if jpeg is None:
            raise NotFound("There is no picture of that moment that you may see.")
        # Any picture may yet be marked as private, and a browser's cache cannot be purged.
        return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": "private, no-store"})


def _stream(case: Case, name: str | None) -> Stream | None:
    if name is None:
        return main_stream(case)
    if stream := next((stream for stream in case_streams(case) if stream.name == name), None):
        return stream
    raise NotFound("This case has no video stream of that name.")
