import uuid
from datetime import UTC, datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from apps.accounts.models import Member, Organization, ScopedQuerySet
from apps.cases.models import Case
from apps.core.rows import Row

AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)  # the `due_at` of what an admin asked for, which goes before all else


class KeptAnswer(models.Model):
    """The answer to a request with an Idempotency-Key. It is committed with what the request did."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    key_digest = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    sealed = models.TextField()  # with the key itself, which only the client has
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key_digest"], name="answer_once")]


class Mark(models.Model):
    """A trigger's note that a case has changed, in the transaction that changed it."""

    case = models.UUIDField()
    scope = models.CharField(max_length=36)  # a watches.Scope, or a person's id
    # Two open transactions never share a mark, so none waits for another, or has its mark taken before it commits.
    writer = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "scope", "writer"], name="mark_once")]


class Feed(models.Model):
    """One row, whose lock makes changes commit in the order of their numbers."""

    head = models.BigIntegerField(default=0)
    epoch = models.UUIDField(default=uuid.uuid4)  # a restore makes a new one, which ends all cursors


class Change(models.Model):
    """When a case last changed in a way that one audience can see. It outlives the case, so it holds only ids."""

    organization = models.UUIDField()
    case = models.UUIDField()
    audience = models.CharField(max_length=32)  # an audiences.Audience, or a person's id
    number = models.BigIntegerField()  # microseconds of Unix time, but never below an earlier change's
    gone = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "audience"], name="change_once")]
        indexes = [models.Index(fields=["organization", "audience", "number"], name="change_turn")]


class Completion(models.Model):
    """A sender's word that a case has all its parts, and what came of it."""

    class State(models.TextChoices):
        OPEN = "open"
        WAITING = "waiting"
        SUCCEEDED = "succeeded"
        FAILED = "failed"

    case = models.OneToOneField(Case, models.CASCADE, related_name="completion")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    round = models.PositiveIntegerField(default=0)
    expected = models.PositiveIntegerField(default=0)
    counts_room = models.BooleanField(default=False)  # only an admin knows of a room's recordings
    declared_at = models.DateTimeField(null=True)
    parts_due_at = models.DateTimeField(null=True)  # until when it waits for parts that have not begun to arrive
    ended_at = models.DateTimeField(null=True)
    missing = models.PositiveIntegerField(default=0)
    failed_jobs = models.JSONField(default=list)


class Event(models.TextChoices):
    CREATED = "case.created"
    UPDATED = "case.updated"
    DELETED = "case.deleted"
    FINISHED = "case.finished"
    TEST = "webhook.test"


class WebhookQuerySet(ScopedQuerySet["Webhook"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(organization=member.organization_id) if member.is_admin else self.none()

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Webhook(Row):
    """An address that hears of an organization's cases."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="+")
    url = models.CharField(max_length=2000)
    name = models.CharField(max_length=100, blank=True)
    events = models.JSONField()
    is_paused = models.BooleanField(default=False, help_text="Its events wait until it is resumed.")
    paused_because = models.CharField(max_length=200, blank=True, help_text="Empty if a person paused it.")
    sealed_secret = models.TextField()
    sealed_old_secret = models.TextField(blank=True)
    old_secret_until = models.DateTimeField(null=True, help_text="Until then, the secret before also signs.")
    succeeded_at = models.DateTimeField(null=True, help_text="Of its latest delivery that arrived.")
    problem = models.CharField(max_length=300, blank=True, help_text="Why its latest try failed, if it did.")

    objects = WebhookQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]


class DeliveryQuerySet(ScopedQuerySet["Delivery"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(webhook__in=Webhook.objects.visible_to(member))

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Delivery(Row):
    """One event on its way to one webhook. Its id is the header webhook-id."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    event = models.CharField(max_length=20, choices=Event)
    case = models.UUIDField(null=True, db_index=True)
    payload = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(null=True)  # of its next try; during a try, when its sender counts as dead
    tries = models.PositiveSmallIntegerField(default=0)  # begun since it was last asked for
    attempts = models.JSONField(default=list)

    objects = DeliveryQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        indexes = [
            models.Index(fields=["webhook", "-created_at"], name="delivery_log"),
            models.Index(fields=["webhook", "due_at"], name="delivery_turn", condition=Q(due_at__isnull=False)),
        ]
