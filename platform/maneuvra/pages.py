"""The route outside the API."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from maneuvra.folders import FRONTEND

# The component library sets styles inline; nothing else may come from outside our own files.
CONTENT_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"


@require_safe
def frontend(request: HttpRequest) -> HttpResponse:
    """The React app, which does its own routing."""
    headers = {"Cache-Control": "no-cache", "Content-Security-Policy": CONTENT_POLICY}
    return HttpResponse((FRONTEND / "index.html").read_bytes(), headers=headers)
