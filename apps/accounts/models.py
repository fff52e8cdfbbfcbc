from typing import Any, ClassVar, Self, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower

from apps.core.rows import Row

M = TypeVar("M", bound=models.Model, covariant=True)


class Role(models.TextChoices):
    ADMIN = "admin"
    FACULTY = "faculty"
    TRAINEE = "trainee"


STAFF = frozenset({Role.ADMIN, Role.FACULTY})
EVERYONE = frozenset(Role)


class ScopedQuerySet(models.QuerySet[M]):
    """The one place that says what a member may touch of a model. Left unsaid, it is nothing."""

    def visible_to(self, member: "Member") -> Self:
        return self.none()

    def changeable_by(self, member: "Member") -> Self:
        return self.none()


class Organization(Row):
    name = models.CharField(max_length=200)
    simulated = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("name"), name="organization_name")]


class PersonQuerySet(ScopedQuerySet["Person"]):
    def visible_to(self, member: "Member") -> Self:
        people = self.filter(organization=member.organization_id)
        return people if member.is_staff else people.filter(pk=member.person_id)

    def changeable_by(self, member: "Member") -> Self:
        return self.visible_to(member) if member.is_admin else self.filter(pk=member.person_id)


class Person(Row):
    """Someone who operates or teaches, with or without a login."""

    class Hand(models.TextChoices):
        LEFT = "left"
        RIGHT = "right"

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="people")
    name = models.CharField(max_length=200)
    dominant_hand = models.CharField(max_length=5, choices=Hand, blank=True)

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]


class MemberQuerySet(ScopedQuerySet["Member"]):
    def visible_to(self, member: "Member") -> Self:
        return self.filter(organization=member.organization_id) if member.is_admin else self.filter(pk=member.pk)

    def changeable_by(self, member: "Member") -> Self:
        return self.visible_to(member) if member.is_admin else self.none()

    def reviewers_for(self, member: "Member") -> Self:
        return self.filter(organization=member.organization_id, role__in=STAFF, is_active=True).exclude(pk=member.pk)


class MemberManager(BaseUserManager["Member"]):
    def get_queryset(self) -> MemberQuerySet:
        return MemberQuerySet(self.model)

    def get_by_natural_key(self, username: Any) -> "Member":
        return self.get(username__iexact=username)


class Member(Row, AbstractBaseUser):
    """A person's login to one organization."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="members")
    person = models.OneToOneField(Person, models.RESTRICT, related_name="member")
    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    role = models.CharField(max_length=10, choices=Role)
    is_active = models.BooleanField(default=True)
    email = models.EmailField(blank=True, help_text="For word of requests for review, where the site sends mail.")

    objects: ClassVar[MemberManager] = MemberManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]
        constraints = [models.UniqueConstraint(Lower("username"), name="member_username")]

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF

    @property
    def may_review(self) -> bool:
        return self.is_staff and self.is_active


class TokenQuerySet(ScopedQuerySet["Token"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(member=member)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Token(Row):
    """Acts as its member. Only the secret's digest is kept."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=200, blank=True)
    digest = models.CharField(max_length=64, unique=True)

    objects = TokenQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
