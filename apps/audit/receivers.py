"""What a request's route does not tell: who signed in, whose access changed, and what a command brought in."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out, user_login_failed
from django.db.models.signals import post_save
from django.dispatch import receiver

from apps.accounts.events import access_changed
from apps.accounts.models import Member, Token
from apps.audit.actors import actor, command, identity
from apps.audit.models import Action, Entry, Outcome
from apps.audit.writing import recent, write

FAILURES = {
    "password": "wrong name or password",
    "code": "wrong code",
    "throttled": "too many attempts",
    "provider": "by single sign-on",
}


@receiver(user_logged_in)
def note_sign_in(user: Member, **_: Any) -> None:
    write([Entry(**actor() | identity(user), action=Action.SIGNED_IN)])


@receiver(user_logged_out)
def note_sign_out(user: Member | None, **_: Any) -> None:
    if user:
        write([Entry(**actor() | identity(user), action=Action.SIGNED_OUT)])


@receiver(user_login_failed)
def note_failed_sign_in(credentials: dict[str, str], reason: str = "password", **_: Any) -> None:
    """A name that is nobody's is left out, since it may be a password typed into the wrong field."""
    member = Member.objects.filter(username__iexact=credentials.get("username", "")).first()
    nobody = {"organization": None, "member": None, "username": "", "token": None}
    who = actor() | nobody | (identity(member) if member else {})
    key = (reason, who["member"], who.get("address"))
    if key not in recent:
        write([Entry(**who, action=Action.SIGNED_IN, outcome=Outcome.REFUSED, detail=FAILURES.get(reason, reason))])
    if reason in ("throttled", "provider"):  # these can be repeated without end
        recent.add(key)


@receiver(access_changed)
def note_access(what: str, member: Member, token: Token | None, fields: list[str], **_: Any) -> None:
    detail = f"{member.username}, {what.replace('_', ' ')}" + (f" ({', '.join(fields)})" if fields else "")
    about = {"kind": "token", "subject": token.pk} if token else {"kind": "member", "subject": member.pk}
    who = actor() | {"organization": member.organization_id}
    write([Entry(**who, **about, action=Action.CHANGED_ACCESS, detail=detail)])


@receiver(post_save, sender="cases.Case")
@receiver(post_save, sender="recordings.Recording")
def note_import(instance: Any, created: bool, **_: Any) -> None:
    if created and command:
        case, kind = getattr(instance, "case", instance), instance._meta.verbose_name
        about = {"organization": case.organization_id, "kind": kind, "subject": instance.pk, "case": case.pk}
        write([Entry(**command, **about, action=Action.CREATED)])
