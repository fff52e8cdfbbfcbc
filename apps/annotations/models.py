import uuid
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


class DraftQuerySet(OfCaseQuerySet["Draft"]):
    def visible_to(self, member: Member) -> Self:
        drafts = super().visible_to(member).filter(track__procedure=F("case__procedure"))
        return drafts if member.is_staff else self.none()

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Draft(Row):
    """The editor's shared copy of one track of one case. No result rests on it until it is approved as a timeline."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="drafts")
    track = models.ForeignKey(Track, models.CASCADE, related_name="drafts")
    anchor = models.CharField(max_length=20, choices=Kind)
    revision = models.PositiveIntegerField(default=0, help_text="The number of its latest revision.")
    has_changes = models.BooleanField(default=False, help_text="Whether it holds work that is not approved yet.")
    timeline = models.ForeignKey(Timeline, models.SET_NULL, null=True, related_name="+")  # which it last copied or made
    labels = models.JSONField(default=dict)  # the id of each label in its history, and that label's id after merges

    objects = DraftQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["case", "track"], name="one_draft")]


class DraftSegment(Span):
    """It goes with its case, but keeps its draft's track from being removed."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    draft = models.ForeignKey(Draft, models.RESTRICT, related_name="segments", db_index=False)
    label = models.ForeignKey(Label, models.RESTRICT, related_name="+")
    confidence = models.FloatField(null=True)

    class Meta(Span.Meta):
        indexes = [models.Index(fields=["draft", "start"])]


class Revision(models.Model):
    """One change to a draft, as its difference from the revision before."""

    class Action(models.TextChoices):
        EDIT = "edit"
        COPY = "copy"  # of a timeline, or of nothing
        RESTORE = "restore"
        APPROVE = "approve"
        MOVE = "move"  # of the footage
        MERGE = "merge"  # of two labels

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    milestone = models.PositiveIntegerField(default=0)  # the number of the latest revision that is no edit
    created_at = models.DateTimeField(auto_now_add=True)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    note = models.CharField(max_length=300, blank=True)
    edit_id = models.UUIDField(null=True)  # chosen by its sender, so that an edit which is sent twice counts once
    removed = models.JSONField(default=list)  # the starts of segments
    added = models.JSONField(default=list)  # rows of start, end, label and confidence
    moves = models.JSONField(default=list)
    start = models.FloatField(null=True, help_text="With `end`, the stretch that it changed.")
    end = models.FloatField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["draft", "number"], name="revision_number"),
            models.UniqueConstraint(fields=["draft", "edit_id"], name="edit_once"),
        ]


class Collision(Span):
    """What someone wanted for a stretch that another had just changed. It is kept until they choose."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="collisions")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    label = models.ForeignKey(Label, models.CASCADE, null=True, related_name="+")
    rival = models.CharField(max_length=200, help_text="The name of whoever changed it first.")
