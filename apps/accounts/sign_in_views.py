"""What a browser may ask before it is signed in."""

import time
from collections.abc import Sequence
from typing import Any

from allauth.socialaccount.providers.openid_connect.views import callback
from django.conf import settings
from django.http import HttpResponseBase
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts import links, provider, signing_in, throttling
from apps.accounts.access import member_of, refuse_tokens
from apps.accounts.models import Link, Member
from apps.accounts.session_serializers import (
    CodeSerializer,
    LinkSerializer,
    NewPasswordSerializer,
    NextStepSerializer,
    ProviderSerializer,
    ResetSerializer,
    SessionSerializer,
    WaysInSerializer,
)
from apps.core.parsing import parse
from ml.errors import BadInputError

RESET_SECONDS = 0.3  # every answer takes this long, or its speed would tell whether the name exists
SIGNED_IN_OR_NEXT = {200: SessionSerializer, 202: NextStepSerializer}
WRONG_CODE = {"code": "This code is wrong, or has been used."}
TOO_LATE = "This took too long. Start again."


class BrowserView(APIView):
    """Open to strangers, so a change needs the CSRF token even without a session. An API token may only read."""

    permission_classes: Sequence[Any] = [AllowAny]

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method not in SAFE_METHODS:
            refuse_tokens(request)
            SessionAuthentication().enforce_csrf(request)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Cache-Control"] = "no-store"
        if status.is_success(response.status_code) and request.auth is None and request.user.is_authenticated:
            response.set_signed_cookie(
                throttling.KNOWN_BROWSER,
                throttling.mark_of(member_of(request).username),
                max_age=throttling.KNOWN_FOR,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Strict",
            )
        return super().finalize_response(request, response, *args, **kwargs)

    def proceed(self, member: Member) -> Response:
        if step := signing_in.proceed(self.request, member):
            return Response({"step": step}, status.HTTP_202_ACCEPTED)
        return Response(SessionSerializer(member).data)


class WaysInView(BrowserView):
    @extend_schema(responses=WaysInSerializer)
    def get(self, request: Request) -> Response:
        """How one signs in here, and how far this browser has got. Sets the `csrftoken` cookie."""
        get_token(request)
        ways = {
            "passwords": settings.ALLOWS_PASSWORDS,
            "provider": settings.OIDC_NAME or None,
            "sends_mail": settings.SENDS_MAIL,
            "step": signing_in.waiting(request)[1],
            "refusal": request.session.pop("refusal", None),
        }
        return Response(WaysInSerializer(ways).data)


class CodeView(BrowserView):
    @extend_schema(request=CodeSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        """The second step: the authenticator app's code, or a recovery code."""
        member, step = signing_in.waiting(request)
        if member is None or step != signing_in.Step.CODE:
            raise BadInputError(TOO_LATE)
        if not signing_in.check_code(request, member, **parse(CodeSerializer, request.data)):
            raise ValidationError(WRONG_CODE)
        signing_in.finish(request, member)
        return Response(SessionSerializer(member).data)


class ResetView(BrowserView):
    @extend_schema(request=ResetSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Emails a link for a new password. The answer is the same whether or not the name exists."""
        signing_in.require_passwords()
        name = parse(ResetSerializer, request.data)["name"]
        throttling.attempt(throttling.reset_limits(request, name))
        until = time.monotonic() + RESET_SECONDS
        links.request_reset(name)
        time.sleep(max(0, until - time.monotonic()))
        return Response(status=status.HTTP_204_NO_CONTENT)


class LinkView(BrowserView):
    @extend_schema(request=LinkSerializer, responses=LinkSerializer)
    def post(self, request: Request) -> Response:
        """What a link is for. This does not use it up."""
        return Response(LinkSerializer(links.find_link(**parse(LinkSerializer, request.data))).data)


class NewPasswordView(BrowserView):
    @extend_schema(request=NewPasswordSerializer, responses=SIGNED_IN_OR_NEXT)
    def post(self, request: Request) -> Response:
        """Uses an invitation or a reset to set a password, which ends the member's sessions, and signs in with it."""
        signing_in.require_passwords()
        given = parse(NewPasswordSerializer, request.data)
        return self.proceed(links.replace_way_in(links.find_link(given["secret"]), password=given["password"]))


class ConfirmationView(BrowserView):
    @extend_schema(request=LinkSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Uses the link that confirms an email address."""
        link = links.find_link(**parse(LinkSerializer, request.data))
        if link.purpose != Link.Purpose.EMAIL:
            raise BadInputError("This link is not for confirming an email address.")
        links.use_link(link, email_confirmed=True)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ProviderView(BrowserView):
    @extend_schema(request=ProviderSerializer, responses=ProviderSerializer)
    def post(self, request: Request) -> Response:
        """Begins signing in with the OpenID Connect provider: the browser is to go to `url`."""
        _require_provider()
        given = parse(ProviderSerializer, request.data)
        link = links.find_link(given["secret"]) if "secret" in given else None
        return Response({"url": provider.start(request._request, given["next"], link)})


class CallbackView(BrowserView):
    @extend_schema(exclude=True)
    def get(self, request: Request, provider_id: str) -> HttpResponseBase:
        _require_provider()
        refuse_tokens(request)
        response: HttpResponseBase = callback(request._request, provider_id)
        return response


def _require_provider() -> None:
    if not settings.OIDC_NAME:
        raise NotFound("This site has no OpenID Connect provider.")
