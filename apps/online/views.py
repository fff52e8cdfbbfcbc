from http import HTTPStatus
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import EVERYONE
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.online import serializers, streams
from apps.online.models import OnlineStream
from ml.kinematics.online.chunks import Chunk
from ml.kinematics.online.recognition import Answer


class OnlineStreamViewSet(ScopedViewSet[OnlineStream], ReadOnlyModelViewSet[OnlineStream], mixins.DestroyModelMixin):
    """Your own streams of kinematics, which a track's online model labels as they arrive."""

    queryset = OnlineStream.objects.select_related("model_version__track")
    serializer_class = serializers.OnlineStreamSerializer
    creators = EVERYONE

    def get_queryset(self) -> Any:
        rows = super().get_queryset()
        return rows if self.action == "chunks" else rows.defer("tail", "memory")

    @extend_schema(request=serializers.NewOnlineStreamSerializer)
    def create(self, request: Request) -> Response:
        """Opens one, which keeps the version that is active now. It expires 15 minutes after its latest chunk."""
        said = parse(serializers.NewOnlineStreamSerializer, request.data, context={"request": request})
        return Response(self.describe(streams.open_stream(self.member, **said)), HTTPStatus.CREATED)

    @extend_schema(request=described(Chunk), responses=described(Answer))
    @action(detail=True, methods=["post"], parser_classes=[JSONParser])
    def chunks(self, request: Request, pk: str) -> Response:
        """Adds samples and gives the current label. The latest chunk may be sent again; any other number is a 409."""
        stream = self.get_object()
        try:  # a serializer would take longer over the numbers than the model does
            chunk = msgspec.json.decode(request.body, type=Chunk)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ParseError(f"This is not a chunk: {error}.") from error
        if chunk.number.bit_length() > 62:
            raise ParseError("Chunks are numbered from 0, one by one.")
        return result_response(streams.add_chunk(stream, chunk))
