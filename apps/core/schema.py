"""What the OpenAPI schema says of every operation."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiParameter

from apps.core.problems import MEDIA_TYPE, ProblemSerializer

RETRY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "pattern": "^[!-~]{1,255}$"},
    OpenApiParameter.HEADER,
    description="Makes the request safe to repeat for 24 hours.",
)


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        return [RETRY_KEY] if self.method == "POST" else []

    def _get_response_bodies(self, direction: Direction = "response") -> Any:
        responses = super()._get_response_bodies(direction)
        problem = self.resolve_serializer(ProblemSerializer, direction).ref
        return responses | {"default": {"description": "An error", "content": {MEDIA_TYPE: {"schema": problem}}}}

    def _map_basic_serializer(self, serializer: Any, direction: Direction) -> Any:
        """A response has every field, even those that a request may leave out.

        It has no largest number either: a case that starts at the limit for a request ends past it.
        """
        schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        if direction == "response" and "properties" in schema and not isinstance(serializer, ProblemSerializer):
            schema["required"] = sorted(schema["properties"])
            for field in schema["properties"].values():
                field.pop("maximum", None)
                if field.get("format") == "int64":  # only on SQLite, and the schema must be the same on any database
                    del field["format"]
        return schema
