"""Turning a request's data into checked values."""

from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer


def parse(serializer_class: type[BaseSerializer[Any]], data: Any, **options: Any) -> Any:
    serializer = serializer_class(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def header_bytes(request: Request, header: str) -> int:
    text = request.headers.get(header, "")
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise ParseError(f"The header {header} must be a number of bytes.")
    return int(text)
