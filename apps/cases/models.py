from typing import Any, Self

from django.apps import apps
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.accounts.models import M, Member, Organization, Person, ScopedQuerySet
from apps.core.rows import Row
from apps.rooms.models import Room

ACTIVE_JOBS = ("queued", "running")
STOPPED_JOBS = ("failed", "cancelled")


class ProcedureQuerySet(ScopedQuerySet["Procedure"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(organization=member.organization_id)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_admin else self.none()


class Procedure(Row):
    """Cases are compared, and models run, only within one procedure."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="procedures")
    name = models.CharField(max_length=200)
    involves_patient = models.BooleanField(default=True)

    objects = ProcedureQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["organization", "name"], name="procedure_name")]


class TrackQuerySet(ScopedQuerySet["Track"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(procedure__organization=member.organization_id)


class Track(Row):
    """One way of dividing a procedure's time."""

    class Kind(models.TextChoices):
        MANEUVER = "maneuver"
        PHASE = "phase"
        GESTURE = "gesture"
        OTHER = "other"

    procedure = models.ForeignKey(Procedure, models.CASCADE, related_name="tracks")
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.OTHER)
    position = models.PositiveSmallIntegerField(default=0)

    objects = TrackQuerySet.as_manager()

    class Meta:
        ordering = ["position"]

    def label_names(self) -> list[str]:
        return list(self.labels.values_list("name", flat=True))


class Label(Row):
    track = models.ForeignKey(Track, models.CASCADE, related_name="labels")
    name = models.CharField(max_length=100)
    description = models.CharField(max_length=300, blank=True)
    colour = models.CharField(max_length=7, validators=[RegexValidator(r"^#[0-9a-fA-F]{6}$", "Write it as #rrggbb.")])
    key = models.CharField(max_length=1, blank=True, help_text="The letter or digit that sets it while labelling.")
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position"]


class CaseQuerySet(ScopedQuerySet["Case"]):
    def visible_to(self, member: Member) -> Self:
        cases = self.filter(organization=member.organization_id)
        return cases if member.is_staff else cases.filter(_own(member) | Q(is_reference=True))

    def listed_for(self, member: Member) -> Self:
        """The same as `visible_to`, in a form that finds a trainee's few cases without testing all the others."""
        cases = self.filter(organization=member.organization_id)
        if member.is_staff:
            return cases
        made = Case.objects.filter(created_by=member).order_by().values("pk")
        references = Case.objects.filter(organization=member.organization_id, is_reference=True).order_by().values("pk")
        return cases.filter(pk__in=made.union(_joined(member), references, all=True))

    def changeable_by(self, member: Member) -> Self:
        """A reference is the standard for everyone, so only faculty change one."""
        cases = self.filter(organization=member.organization_id)
        return cases if member.is_staff else cases.filter(_own(member), is_reference=False)

    def deletable_by(self, member: Member) -> Self:
        """Its room's recordings would go with it, and only admins may touch those."""
        cases = self.changeable_by(member)
        of_room = all_recordings().of_room().filter(case=OuterRef("pk"))
        return cases if member.is_admin else cases.filter(Q(room=None) | ~Exists(of_room), created_by=member)

    def discussed_by(self, member: Member) -> Self:
        """Other trainees may watch a reference, but what is said of it is not for them."""
        cases = self.filter(organization=member.organization_id)
        return cases if member.is_staff else cases.filter(_own(member))


def _own(member: Member) -> Q:
    return Q(created_by=member) | Q(pk__in=_joined(member))


def _joined(member: Member) -> models.QuerySet["Participant", Any]:
    return Participant.objects.filter(person=member.person_id).values("case")


class Case(Row):
    """One operation or exercise. It has no field for a patient's name."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="cases")
    procedure = models.ForeignKey(
        Procedure, models.RESTRICT, null=True, blank=True, related_name="cases", db_index=False
    )
    participants: "models.ManyToManyField[Person, Participant]" = models.ManyToManyField(
        Person, through="Participant", related_name="cases"
    )
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="cases")
    created_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+", db_index=False)
    title = models.CharField(max_length=200, blank=True)
    date = models.DateField(default=timezone.localdate)
    external_id = models.CharField(max_length=200, blank=True)
    is_reference = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)
    duration = models.FloatField(default=0, help_text="Seconds, to the end of the last recording but the room's.")
    room_duration = models.FloatField(null=True, help_text="Seconds that its room's recordings span. Not for trainees.")

    objects = CaseQuerySet.as_manager()

    class Meta:
        ordering = ["-date", "-created_at", "id"]
        indexes = [
            models.Index(fields=["organization", "-date", "-created_at", "id"], name="case_order"),
            models.Index(fields=["procedure", "-date", "-created_at", "id"], name="case_order_in_procedure"),
            models.Index(fields=["organization", "id"], condition=Q(is_reference=True), name="case_references"),
            models.Index(fields=["created_by", "id"], name="case_maker"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "external_id"], condition=~Q(external_id=""), name="case_external_id"
            )
        ]

    @property
    def folder(self) -> str:
        """Where all its files are stored."""
        return f"cases/{self.pk}"

    @property
    def may_show_patient(self) -> bool:
        """Without a procedure, nobody has said that it does not."""
        return self.procedure is None or self.procedure.involves_patient


def all_recordings() -> Any:
    """The recordings' queryset, which says who may watch one or know its file's name. Their app lies above this one."""
    return apps.get_model("recordings", "Recording").objects.all()


def jobs_shown_to(member: Member) -> Any:
    """Those that count towards a case's status. Their app lies above this one too."""
    jobs = apps.get_model("jobs", "Job").objects.order_by()
    return jobs if member.is_admin else jobs.filter(admins_only=False)


def of_cases(cases: CaseQuerySet) -> Exists:
    """Whether a row's case is one of them. For `case__in`, SQLite would first list them all."""
    return Exists(cases.filter(pk=OuterRef("case")))


class OfCaseQuerySet(ScopedQuerySet[M]):
    """For rows that are as open as their case."""

    def visible_to(self, member: Member) -> Self:
        return self.filter(of_cases(Case.objects.visible_to(member)))

    def changeable_by(self, member: Member) -> Self:
        return self.filter(of_cases(Case.objects.changeable_by(member)))


class Participant(models.Model):
    case = models.ForeignKey(Case, models.CASCADE)
    person = models.ForeignKey(Person, models.RESTRICT, db_index=False)

    class Meta:
        indexes = [models.Index(fields=["person", "case"], name="participant_cases")]
        constraints = [models.UniqueConstraint(fields=["case", "person"], name="participant_once")]


class Tag(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=60, db_index=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["case", "name"], name="tag_once")]
