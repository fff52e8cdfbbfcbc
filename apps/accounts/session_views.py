"""Signing in and out with a password, and a member's own address and password."""

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts import links, signing_in, throttling
from apps.accounts.access import member_of
from apps.accounts.members import change_member
from apps.accounts.models import Link
from apps.accounts.session_serializers import (
    EmailSerializer,
    PasswordChangeSerializer,
    SessionSerializer,
    SignInSerializer,
)
from apps.accounts.sign_in_views import SIGNED_IN_OR_NEXT, BrowserView
from apps.core.parsing import parse


class SessionView(BrowserView):
    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the `csrftoken` cookie, which a browser sends back as X-CSRFToken."""
        get_token(request)
        if not request.user.is_authenticated:
            raise NotAuthenticated
        return Response(SessionSerializer(member_of(request)).data)

    @extend_schema(request=SignInSerializer, responses=SIGNED_IN_OR_NEXT)
    def post(self, request: Request) -> Response:
        """Signs in. With 202, a second step must follow."""
        member = signing_in.check_password(request, **parse(SignInSerializer, request.data))
        if member is None:
            raise ValidationError("The user name or the password is wrong.")
        return self.proceed(member)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        signing_in.sign_out(request)
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnLoginView(BrowserView):
    permission_classes = [IsAuthenticated]


def confirm_password(request: Request, current: str) -> None:
    """Someone who finds a browser signed in must not be able to make the login theirs."""
    member = member_of(request)
    if member.uses_password and not signing_in.check_password(request, member.username, current):
        raise ValidationError({"current": "This is not your current password."})


class ActivityView(OwnLoginView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Says that the person is still there. No other request puts off the idle time-out."""
        signing_in.note_activity(request)
        return Response(status=status.HTTP_204_NO_CONTENT)


class EmailView(OwnLoginView):
    @extend_schema(request=EmailSerializer, responses=SessionSerializer)
    def put(self, request: Request) -> Response:
        """Sets your own email address, and sends it a link that confirms it. An empty one stops all mail to you."""
        given = parse(EmailSerializer, request.data)
        confirm_password(request, given["current"])
        member = change_member(member_of(request), email=given["email"], vouched=False)
        if settings.SENDS_MAIL and member.email and not member.email_confirmed:
            throttling.attempt([throttling.Limit(f"confirmation {member.pk}", 5)])
            links.mail(links.make_link(member, Link.Purpose.EMAIL))
        return Response(SessionSerializer(member).data)


class PasswordView(OwnLoginView):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Changes the password, which ends the member's other sessions."""
        passwords = parse(PasswordChangeSerializer, request.data)
        member = member_of(request)
        if not signing_in.check_password(request, member.username, passwords["current"]):
            raise ValidationError({"current": "This is not your current password."})
        update_session_auth_hash(request, change_member(member, password=passwords["new"]))
        return Response(status=status.HTTP_204_NO_CONTENT)
