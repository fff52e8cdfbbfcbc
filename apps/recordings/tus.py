"""The tus 1.0 protocol, with its creation, expiration and termination extensions."""

import base64
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import http_date
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import APIException, ParseError, UnsupportedMediaType
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import EVERYONE
from apps.core.parsing import header_bytes, parse
from apps.recordings import uploads
from apps.recordings.models import Upload
from apps.recordings.recordings import Arrival
from apps.recordings.serializers import UploadMetadataSerializer

VERSION = "1.0.0"
CHUNK_TYPE = "application/offset+octet-stream"


class WrongVersion(APIException):
    status_code = HTTPStatus.PRECONDITION_FAILED
    default_detail = f"Send the header Tus-Resumable: {VERSION}."


def _headers(*names: str, response: bool = False) -> list[OpenApiParameter]:
    return [OpenApiParameter(name, str, "header", required=True, response=response) for name in names]


def _expiry(upload: Upload) -> dict[str, str]:
    return {"Upload-Expires": http_date(upload.expires_at.timestamp())} if upload.expires_at else {}


class UploadViewSet(ScopedViewSet[Upload]):
    queryset = Upload.objects.select_related("case", "member")
    creators = EVERYONE

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and request.headers.get("X-HTTP-Method-Override") in ("PATCH", "DELETE"):
            request.method = request.headers["X-HTTP-Method-Override"]
        response = super().dispatch(request, *args, **kwargs)
        response["Tus-Resumable"] = response["Tus-Version"] = VERSION
        response["Cache-Control"] = "no-store"
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method != "OPTIONS" and request.headers.get("Tus-Resumable") != VERSION:
            raise WrongVersion

    def options(self, request: Any, *args: Any, **kwargs: Any) -> Response:
        headers = {"Tus-Extension": "creation,expiration,termination", "Tus-Max-Size": str(settings.MAX_UPLOAD_BYTES)}
        return Response(status=HTTPStatus.NO_CONTENT, headers=headers)

    @extend_schema(
        request=None,
        responses={201: None},
        parameters=_headers("Tus-Resumable", "Upload-Length", "Upload-Metadata") + _headers("Location", response=True),
    )
    def create(self, request: Request) -> Response:
        """Starts a tus upload. Metadata: `filename`, `case`, and optionally `kind`, `stream`, `part` and `offset`.

        A room's video or detections need `camera`, and detections also `fps`, `image_width` and `image_height`.
        The finished upload becomes the recording with the same id.
        """
        metadata = request.headers.get("Upload-Metadata", "")
        said = parse(UploadMetadataSerializer, _decode(metadata), context={"request": request})
        case, length = said.pop("case"), header_bytes(request, "Upload-Length")
        upload = uploads.start_upload(case, Arrival(**said), length=length, metadata=metadata, member=self.member)
        headers = {"Location": f"{request.path}{upload.pk}/"} | _expiry(upload)
        return Response(status=HTTPStatus.CREATED, headers=headers)

    @extend_schema(
        responses={200: None},
        parameters=_headers("Tus-Resumable") + _headers("Upload-Offset", "Upload-Length", response=True),
    )
    def retrieve(self, request: Request, pk: str) -> Response:
        """How much has arrived. tus clients ask with HEAD."""
        upload = self.get_object()
        said = {
            "Upload-Offset": upload.received,
            "Upload-Length": upload.length,
            "Upload-Metadata": upload.metadata,
        }
        return Response(headers={name: str(value) for name, value in said.items()} | _expiry(upload))

    @extend_schema(
        request={CHUNK_TYPE: OpenApiTypes.BINARY},
        responses={204: None},
        parameters=_headers("Tus-Resumable", "Upload-Offset"),
    )
    def partial_update(self, request: Request, pk: str) -> Response:
        """Adds a chunk."""
        upload = self.get_object()
        if request.content_type != CHUNK_TYPE:
            raise UnsupportedMediaType(request.content_type)
        offset, length = header_bytes(request, "Upload-Offset"), header_bytes(request, "Content-Length")
        uploads.append_chunk(upload, request.stream, offset=offset, length=length)
        return Response(status=HTTPStatus.NO_CONTENT, headers={"Upload-Offset": str(upload.received)} | _expiry(upload))

    @extend_schema(responses={204: None}, parameters=_headers("Tus-Resumable"))
    def destroy(self, request: Request, pk: str) -> Response:
        """Abandons an unfinished upload."""
        uploads.abandon_upload(self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)


def _decode(metadata: str) -> dict[str, str]:
    pairs = (pair.strip().partition(" ") for pair in metadata.split(","))
    try:
        return {
            key: base64.b64decode(value, validate=True).decode() for key, _, value in pairs if value or key == "camera"
        }
    except ValueError as error:
        raise ParseError("Upload-Metadata must be keys with UTF-8 values in Base64.") from error
