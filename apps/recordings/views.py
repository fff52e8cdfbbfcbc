from http import HTTPStatus
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpResponseBase
from django.utils.http import content_disposition_header
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import EVERYONE
from apps.cases.filters import OfCaseFilter
from apps.cases.views import CaseDetailViewSet
from apps.core.downloads import send_file
from apps.core.parsing import header_bytes, parse
from apps.core.results import described, result_response
from apps.recordings import layouts, marking, recordings, serializers
from apps.recordings.lining_up import line_up
from apps.recordings.mark_serializers import MarkingSerializer, NewMarksSerializer
from apps.recordings.models import ALL_KINDS, Recording
from apps.recordings.motion import case_motion
from ml.kinematics.plots import Signals, plot_signals

PLAYBACK_RANGE_BYTES = 4 * 1024**2


class RecordingFilter(OfCaseFilter):
    kind = filters.ChoiceFilter(choices=ALL_KINDS)


class RecordingViewSet(
    ScopedViewSet[Recording],
    ReadOnlyModelViewSet[Recording],
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
):
    """The files of cases."""

    queryset = Recording.objects.select_related("job", "camera", "case__procedure")
    serializer_class = serializers.RecordingSerializer
    filterset_class = RecordingFilter
    creators = EVERYONE

    def annotations(self) -> dict[str, Any]:
        this = Recording.objects.filter(pk=OuterRef("pk"))
        return {
            "can_watch": Exists(this.watchable_by(self.member)),
            "can_download": Exists(this.originals_for(self.member)),
        }

    @extend_schema(request={"multipart/form-data": serializers.NewRecordingSerializer})
    def create(self, request: Request) -> Response:
        """Uploads a whole file, and starts the analyses that fit it. `uploads/` does the same, resumably."""
        recordings.check_size(header_bytes(request, "Content-Length"))
        said = parse(serializers.NewRecordingSerializer, request.data, context={"request": request})
        case, file = said.pop("case"), said.pop("file")
        recording = recordings.add_recording(case, recordings.Arrival(file.name, **said), file, member=self.member)
        return Response(self.describe(recording), HTTPStatus.CREATED)

    def perform_destroy(self, instance: Any) -> None:
        if not instance.can_download:
            raise PermissionDenied("Only an admin, or whoever uploaded a file, may delete it.")
        recordings.delete_recording(instance)

    @extend_schema(responses={(200, "video/mp4"): OpenApiTypes.BINARY, (206, "video/mp4"): OpenApiTypes.BINARY})
    @action(detail=True)
    def playback(self, request: Request, pk: str) -> HttpResponseBase:
        """The video with no sound and no metadata. Takes a Range header."""
        recording: Any = self.get_object()
        if not (recording.can_watch and recording.derived):
            raise NotFound("There is no playback copy that you may watch.")
        return send_file(request, recording.derived, "video/mp4", longest_range=PLAYBACK_RANGE_BYTES)

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def original(self, request: Request, pk: str) -> HttpResponseBase:
        """The file as it was uploaded, for its uploader and admins."""
        recording: Any = self.get_object()
        if not (recording.can_download and recording.original):
            raise NotFound("There is no original that you may download.")
        response = send_file(request, recording.original, "application/octet-stream")
        response["Content-Disposition"] = content_disposition_header(True, recording.filename) or "attachment"
        return response

    @extend_schema(responses=serializers.PreviewSerializer)
    @action(detail=True)
    def preview(self, request: Request, pk: str) -> Response:
        """A table's first rows, for saying which column is which. Like the original, for its uploader and admins."""
        recording: Any = self.get_object()
        if not recording.can_download:
            raise PermissionDenied("Only an admin, or whoever uploaded a file, may look inside it.")
        return Response(serializers.PreviewSerializer(layouts.preview(recording)).data)

    @extend_schema(request=serializers.LayoutSerializer)
    @action(detail=True, methods=["post"])
    def mapping(self, request: Request, pk: str) -> Response:
        """Reads a table again with these columns, units and rate. They are saved for the next table like it."""
        recording = self.get_object()
        layouts.apply_layout(recording, parse(serializers.LayoutSerializer, request.data))
        return Response(self.describe(recording))

    @extend_schema(request=serializers.LineUpSerializer)
    @action(detail=True, methods=["post"], url_path="line-up")
    def line_up(self, request: Request, pk: str) -> Response:
        """Moves it, with its stream's later parts and their labels. Below 0, all else starts later instead."""
        recording = self.get_object()
        line_up(recording, parse(serializers.LineUpSerializer, request.data)["offset"])
        return Response(self.describe(recording))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def clear(self, request: Request, pk: str) -> Response:
        """States that the footage shows no face or name, which opens it to all who see the case."""
        recording: Any = self.get_object()
        if not Recording.objects.open_to(self.member).filter(pk=recording.pk).exists():
            raise PermissionDenied("Only a video's uploader, the case's participants and admins can clear it.")
        recordings.clear_footage(recording, self.member)
        return Response(self.describe(recording))

    @extend_schema(responses=MarkingSerializer)
    @action(detail=True)
    def marks(self, request: Request, pk: str) -> Response:
        """What is marked as private in a video, and whether it has been blanked yet."""
        return Response(MarkingSerializer(marking.describe(self.get_object(), self.member)).data)

    @extend_schema(request=NewMarksSerializer, responses=MarkingSerializer)
    @marks.mapping.put
    def save_marks(self, request: Request, pk: str) -> Response:
        """Replaces the marks. Until a job has blanked them, the video is for its uploader and admins alone."""
        recording = self.get_object()
        marking.save_marks(recording, self.member, **parse(NewMarksSerializer, request.data))
        return Response(MarkingSerializer(marking.describe(recording, self.member)).data)


class CaseSignalsViewSet(CaseDetailViewSet):
    @extend_schema(parameters=[serializers.SignalsQuerySerializer], responses=described(Signals))
    @action(detail=True)
    def signals(self, request: Request, pk: str) -> Response:
        """Speed, grip and position of each instrument at about `points` moments, with the peaks kept."""
        case = self.get_object()
        query = parse(serializers.SignalsQuerySerializer, request.query_params)
        start, end = query["start"], query.get("end", case.duration)
        motion = case_motion(case, only=query.get("recording")) if start < end else None
        return result_response(plot_signals(motion, start, end, query["points"]) if motion else Signals({}))
