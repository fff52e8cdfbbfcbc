"""/healthz, /readyz and /metrics. They answer to any host name, since monitors ask a process by its own address."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from celery import current_app
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from apps.core import files
from apps.core.problems import MEDIA_TYPE, problem
from apps.monitoring.metrics import SiteMetrics
from maneuvra.middleware import Handler

logger = logging.getLogger(__name__)


def health(request: HttpRequest) -> HttpResponse:
    """Asks nothing of the database, since restarting this process would not bring that back."""
    return JsonResponse({"status": "ok"})


def readiness(request: HttpRequest) -> HttpResponse:
    checks = {"database": _check_database, "broker": _check_broker, "store": files.check_store}
    parts = {name: _state(check) for name, check in checks.items()}
    if "down" in parts.values():
        return JsonResponse({"status": "down", **parts}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse({"status": "ok", **parts})


def _state(check: Callable[[], None]) -> str:
    try:
        check()
    except Exception:
        logger.exception("The site is not ready.")
        return "down"
    return "ok"


def _check_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def _check_broker() -> None:
    with current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)


def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if settings.METRICS_TOKEN and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(generate_latest(SiteMetrics()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    refusal = problem(HTTPStatus.UNAUTHORIZED, "Metrics need the site's MANEUVRA_METRICS_TOKEN as a bearer token.")
    headers = {"WWW-Authenticate": "Bearer"}
    return JsonResponse(refusal, status=HTTPStatus.UNAUTHORIZED, content_type=MEDIA_TYPE, headers=headers)


PROBES = {"/healthz": health, "/readyz": readiness, "/metrics": metrics}


def answer_probes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        return PROBES.get(request.path.removesuffix("/"), get_response)(request)

    return middleware
