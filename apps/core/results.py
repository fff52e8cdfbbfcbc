"""Sending dataclasses."""

from typing import Any

import msgspec
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer


def described(dataclass: type[Any], **options: Any) -> DataclassSerializer[Any]:
    """A serializer that describes the dataclass in the schema."""
    return DataclassSerializer(dataclass=dataclass, **options)


def result_response(result: object) -> Response:
    """Bypasses the serializer, which is slow to walk thousands of numbers field by field."""
    return Response(msgspec.to_builtins(result))
