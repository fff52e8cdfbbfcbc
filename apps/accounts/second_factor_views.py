"""A member's own second factor."""

from base64 import b64encode

from allauth.mfa.adapter import get_adapter
from allauth.mfa.totp.internal.auth import generate_totp_secret
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts import second_factor, signing_in
from apps.accounts.access import member_of
from apps.accounts.models import Member
from apps.accounts.session_serializers import (
    CodeSerializer,
    EnrolmentSerializer,
    OwnPasswordSerializer,
    RecoveryCodesSerializer,
    SecondFactorSerializer,
)
from apps.accounts.session_views import OwnLoginView, confirm_password
from apps.accounts.sign_in_views import TOO_LATE, WRONG_CODE, BrowserView
from apps.core.parsing import parse
from ml.errors import BadInputError


class SecondFactorView(OwnLoginView):
    @extend_schema(responses=SecondFactorSerializer)
    def get(self, request: Request) -> Response:
        member = member_of(request)
        state = {
            "is_on": second_factor.has_second_factor(member),
            "is_required": settings.REQUIRES_SECOND_FACTOR,
            "recovery_codes_left": second_factor.recovery_codes_left(member),
        }
        return Response(SecondFactorSerializer(state).data)


def _enrolling(request: Request) -> Member:
    """Someone who is signed in, or who may not be until they have a second factor."""
    if request.user.is_authenticated:
        return member_of(request)
    member, step = signing_in.waiting(request)
    if member is None or step != signing_in.Step.SETUP:
        raise NotAuthenticated(TOO_LATE)
    return member


class EnrolmentView(BrowserView):
    @extend_schema(request=OwnPasswordSerializer, responses=EnrolmentSerializer)
    def post(self, request: Request) -> Response:
        """A secret for an authenticator app. Nothing changes until `on/` gets a code from it."""
        member = _enrolling(request)
        if request.user.is_authenticated:
            confirm_password(request, **parse(OwnPasswordSerializer, request.data))
        secret = request.session.setdefault("enrolling", generate_totp_secret())
        picture = get_adapter().build_totp_svg(get_adapter().build_totp_url(member, secret))
        return Response(
            {"secret": secret, "picture": f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"}
        )


class TurnOnView(BrowserView):
    @extend_schema(request=CodeSerializer, responses=RecoveryCodesSerializer)
    def post(self, request: Request) -> Response:
        """Turns the second factor on, which ends the member's other sessions."""
        enrolling = _enrolling(request)
        if "enrolling" not in request.session:
            raise BadInputError(TOO_LATE)
        member = second_factor.turn_on(enrolling, request.session["enrolling"], **parse(CodeSerializer, request.data))
        if member is None:
            raise ValidationError({"code": "This code is wrong. Check that the device's clock is right."})
        del request.session["enrolling"]
        if request.user.is_authenticated:
            update_session_auth_hash(request, member)
        else:
            signing_in.finish(request, member)
        return Response({"recovery_codes": second_factor.new_recovery_codes(member)})


def _confirm_code(request: Request) -> Member:
    if not signing_in.check_code(request, member_of(request), **parse(CodeSerializer, request.data)):
        raise ValidationError(WRONG_CODE)
    return member_of(request)


class TurnOffView(OwnLoginView):
    @extend_schema(request=CodeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Turns the second factor off. Where the site requires one, the next step is to set a new one up."""
        member = second_factor.turn_off(_confirm_code(request))
        if settings.REQUIRES_SECOND_FACTOR:
            signing_in.proceed(request, member)
        else:
            update_session_auth_hash(request, member)
        return Response(status=status.HTTP_204_NO_CONTENT)


class RecoveryCodesView(OwnLoginView):
    @extend_schema(request=CodeSerializer, responses=RecoveryCodesSerializer)
    def post(self, request: Request) -> Response:
        """Replaces the recovery codes."""
        return Response({"recovery_codes": second_factor.new_recovery_codes(_confirm_code(request))})
