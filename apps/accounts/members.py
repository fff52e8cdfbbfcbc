"""Adding and changing logins."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from apps.accounts.models import Member, Organization, Person, Role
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
    password: str,
    person: Person | None = None,
    email: str = "",
) -> Member:
    """Without `person`, the login is for a new one of the same name."""
    person = person or Person.objects.create(organization=organization, name=username[:200])
    member = Member(organization=organization, person=person, username=username, role=role, email=email)
    member.set_password(password)
    _save(member)
    return member


@transaction.atomic
def change_member(member: Member, *, password: str | None = None, **changes: object) -> Member:
    for field, value in changes.items():
        setattr(member, field, value)
    if password:
        member.set_password(password)
    admins = Member.objects.filter(organization=member.organization_id, role=Role.ADMIN, is_active=True)
    had_admin = bool(admins.select_for_update())
    _save(member)
    if had_admin and not admins.exists():
        raise BadInputError("An organization needs an admin. Make someone else an admin first.")
    if not member.is_active:
        member.tokens.all().delete()
    return member


def _save(member: Member) -> None:
    if Member.objects.filter(username__iexact=member.username).exclude(pk=member.pk).exists():
        raise BadInputError(f'The user name "{member.username}" is taken.')
    try:
        member.full_clean()
    except ValidationError as error:
        raise BadInputError(" ".join(error.messages)) from error
    member.save()
