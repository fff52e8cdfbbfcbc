"""What the apps above this one may listen to."""

from django.dispatch import Signal

from apps.accounts.models import Member, Token

access_changed = Signal()
"""Sent in the change's transaction, with `what`, the `member` whose access it is, a `token` and changed `fields`."""

link_wanted = Signal()
"""A `link` is to be emailed to its member."""


def announce(what: str, member: Member, *, token: Token | None = None, fields: list[str] | None = None) -> None:
    access_changed.send(Member, what=what, member=member, token=token, fields=fields or [])
