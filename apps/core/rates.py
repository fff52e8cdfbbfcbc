"""How often the API may be asked. Each web process counts by itself, so that counting costs no query."""

import math
import threading
from time import monotonic
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

STRANGERS_SHARE = 4  # an address may ask a quarter as often as a member

# A minute's requests may come at once, and the allowance then grows back evenly. By who asks: when it is whole again.
_whole_at = LocMemCache("rates", {"TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 100_000}})
_lock = threading.Lock()


class TooManyRequests(Throttled):
    def __init__(self, limit: int, seconds: float) -> None:
        super().__init__(detail=f"More than {limit:,} requests a minute are too many. Wait a moment, and try again.")
        self.wait = math.ceil(seconds)


def count_request(request: HttpRequest) -> TooManyRequests | None:
    """Gives the refusal, if it is one too many."""
    request.is_counted = True  # type: ignore[attr-defined]
    member = getattr(getattr(request, "user", None), "pk", None)
    limit = settings.RATE_LIMIT if member else math.ceil(settings.RATE_LIMIT / STRANGERS_SHARE)
    who, now = str(member or request.META["REMOTE_ADDR"]), monotonic()
    with _lock:
        owed = max(_whole_at.get(who, now) - now, 0) + 60 / limit
        if owed <= 60:
            _whole_at.set(who, now + owed)
            return None
    return TooManyRequests(limit, owed - 60)


class RateLimit(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if refusal := count_request(request._request):
            raise refusal
        return True
