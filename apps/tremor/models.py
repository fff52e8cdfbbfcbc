from typing import Self

from django.db import models
from django.db.models import Q

from apps.accounts.models import Member, Organization, Person, ScopedQuerySet
from apps.cases.models import Case, OfCaseQuerySet, Procedure
from apps.core.rows import Row
from apps.jobs.models import Job
from apps.recordings.models import Recording

SIDES = ["left", "right", "single"]
TASKS = ["holding", "moving"]
CONDITION_LENGTH = 60


class Resampled(models.Model):
    """A recording's positions at 40 Hz, or why there are none."""

    recording = models.OneToOneField(Recording, models.CASCADE, related_name="+")
    file = models.CharField(max_length=300, blank=True)  # in the recording's folder, and deleted with it
    problem = models.TextField(blank=True)


class Exercise(models.Model):
    """What a person has said of a case."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="exercise")
    condition = models.CharField(max_length=CONDITION_LENGTH, blank=True)
    tasks = models.JSONField(default=dict)  # corrections, by Instrument.key


def _open_to(member: Member) -> Q:
    """As with metrics: a reference is there to be learnt from, and a colleague's time on a shared case is not."""
    return Q() if member.is_staff else Q(person=member.person_id) | Q(person=None) | Q(case__is_reference=True)


class ReadingQuerySet(OfCaseQuerySet["Reading"]):
    def visible_to(self, member: Member) -> Self:
        return super().visible_to(member).filter(_open_to(member))

    def measured(self) -> Self:
        return self.filter(problem="")


class Reading(models.Model):
    """The steadiness of one instrument in one person's time of a case or, with no person, in all of it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="tremor_readings")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    stream = models.CharField(max_length=100)
    side = models.CharField(max_length=6)
    basis = models.CharField(max_length=64)
    problem = models.TextField(blank=True)  # with one, there are no figures
    moving = models.BooleanField(default=False)
    rms = models.FloatField(null=True)
    band_rms = models.FloatField(default=0)
    steadiness = models.BinaryField()  # an ml.tremor.results.Steadiness as JSON

    objects = ReadingQuerySet.as_manager()

    class Meta:
        ordering = ["id"]


class Fitted(Row):
    """What both kinds of model have. Their jobs belong to no case, whose status they leave alone."""

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    stream = models.CharField(max_length=100)
    order = models.PositiveSmallIntegerField()
    basis = models.CharField(max_length=64)
    result = models.JSONField(null=True)

    class Meta:
        abstract = True


class CaseFitQuerySet(OfCaseQuerySet["CaseFit"]):
    def visible_to(self, member: Member) -> Self:
        second_is_open = Q(second=None) | Q(second__in=Case.objects.visible_to(member))
        return super().visible_to(member).filter(_open_to(member), second_is_open)


class CaseFit(Fitted):
    """The predictors of one instrument's tremor. Its result is an ml.tremor.results.Modelling."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="tremor_fits")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    side = models.CharField(max_length=6, choices=[(side, side) for side in SIDES])
    start = models.FloatField(null=True)
    end = models.FloatField(null=True)
    second = models.ForeignKey(Case, models.CASCADE, null=True, related_name="tremor_scorings")
    second_basis = models.CharField(max_length=64, blank=True)

    objects = CaseFitQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]


class GroupFitQuerySet(ScopedQuerySet["GroupFit"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(organization=member.organization_id) if member.is_staff else self.none()

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class GroupFit(Fitted):
    """The generalised model of a group of cases. Its result is an apps.tremor.results.GeneralisedTremor."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="+")
    procedure = models.ForeignKey(Procedure, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    cases = models.ManyToManyField(Case, related_name="+")

    objects = GroupFitQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
