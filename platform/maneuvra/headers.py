"""The safe headers that neither Django nor django-csp sets."""

from django.http import HttpRequest, HttpResponseBase

from maneuvra.middleware import Handler

SAFE_HEADERS = {
    "Cache-Control": "private, no-store",  # unless the response says otherwise, as static files do
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=(), display-capture=()",
    "X-Content-Type-Options": "nosniff",
}


def add_safe_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        for name, value in SAFE_HEADERS.items():
            response.setdefault(name, value)
        return response

    return middleware
