"""Who is acting: whoever sent the request under way, or else whoever ran this process's command."""

import os
import pwd
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from django.http import HttpRequest

from apps.accounts.digests import digest
from apps.accounts.models import Member, Token
from apps.audit.models import Action, Entry
from apps.audit.writing import write

API = "api/v1/"
METHODS = frozenset({"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"})

current_request: ContextVar[HttpRequest | None] = ContextVar("audited_request", default=None)
command: dict[str, str] = {}  # the fields of its entries, in a process that is a command


def record_command(name: str) -> None:
    """Its arguments are left out, since a path can hold a patient's name."""
    account = str(os.getuid())
    with suppress(KeyError):  # in a container, it may have no name
        account = pwd.getpwuid(os.getuid()).pw_name
    command.update(username=account, via=f"maneuvra {name}")
    write([Entry(action=Action.RAN_COMMAND, **command)])


def actor() -> dict[str, Any]:
    request = current_request.get()
    return origin(request) | sender(request) if request else dict(command)


def origin(request: HttpRequest) -> dict[str, Any]:
    """The route stands for the path, which can hold anything."""
    route = request.resolver_match.route.removeprefix(API).replace("<uuid:pk>", "ID") if request.resolver_match else ""
    return {
        "address": request.META["REMOTE_ADDR"],
        "via": f"{request.method if request.method in METHODS else 'OTHER'} {route}",
        "request": getattr(request, "id", None),
    }


def sender(request: HttpRequest) -> dict[str, Any]:
    """Nothing, for a stranger. A token that was turned down, as when it has expired, is still named."""
    member, token = getattr(request, "user", None), getattr(request, "auth", None)
    if not isinstance(member, Member) and (header := request.headers.get("Authorization", "").split()):
        token = Token.objects.select_related("member").filter(digest=digest(header[-1])).first()
        member = token and token.member
    return identity(member) | {"token": token and token.pk} if isinstance(member, Member) else {}


def identity(member: Member) -> dict[str, Any]:
    return {"organization": member.organization_id, "member": member.pk, "username": member.username}
