from typing import Self

from django.db import models
from django.utils import timezone

from apps.accounts.models import Member, ScopedQuerySet


class Action(models.TextChoices):
    LISTED = "listed"
    VIEWED = "viewed"
    WATCHED = "watched"  # video, or a picture
    DOWNLOADED = "downloaded"
    CREATED = "created"
    CHANGED = "changed"
    DELETED = "deleted"
    SIGNED_IN = "signed_in"
    SIGNED_OUT = "signed_out"
    CHANGED_ACCESS = "changed_access"
    RAN_COMMAND = "ran_command"


class Outcome(models.TextChoices):
    DONE = "done"
    REFUSED = "refused"
    FAILED = "failed"
    BEGUN = "begun"  # it is under way, or its process died


class EntryQuerySet(ScopedQuerySet["Entry"]):
    def visible_to(self, member: Member) -> Self:
        """The entry that began a change gives way to the one that says how it ended."""
        if not member.is_admin:
            return self.none()
        concluded = models.Exists(Entry.objects.filter(concludes=models.OuterRef("pk")))
        return self.filter(~models.Q(outcome=Outcome.BEGUN) | ~concluded, organization=member.organization_id)


class Entry(models.Model):
    """It has no foreign key, so it outlives all that it names, and no text that a request could choose."""

    number = models.BigAutoField(primary_key=True)
    at = models.DateTimeField(default=timezone.now)
    organization = models.UUIDField()
    action = models.CharField(max_length=20, choices=Action)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.DONE)
    member = models.UUIDField(null=True, help_text="Who did it. None for a stranger and for the command line.")
    username = models.TextField(blank=True, help_text="Theirs at the time, or the account that ran a command.")
    token = models.UUIDField(null=True, help_text="The API token that was used.")
    address = models.TextField(blank=True)
    kind = models.TextField(blank=True, help_text="What it was done to, such as `recording`.")
    subject = models.UUIDField(null=True, help_text="Its id.")
    case = models.UUIDField(null=True, help_text="The case that it is, or belongs to.")
    detail = models.TextField(blank=True, help_text="Such as the names of changed fields, but never their values.")
    via = models.TextField(blank=True, help_text="The method and the route, or the command.")
    status = models.PositiveSmallIntegerField(null=True, help_text="Of the HTTP answer.")
    request = models.UUIDField(null=True, help_text="The X-Request-ID, which the server's log has too.")
    concludes = models.BigIntegerField(null=True)  # the number of the entry that began this change

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["-at", "-number"]
        indexes = [
            *(
                models.Index(fields=["organization", *by, "at", "number"], name="_".join(["audit", *by, "at"]))
                for by in ([], ["action"], ["outcome"], ["address"], ["member"])
            ),
            *(
                models.Index(
                    fields=["organization", by, "at", "number"],
                    condition=models.Q(**{f"{by}__isnull": False}),
                    name=f"audit_{by}_at",
                )
                for by in ("case", "subject", "token")
            ),
            models.Index(fields=["concludes"], condition=models.Q(concludes__isnull=False), name="audit_concludes"),
        ]
