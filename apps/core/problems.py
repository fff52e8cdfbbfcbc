"""Every error as an RFC 9457 problem."""

import logging
import sys
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.db import IntegrityError
from django.http import HttpRequest, JsonResponse
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from apps.core.outages import Outage, outage_behind
from ml.errors import BadInputError

MEDIA_TYPE = "application/problem+json"
RETRY_AFTER = {"Retry-After": "5"}

logger = logging.getLogger(__name__)


class ProblemSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField()
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="Messages by field.",
    )


class Conflict(exceptions.APIException):
    status_code = HTTPStatus.CONFLICT


class TooLarge(exceptions.APIException):
    status_code = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def problem(status: int, detail: str) -> dict[str, Any]:
    return {"title": HTTPStatus(status).phrase, "status": status, "detail": detail}


def _passing_problem(outage: Outage) -> dict[str, Any]:
    status = HTTPStatus.INSUFFICIENT_STORAGE if outage is Outage.DISK else HTTPStatus.SERVICE_UNAVAILABLE
    return problem(status.value, f"{outage.value}. Try again in a moment, and tell an admin if it lasts.")


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if outage := outage_behind(error):
        logger.error("A request met an outage: %s.", outage, exc_info=error)
        body = _passing_problem(outage)
        return Response(body, body["status"], headers=RETRY_AFTER, content_type=MEDIA_TYPE)
    if isinstance(error, BadInputError):
        error = exceptions.ParseError(str(error))
    elif isinstance(error, IntegrityError):  # two requests that each passed validation
        error = Conflict("This clashes with a change made at the same moment. Try again.")
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        by_field = error.detail if isinstance(error.detail, dict) else {"non_field_errors": error.detail}
        errors = {str(field): list(_messages(detail)) for field, detail in by_field.items()}
        detail = " ".join(_sentence(field, texts) for field, texts in errors.items())
        response.data = problem(response.status_code, detail) | {"errors": errors}
    else:
        response.data = problem(response.status_code, str(response.data["detail"]))
    response.content_type = MEDIA_TYPE
    return response


def _messages(detail: Any) -> Iterator[str]:
    if isinstance(detail, dict):
        yield from (_sentence(str(field), list(_messages(inner))) for field, inner in detail.items())
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner)
    else:
        yield str(detail)


def _sentence(field: str, texts: list[str]) -> str:
    return " ".join(texts if field == "non_field_errors" else [f"{field}:", *texts])


def _respond(status: int, detail: str) -> JsonResponse:
    return JsonResponse(problem(status, detail), status=status, content_type=MEDIA_TYPE)


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    return _respond(400, "The request is malformed or too large, or names a host that this site does not serve.")


def not_found(request: HttpRequest, exception: Exception) -> JsonResponse:
    return _respond(404, "There is nothing at this address.")


def server_error(request: HttpRequest) -> JsonResponse:
    """For what is raised outside a view of the API, as in middleware."""
    if (error := sys.exception()) and (outage := outage_behind(error)):
        body = _passing_problem(outage)
        return JsonResponse(body, status=body["status"], headers=RETRY_AFTER, content_type=MEDIA_TYPE)
    return _respond(500, "Something went wrong on the server. Its log has the details.")
