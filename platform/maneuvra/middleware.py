"""What happens to a request before anything else: whose it is, and its line in the log."""

import logging
import time
import uuid
from collections.abc import Callable
from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.functional import empty

from maneuvra import logs

Handler = Callable[[HttpRequest], HttpResponseBase]

logger = logging.getLogger("maneuvra.requests")


def trust_proxy(get_response: Handler) -> Handler:
    """Takes the client's address and scheme from a listed proxy, and hides what anyone else claims of them."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        hops = [hop.strip() for hop in meta.pop("HTTP_X_FORWARDED_FOR", "").split(",")]
        scheme = meta.pop("HTTP_X_FORWARDED_PROTO", "")
        if scheme == "https" and _is_proxy(meta["REMOTE_ADDR"]):
            meta["wsgi.url_scheme"] = scheme
        # Each proxy appends its own client, so whatever stands before the last stranger is that stranger's word.
        while hops and _is_proxy(meta["REMOTE_ADDR"]):
            try:
                meta["REMOTE_ADDR"] = str(ip_address(hops.pop()))
            except ValueError:
                break
        return get_response(request)

    return middleware


def _is_proxy(address: str) -> bool:
    return bool(address) and any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)


def log_request(get_response: Handler) -> Handler:
    """Names the route and its ids, since the path and the query can hold anything."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        began, own_id = time.monotonic(), str(uuid.uuid4())
        request.id = own_id  # type: ignore[attr-defined]
        token = logs.request_id.set(own_id)
        try:
            response = get_response(request)
            response["X-Request-ID"] = own_id
            level = logging.ERROR if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR else logging.INFO
            outcome = {"status": response.status_code, "seconds": round(time.monotonic() - began, 3)}
            logger.log(level, "A request was answered.", extra=_describe(request) | outcome)
            return response
        finally:
            logs.request_id.reset(token)

    return middleware


def _describe(request: HttpRequest) -> dict[str, object]:
    match = request.resolver_match
    user = vars(request).get("user")
    user = getattr(user, "_wrapped", user)  # if nothing has asked who it is, the log costs no query to find out
    return {
        "method": request.method,
        "route": match and match.route,
        "ids": (match and [value for value in match.kwargs.values() if isinstance(value, uuid.UUID)]) or None,
        "member": None if user is empty else getattr(user, "pk", None),
        "client": request.META["REMOTE_ADDR"],
    }
