"""Signing in and out of the browser."""

import hashlib
from typing import Any

from django.contrib import auth
from django.core.cache import cache
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import NotAuthenticated, Throttled, ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.access import member_of
from apps.accounts.members import change_member
from apps.accounts.serializers import EmailSerializer, PasswordChangeSerializer, SessionSerializer, SignInSerializer
from apps.core.parsing import parse

WRONG_PASSWORDS_A_MINUTE = 10


def authenticate(request: Request, username: str, password: str) -> Any:
    """The member, or None. Slows down the guessing of one name's password."""
    key = "wrong-passwords:" + hashlib.sha256(username.casefold().encode()).hexdigest()
    wrong = cache.get(key, 0)
    if wrong >= WRONG_PASSWORDS_A_MINUTE:
        raise Throttled(detail="Too many wrong passwords. Try again in a minute.")
    member = auth.authenticate(request, username=username, password=password)
    if member is None:
        cache.set(key, wrong + 1, timeout=60)
    return member


class SessionView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the `csrftoken` cookie, which a browser sends back as X-CSRFToken."""
        get_token(request)
        if not request.user.is_authenticated:
            raise NotAuthenticated
        return Response(SessionSerializer(member_of(request)).data)

    @extend_schema(request=SignInSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        SessionAuthentication().enforce_csrf(request)
        member = authenticate(request, **parse(SignInSerializer, request.data))
        if member is None:
            raise ValidationError("The user name or the password is wrong.")
        auth.login(request, member)
        return Response(SessionSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        auth.logout(request)
        return Response(status=status.HTTP_204_NO_CONTENT)


class EmailView(APIView):
    @extend_schema(request=EmailSerializer, responses=SessionSerializer)
    def put(self, request: Request) -> Response:
        """Sets your own email address. An empty one stops all mail to you."""
        member = change_member(member_of(request), **parse(EmailSerializer, request.data))
        return Response(SessionSerializer(member).data)


class PasswordView(APIView):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Changes the password, which ends the member's other sessions."""
        passwords = parse(PasswordChangeSerializer, request.data)
        member = member_of(request)
        if authenticate(request, member.username, passwords["current"]) is None:
            raise ValidationError({"current": "This is not your current password."})
        auth.update_session_auth_hash(request, change_member(member, password=passwords["new"]))
        return Response(status=status.HTTP_204_NO_CONTENT)
