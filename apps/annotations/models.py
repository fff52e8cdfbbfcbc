from typing import Self

from django.db import models
from django.db.models import F, Q

from apps.accounts.models import Member, Person
from apps.cases.models import Case, Label, OfCaseQuerySet, Track
from apps.core.rows import Row
from apps.recordings.models import Kind


class Source(models.TextChoices):
    MODEL = "model"
    PERSON = "person"
    IMPORT = "import"
    DERIVED = "derived"  # by a rule, from another track


AUTOMATIC = Q(source=Source.MODEL, approved_at=None)  # model output that no person has made their own


class TimelineQuerySet(OfCaseQuerySet["Timeline"]):
    def visible_to(self, member: Member) -> Self:
        return super().visible_to(member).in_use()

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_staff else self.none()

    def in_use(self) -> Self:
        """A case that moves to another procedure keeps its timelines, unseen, for when it moves back."""
        return self.filter(track__procedure=F("case__procedure"))

    def current(self) -> Self:
        return self.in_use().filter(is_current=True)

    def automatic(self) -> Self:
        return self.filter(AUTOMATIC)

    def by_people(self) -> Self:
        return self.exclude(AUTOMATIC)


class Timeline(Row):
    """The segments of one track of one case from one source. Approved, its gaps mean "no activity"."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="timelines")
    track = models.ForeignKey(Track, models.RESTRICT, related_name="timelines")
    source = models.CharField(max_length=10, choices=Source)
    source_name = models.CharField(max_length=200)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    model_version = models.UUIDField(null=True, help_text="The model that made it. Its card has the options.")
    anchor = models.CharField(max_length=20, choices=Kind)  # the recordings that its segments move with
    approved_at = models.DateTimeField(null=True)
    approved_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    is_current = models.BooleanField(default=False)

    objects = TimelineQuerySet.as_manager()

    class Meta:
        ordering = ["track__position", "-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["case", "track"], condition=Q(is_current=True), name="one_current_timeline")
        ]

    @property
    def approved(self) -> bool:
        return self.approved_at is not None


class Span(models.Model):
    """The half-open range [start, end) of case time."""

    start = models.FloatField()
    end = models.FloatField()

    class Meta:
        abstract = True
        ordering = ["start"]


class Segment(Span):
    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="segments")
    label = models.ForeignKey(Label, models.RESTRICT, related_name="+")
    confidence = models.FloatField(null=True)


class OperatorRange(Span):
    """A stretch of the built-in operator track: who operated when."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="operator_ranges")
    person = models.ForeignKey(Person, models.RESTRICT, related_name="+")
    anchor = models.CharField(max_length=20, choices=Kind)
