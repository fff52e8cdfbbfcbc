from typing import Self

from django.db import models

from apps.accounts.models import Member, Person
from apps.cases.models import Case, OfCaseQuerySet
from apps.core.rows import Row


class Measurement(models.Model):
    """The metrics of one person's time in a case or, with no person, of all of it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="measurements")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    performance = models.BinaryField()  # an ml.kinematics.performance.Performance as JSON, decoded in one step
    phases = models.BinaryField()  # another, with the total time of each phase

    class Meta:
        ordering = ["id"]


class RatingQuerySet(OfCaseQuerySet["Rating"]):
    def visible_to(self, member: Member) -> Self:
        ratings = super().visible_to(member)
        return ratings if member.is_staff else ratings.filter(person=member.person_id)


class Rating(Row):
    """A human judgement of one person's work in a case."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="ratings")
    person = models.ForeignKey(Person, models.RESTRICT, related_name="+")
    rubric = models.CharField(max_length=200)
    source_name = models.CharField(max_length=200)
    total = models.FloatField()
    maximum = models.FloatField()
    items = models.JSONField(default=dict)

    objects = RatingQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
