"""Emailing invitations and resets. A job does it, so no request waits for the mail server or shows that it did."""

from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.dispatch import receiver
from django.utils import timezone

from apps.accounts.events import link_wanted
from apps.accounts.links import address_of
from apps.accounts.models import Link
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from ml.errors import BadInputError

WORDING: dict[str, tuple[str, str]] = {
    Link.Purpose.INVITATION: ("You are invited to Maneuvra", "To join as {username}"),
    Link.Purpose.RESET: ("Get back into Maneuvra", "To choose a new way to sign in as {username}"),
    Link.Purpose.EMAIL: ("Confirm your address for Maneuvra", "To confirm that this address is {username}'s"),
}


@receiver(link_wanted)
def queue_link(link: Link, **_: Any) -> None:
    queue_job("link_mail", link.pk, owner=link.member.organization, title="Emailing a link", admins_only=True)


def mail_link(run: Run) -> Save:
    """The secret is made here, so that it is stored nowhere."""
    if link := Link.objects.filter(pk=run.job.subject, expires_at__gt=timezone.now()).first():
        subject, aim = WORDING[link.purpose]
        text = (
            f"{aim.format(username=link.member.username)}, open this link:\n\n{address_of(link, settings.SITE_URL)}\n\n"
            f"It works once, until {link.expires_at:%d %B %Y, %H:%M} UTC. If you did not expect it, ignore it.\n"
        )
        try:
            send_mail(subject, text, None, [link.member.email])
        except OSError as error:
            raise BadInputError(
                f"The mail server failed: {error}. You can copy a link for {link.member.username} under Settings."
            ) from error
    return lambda: None
