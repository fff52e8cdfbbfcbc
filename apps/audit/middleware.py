"""Recording every request to a route, unless it is listed here as one that shows and changes no record."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from apps.audit.actors import current_request
from apps.audit.trails import Trail

# By the route's name. The receivers of signals record signing in and out.
UNRECORDED = {"frontend", "schema", "docs", "session", "sign-in", "sign-in-code", "activity", "queues"}
UNRECORDED |= {"reviewrequest-waiting"}  # a count, which every open page polls


class RecordFirst(BaseThrottle):
    """No limit, but a throttle is what runs between a view's learning who asks and its doing anything."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if trail := getattr(request._request, "trail", None):
            trail.parsed = request
            if request.method not in SAFE_METHODS and not trail.begun:
                trail.begin()
        return True


class AuditMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        earlier = current_request.set(request)
        try:
            response = self.get_response(request)
            if trail := getattr(request, "trail", None):
                try:
                    trail.end(response)
                except BaseException:
                    response.close()  # it may hold a file open
                    raise
            return response
        finally:
            current_request.reset(earlier)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        match = request.resolver_match
        if match is None or match.url_name in UNRECORDED:
            return
        request.trail = trail = Trail(request, match)  # type: ignore[attr-defined]
        default = getattr(getattr(view, "cls", None), "throttle_classes", ())
        throttles = getattr(view, "initkwargs", {}).get("throttle_classes", default)
        if request.method not in SAFE_METHODS and RecordFirst not in throttles:
            trail.begin()
