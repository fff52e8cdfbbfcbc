"""API tokens: `Authorization: Bearer TOKEN`."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from apps.accounts.digests import digest
from apps.accounts.events import announce
from apps.accounts.members import lock_member
from apps.accounts.models import Member, Token
from ml.errors import BadInputError

DEFAULT_DAYS = 90
MAX_DAYS = 730
USE_NOTED_EVERY = timedelta(minutes=5)


@transaction.atomic
def create_token(
    member: Member, name: str, *, days: int = DEFAULT_DAYS, read_only: bool = False, parent: Token | None = None
) -> tuple[Token, str]:
    """Returns the secret too, for the only time. A token that a token makes expires and is revoked with it."""
    if not lock_member(member).is_active:
        raise BadInputError(f"{member.username} has been removed.")
    expires_at = timezone.now() + timedelta(days=days)
    secret = "mnv_" + secrets.token_urlsafe(32)
    token = member.tokens.create(
        name=name,
        digest=digest(secret),
        read_only=read_only,
        expires_at=min(expires_at, parent.expires_at) if parent else expires_at,
        parent=parent,
    )
    announce("token_made", member, token=token)
    return token, secret


@transaction.atomic
def revoke_token(token: Token) -> None:
    announce("token_revoked", token.member, token=token)
    token.delete()


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[Member, Token] | None:
        found: tuple[Member, Token] | None = super().authenticate(request)
        if found and found[1].read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied("This token is read-only.")
        return found

    def authenticate_credentials(self, key: str) -> tuple[Member, Token]:
        token = Token.objects.select_related("member").filter(digest=digest(key), member__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        now = timezone.now()
        if token.expires_at <= now:
            raise AuthenticationFailed(f"This token expired on {token.expires_at:%Y-%m-%d}. Make a new one.")
        if token.last_used_at is None or now - token.last_used_at > USE_NOTED_EVERY:
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
        return token.member, token


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
