"""Limits on guessing. They are counted in the database, which all web processes share."""

import math
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import APIException

from apps.accounts.models import Attempt, Member

KNOWN_BROWSER = "maneuvra_known"
KNOWN_FOR = timedelta(days=180)


@dataclass(frozen=True)
class Limit:
    of: str
    attempts: int
    within: timedelta = timedelta(minutes=5)

    @property
    def key(self) -> str:
        return salted_hmac("attempt", self.of, algorithm="sha256").hexdigest()  # a typed name may be a password


class TooManyAttempts(APIException):
    status_code = 429

    def __init__(self, wait: timedelta) -> None:
        self.wait = math.ceil(wait.total_seconds())  # becomes Retry-After
        minutes = math.ceil(self.wait / 60)
        span = "a minute" if minutes <= 1 else f"{minutes} minutes" if minutes < 120 else f"{minutes // 60} hours"
        super().__init__(f"Too many attempts. Try again in {span}.")


def attempt(limits: list[Limit]) -> QuerySet[Attempt]:
    """Counts a guess before it is checked, so that guesses made at once cannot all slip through.

    Returns its rows, to delete if it was right. A refused guess is not counted, so it makes no wait longer.
    """
    now = timezone.now()
    Attempt.objects.filter(expires_at__lte=now).delete()
    made = Attempt.objects.bulk_create(Attempt(key=limit.key, expires_at=now + limit.within) for limit in limits)
    rows = Attempt.objects.filter(pk__in=[row.pk for row in made])
    for limit in limits:
        ends = sorted(Attempt.objects.filter(key=limit.key).values_list("expires_at", flat=True))
        if len(ends) > limit.attempts:
            rows.delete()
            raise TooManyAttempts(ends[0] - now)
    return rows


def password_limits(request: HttpRequest, username: str) -> list[Limit]:
    """A browser in which this name has signed in has a count of its own, which no stranger can use up."""
    name, address = _folded(username), _address(request)
    if request.get_signed_cookie(KNOWN_BROWSER, None, max_age=KNOWN_FOR) == mark_of(username):
        return [Limit(f"known {name}", 10)]
    return [Limit(f"pair {address} {name}", 10), Limit(f"name {name}", 30), Limit(f"address {address}", 100)]


def code_limits(member: Member) -> list[Limit]:
    """Only someone who has passed the first step can use these up."""
    return [Limit(f"code {member.pk}", 5), Limit(f"codes {member.pk}", 25, timedelta(days=1))]


def reset_limits(request: HttpRequest, name: str) -> list[Limit]:
    return [Limit(f"reset {_folded(name)}", 3, timedelta(minutes=15)), Limit(f"resets {_address(request)}", 20)]


def forget(limits: list[Limit]) -> None:
    Attempt.objects.filter(key__in=[limit.key for limit in limits]).delete()


def mark_of(username: str) -> str:
    """What a known browser's cookie holds."""
    return salted_hmac("known", _folded(username), algorithm="sha256").hexdigest()


def _folded(name: str) -> str:
    return name.upper().casefold()  # PostgreSQL matches names by their upper case


def _address(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64."""
    address = ip_address(request.META.get("REMOTE_ADDR") or "127.0.0.1")
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
