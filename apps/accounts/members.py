"""Adding and changing logins."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from apps.accounts.events import announce
from apps.accounts.models import Member, Organization, Person, Role, Token
from ml.errors import BadInputError


def organization_named(name: str) -> Organization:
    """Makes the organization if it is new."""
    name = name.strip()
    if not 0 < len(name) <= 200:
        raise BadInputError("An organization's name has 1 to 200 characters.")
    return Organization.objects.get_or_create(name__iexact=name, defaults={"name": name})[0]


def member_named(username: str) -> Member:
    member = Member.objects.filter(username__iexact=username, is_active=True).first()
    if member is None:
        raise BadInputError(f'There is no active user "{username}". Add one with: maneuvra user add')
    return member


def new_password() -> str:
    """Sixteen characters that are hard to mistake for each other: about 79 bits."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(16))


@transaction.atomic
def add_member(
    *,
    organization: Organization,
    username: str,
    role: str,
    password: str | None = None,
    person: Person | None = None,
    email: str = "",
    is_service: bool = False,
) -> Member:
    """Without `person`, the login is for a new one of the same name."""
    person = person or Person.objects.create(organization=organization, name=username[:200])
    member = Member(organization=organization, person=person, username=username, role=role, is_service=is_service)
    member.email, member.email_confirmed = email, bool(email)
    member.set_password(password)
    _save(member)
    announce("added", member)
    return member


def lock_organization(member: Member) -> None:
    """Changes to its logins take turns, or two admins could remove each other at once."""
    Organization.objects.select_for_update(no_key=True).get(pk=member.organization_id)


def lock_member(member: Member) -> Member:
    """The row as it is now. Saving a request's own copy could undo a removal made since."""
    return Member.objects.select_for_update(no_key=True).get(pk=member.pk)


@transaction.atomic
def change_member(member: Member, *, vouched: bool = True, **changes: Any) -> Member:
    """A `password` of None takes it away. A new `email` counts as confirmed if it is `vouched` for."""
    lock_organization(member)
    member = lock_member(member)
    was_admin = member.is_admin and member.is_active and not member.is_service
    changes = {name: value for name, value in changes.items() if name == "password" or getattr(member, name) != value}
    if "email" in changes:
        member.email_confirmed = vouched and bool(changes["email"])
    for name, value in changes.items():
        setattr(member, name, value)
    if "password" in changes:
        member.set_password(changes["password"])
    if not member.is_active:
        member.session_epoch += 1
    _save(member)
    if was_admin and changes.keys() & {"role", "is_active"} and not _has_admin(member):
        raise BadInputError("An organization needs an admin who can sign in. Make someone else an admin first.")
    if changes:
        _withdraw(member, set(changes))
        what = "changed" if "is_active" not in changes else "restored" if member.is_active else "removed"
        announce(what, member, fields=sorted(changes))
    if member.is_service:
        Person.objects.filter(pk=member.person_id).update(name=member.username)
    return member


def end_sessions(member: Member) -> Member:
    member = lock_member(member)
    member.session_epoch += 1
    member.save(update_fields=["session_epoch"])
    return member


def _has_admin(member: Member) -> bool:
    admins = Member.objects.filter(organization=member.organization_id, role=Role.ADMIN, is_active=True)
    return any(admin.has_joined for admin in admins)


def _withdraw(member: Member, changed: set[str]) -> None:
    """What was handed out before the change must not get round it."""
    if not member.is_active:
        member.tokens.all().delete()
    if changed & {"is_active", "password", "email", "provider_account"}:
        member.links.all().delete()
    if changed & {"is_active", "role"}:
        member.links_made.all().delete()
        Token.objects.filter(parent__member=member).exclude(member=member).delete()


def _save(member: Member) -> None:
    if Member.objects.filter(username__iexact=member.username).exclude(pk=member.pk).exists():
        raise BadInputError(f'The user name "{member.username}" is taken.')
    try:
        member.full_clean()
    except ValidationError as error:
        raise BadInputError(" ".join(error.messages)) from error
    member.save()
