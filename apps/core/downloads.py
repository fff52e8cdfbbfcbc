"""Sending a stored file, whole or by Range."""

import re
from typing import Any

from django.http import Http404, HttpResponseBase, JsonResponse, StreamingHttpResponse
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

from apps.core.files import store
from apps.core.problems import MEDIA_TYPE, problem

ONE_RANGE = re.compile(r"bytes=(?:(\d{1,18})-(\d{0,18})|-(\d{1,18}))")


class AnyAccept(DefaultContentNegotiation):
    """Ignores the Accept header, since a file has its own type and all else is JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def send_file(request: Request, name: str, content_type: str, *, longest_range: int | None = None) -> HttpResponseBase:
    """`longest_range` shortens "from here to the end", so that a paused player holds no server thread."""
    try:
        size = store.size(name)
    except FileNotFoundError as error:  # deleted since its row was read
        raise Http404("The file is gone.") from error
    headers = {"Accept-Ranges": "bytes", "Cache-Control": "private, no-store"}
    asked = ONE_RANGE.fullmatch(request.headers.get("Range", ""))
    start, stop = _bounds(asked, size, longest_range or size) if asked else (0, size)
    if asked and start >= stop:
        body = problem(416, f"The file has {size} bytes.")
        return JsonResponse(body, status=416, content_type=MEDIA_TYPE, headers={"Content-Range": f"bytes */{size}"})
    if asked:
        headers["Content-Range"] = f"bytes {start}-{stop - 1}/{size}"
    headers["Content-Length"] = str(stop - start)
    blocks = store.blocks(name, start, start if request.method == "HEAD" else stop)
    return StreamingHttpResponse(blocks, status=206 if asked else 200, content_type=content_type, headers=headers)


def _bounds(asked: re.Match[str], size: int, longest: int) -> tuple[int, int]:
    first, last, suffix = asked.groups()
    if suffix:
        return max(size - int(suffix), 0), size
    return int(first), min(int(last) + 1 if last else int(first) + longest, size)
