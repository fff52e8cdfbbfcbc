"""The two pages. Each gets a nonce, without which no inline style applies."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularSwaggerSplitView

from maneuvra.folders import FRONTEND


@require_safe
def frontend(request: HttpRequest) -> HttpResponse:
    """The React app, which does its own routing."""
    page = (FRONTEND / "index.html").read_text(encoding="utf-8")
    page = page.replace("STYLE-NONCE", str(request.csp_nonce))  # type: ignore[attr-defined]
    return HttpResponse(page, headers={"Cache-Control": "private, no-cache"})


api_docs = SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="api_docs.html")
