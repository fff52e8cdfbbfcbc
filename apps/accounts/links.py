"""Links that work once: invitations, password resets and the confirmation of an email address."""

import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from apps.accounts.digests import digest
from apps.accounts.events import announce, link_wanted
from apps.accounts.members import change_member, lock_member, lock_organization
from apps.accounts.models import Link, Member
from ml.errors import BadInputError

LIFETIMES: dict[str, timedelta] = {
    Link.Purpose.INVITATION: timedelta(days=7),
    Link.Purpose.RESET: timedelta(hours=2),
    Link.Purpose.EMAIL: timedelta(days=1),
}
DEAD = "This link has expired or has been used. Ask for a new one."


@transaction.atomic
def make_link(member: Member, purpose: str, *, by: Member | None = None) -> Link:
    """It has no secret until `address_of` gives it one."""
    if member.is_service or not lock_member(member).is_active:
        raise BadInputError(f"{member.username} may not sign in.")
    member.links.filter(expires_at__lte=timezone.now()).delete()
    announce("link_made", member, fields=[purpose])
    return member.links.create(purpose=purpose, made_by=by, expires_at=timezone.now() + LIFETIMES[purpose])


@transaction.atomic
def let_in(member: Member, *, by: Member | None = None) -> Link:
    """An invitation, or a reset for someone who has joined. It replaces their earlier links."""
    link = make_link(member, Link.Purpose.RESET if member.has_joined else Link.Purpose.INVITATION, by=by)
    member.links.exclude(pk=link.pk).delete()
    return link


def address_of(link: Link, site: str) -> str:
    """Gives the link a new secret. It goes after the #, which browsers keep from servers and so from their logs."""
    secret = secrets.token_urlsafe(32)
    Link.objects.filter(pk=link.pk).update(digest=digest(secret))
    return f"{site}/welcome#{secret}"


def mail(link: Link) -> None:
    link_wanted.send(Link, link=link)


@transaction.atomic
def request_reset(name: str) -> None:
    """Earlier links stay, or a stranger could spoil each as it is sent. Who uses only the provider gets no password."""
    named = Q(username__iexact=name) | Q(email__iexact=name)
    for member in Member.objects.filter(named, is_active=True, email_confirmed=True):
        if member.uses_password and settings.SENDS_MAIL:
            mail(make_link(member, Link.Purpose.RESET))


def find_link(secret: str) -> Link:
    return living_link(digest(secret))


def living_link(known_as: str) -> Link:
    links = Link.objects.filter(digest=known_as, expires_at__gt=timezone.now(), member__is_active=True)
    if link := links.select_related("member__organization").first():
        return link
    raise BadInputError(DEAD)


@transaction.atomic
def use_link(link: Link, **changes: Any) -> Member:
    lock_organization(link.member)
    if not Link.objects.filter(pk=link.pk).delete()[0]:
        raise BadInputError(DEAD)
    announce("link_used", link.member, fields=[link.purpose])
    return change_member(link.member, **changes)


def replace_way_in(link: Link, *, password: str | None = None, provider_account: str = "") -> Member:
    """Whoever had the old password or the old account at the provider is shut out."""
    if link.purpose == Link.Purpose.EMAIL:
        raise BadInputError("This link only confirms an email address.")
    return use_link(link, password=password, provider_account=provider_account)
