from typing import Self

from django.db import models
from django.utils import timezone

from apps.accounts.models import Member, Organization, ScopedQuerySet
from apps.cases.models import Case, of_cases
from apps.core.rows import Row


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (Status.QUEUED, Status.RUNNING)


class Queue(models.TextChoices):
    SHORT = "cpu"
    LONG = "gpu"
    BULK = "bulk"  # imports and re-analysis, which must not stand in front of today's uploads


class JobQuerySet(ScopedQuerySet["Job"]):
    def visible_to(self, member: Member) -> Self:
        jobs = self.filter(organization=member.organization_id)
        jobs = jobs if member.is_admin else jobs.filter(admins_only=False)
        return jobs if member.is_staff else jobs.filter(case__in=Case.objects.listed_for(member))

    def changeable_by(self, member: Member) -> Self:
        jobs = self.visible_to(member)
        return jobs if member.is_staff else jobs.filter(of_cases(Case.objects.changeable_by(member)))

    def active(self) -> Self:
        return self.filter(status__in=ACTIVE)


class Job(Row):
    """One kind of work on one subject. Asking for it again reuses the row, so two runs never both write."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="jobs")
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="jobs", db_index=False)
    kind = models.CharField(max_length=30)
    subject = models.UUIDField(help_text="The id of the recording, case, track or procedure worked on.")
    title = models.CharField(max_length=400)
    admins_only = models.BooleanField(default=False)  # work on a room's recordings, whose errors may quote them
    options = models.JSONField(default=dict)
    queue = models.CharField(max_length=10, choices=Queue)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    error = models.TextField(blank=True)
    error_type = models.CharField(max_length=100, blank=True)
    attempt = models.PositiveIntegerField(default=0)
    message = models.CharField(max_length=40, blank=True)  # the id of the one that began the attempt
    # Its setbacks since it was asked for.
    outages = models.PositiveSmallIntegerField(default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0)
    queued_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    # While queued, when its message is sent again; while running, when its lease ends.
    due_at = models.DateTimeField(default=timezone.now)
    is_overdue = models.BooleanField(default=False)  # its lease ran out, and its worker has a last moment to renew it

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-queued_at", "id"]
        constraints = [models.UniqueConstraint(fields=["subject", "kind"], name="job_once")]
        indexes = [
            models.Index(fields=["organization", "-queued_at"]),
            models.Index(fields=["case", "status", "admins_only"], name="job_of_case"),
            models.Index(fields=["status", "queue", "queued_at"], name="job_turn"),
        ]

    @property
    def is_bulk(self) -> bool:
        return self.queue == Queue.BULK
