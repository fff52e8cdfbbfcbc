"""Sending dataclasses."""

from typing import Any

import msgspec
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer


def described(dataclass: type[Any], **options: Any) -> DataclassSerializer[Any]:
    """A serializer that describes the dataclass in the schema."""
    return DataclassSerializer(dataclass=dataclass, **options)


class _EncodedResponse(Response):
    @property
    def rendered_content(self) -> bytes:  # type: ignore[override]  # DRF also gives bytes
        self["Content-Type"] = "application/json"
        return msgspec.json.encode(self.data)


def result_response(result: object) -> Response:
    """Bypasses the serializer and the renderer, which are slow to walk thousands of numbers one by one."""
    return _EncodedResponse(result)
