from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Lower

from apps.accounts.models import Member, Organization, Person, ScopedQuerySet
from apps.cases.models import Case, of_cases
from apps.core.rows import Row
from apps.recordings.models import Kind


class RubricQuerySet(ScopedQuerySet["Rubric"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(organization=member.organization_id)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_staff else self.none()


class Rubric(Row):
    organization = models.ForeignKey(Organization, models.CASCADE, related_name="rubrics")
    name = models.CharField(max_length=100)
    standard = models.CharField(max_length=20, blank=True, help_text="The published rubric that it began as.")
    retired = models.BooleanField(default=False, help_text="It keeps its ratings, and is offered for no new ones.")

    objects = RubricQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("organization", Lower("name"), name="rubric_name")]

    @property
    def latest(self) -> "RubricVersion":
        return self.versions.all()[0]


class RubricVersion(Row):
    """It never changes, so a rating keeps the words and scales that its rater saw."""

    rubric = models.ForeignKey(Rubric, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    credit = models.CharField(max_length=300, blank=True)
    items = models.JSONField()  # a list of scoring.Item

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["rubric", "number"], name="rubric_version_once")]


class Pinned(Row):
    """Something with a place on a case's clock, which follows its footage."""

    start = models.FloatField(null=True)
    end = models.FloatField(null=True)
    anchor = models.CharField(max_length=20, choices=Kind)

    class Meta:
        abstract = True


class AssessmentQuerySet(ScopedQuerySet["Assessment"]):
    def visible_to(self, member: Member) -> Self:
        """If its person is taken off the case it is kept, unseen, for when they are put back."""
        assessments = self.filter(case__organization=member.organization_id, case__participants=F("person"))
        return assessments if member.is_staff else assessments.filter(person=member.person_id)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_staff else self.none()

    def open_to(self, member: Member) -> Self:
        """Those whose scores the member may know, because they cannot add one of their own."""
        return self.visible_to(member).filter(_cannot_rate(member))

    def ratable_by(self, member: Member) -> Self:
        return self.changeable_by(member).exclude(_cannot_rate(member))


def _cannot_rate(member: Member) -> Q:
    rated = Q(pk__in=Rating.objects.filter(rater=member).values("assessment"))
    looked = Q(pk__in=Onlooker.objects.filter(member=member).values("assessment"))
    return Q(person=member.person_id) | rated | looked


class Assessment(Pinned):
    """What raters score independently: one person's time in a case, or in a range of it, by one version of a rubric."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="assessments")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    version = models.ForeignKey(RubricVersion, models.RESTRICT, related_name="+")

    objects = AssessmentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]


class Onlooker(models.Model):
    """Faculty who saw an assessment's scores without giving their own, and so may give none."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="onlookers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "assessment"], name="onlooker_once")]


class Scores(Row):
    scores = models.JSONField(default=dict)  # scoring.Scores
    note = models.TextField(blank=True, max_length=5000)

    class Meta:
        abstract = True


class Draft(Scores):
    """A rating in the making, for its rater's eyes alone."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="drafts")
    rater = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rater", "assessment"], name="draft_once")]


class RatingQuerySet(ScopedQuerySet["Rating"]):
    def visible_to(self, member: Member) -> Self:
        """Nobody sees a colleague's scores while they could still give their own. Imported ones are no secret."""
        imported = Q(rater=None, assessment__in=Assessment.objects.visible_to(member))
        return self.filter(imported | Q(assessment__in=Assessment.objects.open_to(member)))

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member).filter(rater=member)

    def hidden_from(self, member: Member) -> Self:
        """Those that the member may know of but not read: only ever count them."""
        return self.filter(assessment__in=Assessment.objects.ratable_by(member)).exclude(rater=None)


class Rating(Scores):
    """A human judgement. It never changes, since its rater may by now have seen the others."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="ratings")
    case = models.ForeignKey(Case, models.CASCADE, related_name="ratings")  # the assessment's
    person = models.ForeignKey(Person, models.RESTRICT, related_name="+")  # the assessment's
    rater = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")  # none, if it was imported
    source_name = models.CharField(max_length=200, help_text="Its rater's name, or where it was imported from.")
    simulated = models.BooleanField(default=False)
    total = models.IntegerField(help_text="The sum of the observed items.")
    maximum = models.IntegerField(help_text="The highest total that the observed items allow.")
    share = models.FloatField(help_text="From 0, the lowest total that the observed items allow, to 1, the highest.")

    objects = RatingQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [models.UniqueConstraint(fields=["rater", "assessment"], name="rating_once")]


class ReviewRequestQuerySet(ScopedQuerySet["ReviewRequest"]):
    def visible_to(self, member: Member) -> Self:
        requests = self.filter(assessment__in=Assessment.objects.visible_to(member))
        if member.is_admin:
            return requests
        named = Q(pk__in=Invitation.objects.filter(reviewer=member).values("request"))
        return requests.filter(own_request(member) | named | Q(for_anyone=True))

    def changeable_by(self, member: Member) -> Self:
        requests = self.visible_to(member)
        return requests if member.is_admin else requests.filter(own_request(member))

    def waiting_for(self, member: Member) -> Self:
        """The member's inbox. A request to anyone is answered by the first rating that follows it."""
        named = Q(pk__in=Invitation.objects.filter(reviewer=member, declined=False).values("request"))
        answers = Rating.objects.filter(assessment=OuterRef("assessment"), created_at__gte=OuterRef("created_at"))
        requests = self.filter(assessment__in=Assessment.objects.ratable_by(member)).exclude(asked_by=member)
        return requests.filter(named | Q(~Exists(answers), for_anyone=True))


def own_request(member: Member) -> Q:
    return Q(asked_by=member) | Q(assessment__person=member.person_id)


class ReviewRequest(Row):
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="requests")
    asked_by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    for_anyone = models.BooleanField()
    opens_footage = models.BooleanField()  # its maker was an admin or a participant, who may watch all of the case
    message = models.TextField(blank=True, max_length=2000)
    mailed = models.ManyToManyField(Member, related_name="+")

    objects = ReviewRequestQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]


class Invitation(models.Model):
    """A reviewer who is asked by name. The recordings' `watchable_by` shows them what the asker may watch."""

    request = models.ForeignKey(ReviewRequest, models.CASCADE, related_name="invitations")
    reviewer = models.ForeignKey(Member, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["reviewer", "request"], name="invitation_once")]


class CommentQuerySet(ScopedQuerySet["Comment"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(of_cases(Case.objects.discussed_by(member)))

    def changeable_by(self, member: Member) -> Self:
        comments = self.visible_to(member)
        return comments if member.is_admin else comments.filter(author=member)


class Comment(Pinned):
    """Words about a moment, which has no end, or about a range. A reply has no place of its own."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="comments")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="replies")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(max_length=5000, help_text="Empty where it was deleted and its replies remain.")
    edited_at = models.DateTimeField(null=True)

    objects = CommentQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
