"""The limits that hold for every route. docs/limits.md lists them."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from apps.core.problems import MEDIA_TYPE, problem
from apps.core.rates import count_request

MAX_FORM_BYTES = 100 * 1024**2
# The routes that take recordings and archives. Some have a lower limit of their own.
FOR_LARGE_FILES = {"recording-list", "upload-detail", "detector-list", "detector-import", "modelversion-import"}
_OF_FILES = ("multipart/form-data", "application/offset+octet-stream")


class LimitsMiddleware(MiddlewareMixin):
    """It must come before the check of the CSRF token, which reads a form whole."""

    def process_view(self, request: HttpRequest, *_: Any) -> JsonResponse | None:
        """Refuses a body by its stated length, before any of it is read."""
        if request.content_type not in _OF_FILES:
            what, limit = "A request with no file", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        elif request.resolver_match and request.resolver_match.url_name in FOR_LARGE_FILES:
            what, limit = "A file", settings.MAX_UPLOAD_BYTES
        else:
            what, limit = "This form", MAX_FORM_BYTES
        stated = str(request.META.get("CONTENT_LENGTH", ""))
        if not stated.isdecimal() or float(stated) <= limit:
            return None
        size = f"{limit // 1024**3} GiB" if limit >= 1024**3 else f"{limit // 1024**2} MiB"
        return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{what} may have up to {size}.")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """A request that is refused for who sent it never reaches a throttle, and counts too."""
        is_refused = response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        if is_refused and not hasattr(request, "is_counted") and (excess := count_request(request)):
            response = _refusal(excess.status_code, str(excess.detail))
            response["Retry-After"] = str(excess.wait)
        return response


def _refusal(status: int, detail: str) -> JsonResponse:
    return JsonResponse(problem(status, detail), status=status, content_type=MEDIA_TYPE)
