"""The one way into a session. A password, a link and the provider each prove who it is, and then call `proceed`."""

import time
from datetime import timedelta
from enum import StrEnum

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.exceptions import PermissionDenied

from apps.accounts import throttling
from apps.accounts.models import Attempt, Member
from apps.accounts.second_factor import has_second_factor, use_code

TIME_FOR_SECOND_STEP = timedelta(minutes=15)
LONGEST_SESSION = timedelta(days=7)


class Step(StrEnum):
    CODE = "code"
    SETUP = "setup"


def require_passwords() -> None:
    if not settings.ALLOWS_PASSWORDS:
        raise PermissionDenied(f"This site has no passwords. Sign in with {settings.OIDC_NAME}.")


def check_password(request: HttpRequest, username: str, password: str) -> Member | None:
    require_passwords()
    guess = _attempt(request, username, throttling.password_limits(request, username))
    member = auth.authenticate(request, username=username, password=password)
    if member:
        guess.delete()
    return member


def check_code(request: HttpRequest, member: Member, code: str) -> bool:
    guess = _attempt(request, member.username, throttling.code_limits(member))
    if not use_code(member, code):
        report_failure(request, member.username, "code")
        return False
    guess.delete()
    return True


def _attempt(request: HttpRequest, username: str, limits: list[throttling.Limit]) -> QuerySet[Attempt]:
    try:
        return throttling.attempt(limits)
    except throttling.TooManyAttempts:
        report_failure(request, username, "throttled")
        raise


def report_failure(request: HttpRequest, username: str, reason: str) -> None:
    auth.user_login_failed.send(__name__, credentials={"username": username}, request=request, reason=reason)


def proceed(request: HttpRequest, member: Member) -> Step | None:
    """Signs the member in, or returns the step that must come first."""
    step = _step_of(member)
    if step is None:
        finish(request, member)
    else:
        sign_out(request)
        until = time.time() + TIME_FOR_SECOND_STEP.total_seconds()
        request.session["waiting"] = [str(member.pk), member.get_session_auth_hash(), until]
    return step


def waiting(request: HttpRequest) -> tuple[Member, Step] | tuple[None, None]:
    """Who has passed the first step in this browser, and what they must do next."""
    pk, proof, until = request.session.get("waiting", [None, "", 0])
    member = Member.objects.filter(pk=pk, is_active=True).first() if time.time() < until else None
    if member and proof == member.get_session_auth_hash() and (step := _step_of(member)):
        return member, step
    return None, None


def _step_of(member: Member) -> Step | None:
    if has_second_factor(member):
        return Step.CODE
    return Step.SETUP if settings.REQUIRES_SECOND_FACTOR else None


def finish(request: HttpRequest, member: Member) -> None:
    request.session.flush()
    request.session.clear_expired()
    auth.login(request, member)
    request.session["until"] = time.time() + LONGEST_SESSION.total_seconds()


def sign_out(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        auth.logout(request)
    request.session.flush()


def note_activity(request: HttpRequest) -> None:
    """Saving the session starts its idle time again."""
    request.session.modified = time.time() < request.session.get("until", 0)
