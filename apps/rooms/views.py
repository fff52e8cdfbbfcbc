from http import HTTPStatus
from typing import IO

from django.db import transaction
from django.db.models import RestrictedError
from django.http import HttpResponseBase
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import Role
from apps.core.downloads import send_file
from apps.core.files import delete_on_commit
from apps.core.parsing import header_bytes, parse
from apps.core.problems import Conflict, TooLarge
from apps.core.results import described, result_response
from apps.rooms import calibrating, pictures, serializers
from apps.rooms.models import Camera, Room

MAX_BODY_BYTES = 50 * 1024**2
JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}
PICTURE = {"multipart/form-data": serializers.PictureSerializer}


class RoomViewSet(ScopedViewSet[Room], ModelViewSet[Room]):
    """Operating rooms, for faculty and admins. On the plan x runs to the right and y up, in metres."""

    queryset = Room.objects.prefetch_related("cameras")
    serializer_class = serializers.RoomSerializer
    creators = {Role.ADMIN}

    def perform_destroy(self, instance: Room) -> None:
        _delete(instance)

    @extend_schema(responses=JPEG)
    @action(detail=True)
    def plan(self, request: Request, pk: str) -> HttpResponseBase:
        """A drawing of the floor, to be stretched over the room's rectangle. Faculty see it too."""
        return _send_picture(request, self.get_object().plan)

    @extend_schema(request=PICTURE)
    @plan.mapping.put
    def set_plan(self, request: Request, pk: str) -> Response:
        room = self.get_object()
        pictures.set_plan(room, _picture(request))
        return Response(self.describe(room))

    @extend_schema(responses={204: None})
    @plan.mapping.delete
    def delete_plan(self, request: Request, pk: str) -> Response:
        pictures.set_plan(self.get_object(), None)
        return Response(status=HTTPStatus.NO_CONTENT)


class CameraFilter(filters.FilterSet):  # type: ignore[misc]
    room = filters.UUIDFilter()


class CameraViewSet(ScopedViewSet[Camera], ModelViewSet[Camera]):
    """The cameras of rooms, for admins."""

    queryset = Camera.objects.select_related("room")
    serializer_class = serializers.CameraSerializer
    filterset_class = CameraFilter
    creators = {Role.ADMIN}

    def perform_destroy(self, instance: Camera) -> None:
        _delete(instance)

    @extend_schema(responses=JPEG)
    @action(detail=True)
    def still(self, request: Request, pk: str) -> HttpResponseBase:
        """A picture to calibrate on: the uploaded one, or else the first frame of the camera's newest video."""
        picture = self.get_object().picture
        return _send_picture(request, picture[0] if picture else "")

    @extend_schema(request=PICTURE)
    @still.mapping.put
    def set_still(self, request: Request, pk: str) -> Response:
        camera = self.get_object()
        pictures.set_still(camera, _picture(request))
        return Response(self.describe(camera))

    @extend_schema(responses={204: None})
    @still.mapping.delete
    def delete_still(self, request: Request, pk: str) -> Response:
        pictures.set_still(self.get_object(), None)
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=serializers.CalibratingSerializer, responses=described(calibrating.CameraCalibration))
    @action(detail=True, methods=["post"])
    def calibration(self, request: Request, pk: str) -> Response:
        """Calibrates the camera, and has its cases tracked again. A refusal names the likely cause."""
        camera = self.get_object()
        _check_size(request)
        return result_response(calibrating.calibrate(camera, **parse(serializers.CalibratingSerializer, request.data)))

    @action(detail=True, methods=["delete"])
    def lens(self, request: Request, pk: str) -> Response:
        """Forgets an imported lens. Clicked points are fitted again without it."""
        calibrating.forget_lens(self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)


def _check_size(request: Request) -> None:
    if header_bytes(request, "Content-Length") > MAX_BODY_BYTES:
        raise TooLarge(f"This may have up to {MAX_BODY_BYTES // 1024**2} MB.")


def _picture(request: Request) -> IO[bytes]:
    _check_size(request)
    file: IO[bytes] = parse(serializers.PictureSerializer, request.data)["file"]
    return file


def _send_picture(request: Request, name: str) -> HttpResponseBase:
    if not name:
        raise NotFound("There is no picture yet.")
    return send_file(request, name, "image/jpeg")


@transaction.atomic
def _delete(owner: Room | Camera) -> None:
    delete_on_commit(owner.folder)
    try:
        owner.delete()
    except RestrictedError as error:
        raise Conflict("Cases have recordings from it. Delete those first.") from error
