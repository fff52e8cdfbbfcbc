"""The logins that a new site makes for itself, shown at each start until their passwords are changed."""

import json
from itertools import count, groupby
from pathlib import Path

from django.conf import settings

from apps.accounts.members import add_member, new_password, organization_named
from apps.accounts.models import Member, Organization, Person, Role
from maneuvra.folders import OWN_ORGANIZATION, write_private


def add_generated_login(organization: Organization, wish: str, role: Role, person: Person | None = None) -> None:
    names = (wish + (str(number) if number > 1 else "") for number in count(1))
    username = next(name for name in names if not Member.objects.filter(username__iexact=name).exists())
    password = new_password()
    member = add_member(organization=organization, username=username, role=role, password=password, person=person)
    # Filed under its hash, so that a password that has been changed is found no more.
    write_private(_file(), json.dumps(_read() | {member.password: password}))


def ensure_owner(*, always: bool) -> None:
    """Gives the site's own organization an admin. A site that has organizations of other names needs none."""
    own = Organization.objects.filter(name__iexact=OWN_ORGANIZATION)
    if own.filter(members__role=Role.ADMIN).exists():
        return
    if always or own.exists() or not Member.objects.exists():
        add_generated_login(organization_named(OWN_ORGANIZATION), "owner", Role.ADMIN)


def describe_generated() -> list[str]:
    if not settings.ALLOWS_PASSWORDS:
        return [f"\nSign in with {settings.OIDC_NAME}. To connect a first account: maneuvra user invite owner"]
    passwords = _read()
    members = Member.objects.filter(password__in=passwords, is_active=True).select_related("organization")
    lines = []
    for organization, logins in groupby(members.order_by("created_at"), key=lambda member: member.organization):
        lines += [
            f"\n{organization.name}",
            *(f"  {one.username:<8}  password  {passwords[one.password]}" for one in logins),
        ]
    return lines


def _file() -> Path:
    return Path(settings.DATA_FOLDER, "generated-passwords.json")


def _read() -> dict[str, str]:
    return dict(json.loads(_file().read_text())) if _file().exists() else {}
