"""API tokens: `Authorization: Bearer TOKEN`."""

import hashlib
import secrets
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from apps.accounts.models import Member, Token


def create_token(member: Member, name: str) -> tuple[Token, str]:
    """Returns the secret too, for the only time."""
    secret = "mnv_" + secrets.token_urlsafe(32)
    return Token.objects.create(member=member, name=name, digest=_digest(secret)), secret


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Member, Token]:
        token = Token.objects.select_related("member").filter(digest=_digest(key), member__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.member, token


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
