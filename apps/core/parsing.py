"""Turning a request's data into checked values."""

from typing import Any

from rest_framework.serializers import BaseSerializer


def parse(serializer_class: type[BaseSerializer[Any]], data: Any, **options: Any) -> Any:
    serializer = serializer_class(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
