from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.crypto import salted_hmac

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
        people = self.filter(organization=member.organization_id).exclude(member__is_service=True)
        return people if member.is_staff else people.filter(pk=member.person_id)

    def changeable_by(self, member: "Member") -> Self:
        people = self.visible_to(member)
        return people if member.is_admin else people.filter(pk=member.person_id)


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
        staff = self.filter(organization=member.organization_id, role__in=STAFF, is_active=True, is_service=False)
        return staff.exclude(pk=member.pk)


class MemberManager(BaseUserManager["Member"]):
    def get_queryset(self) -> MemberQuerySet:
        return MemberQuerySet(self.model)

    def get_by_natural_key(self, username: Any) -> "Member":
        return self.get(username__iexact=username)


class Member(Row, AbstractBaseUser):
    """A person's login to one organization, or a service account, whose person only gives its work a name."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="members")
    person = models.OneToOneField(Person, models.RESTRICT, related_name="member")
    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    role = models.CharField(max_length=10, choices=Role)
    is_active = models.BooleanField(default=True)
    is_service = models.BooleanField(default=False)
    email = models.EmailField(blank=True, help_text="For invitations, lost passwords and requests for review.")
    email_confirmed = models.BooleanField(default=False, help_text="An admin gave it, or a link sent to it was used.")
    provider_account = models.CharField(max_length=64, blank=True)  # a digest of the issuer and the subject
    session_epoch = models.PositiveIntegerField(default=0)  # raising it ends every session

    objects: ClassVar[MemberManager] = MemberManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(Lower("username"), name="member_username"),
            models.UniqueConstraint(
                fields=["provider_account"], condition=~models.Q(provider_account=""), name="member_provider_account"
            ),
        ]

    def get_session_auth_hash(self) -> str:
        """A session ends when this changes, so none outlives a change of the site's rules either."""
        rules = (self.session_epoch, settings.ALLOWS_PASSWORDS, settings.REQUIRES_SECOND_FACTOR)
        return salted_hmac("session", f"{super().get_session_auth_hash()} {rules}", algorithm="sha256").hexdigest()

    @property
    def uses_password(self) -> bool:
        return bool(settings.ALLOWS_PASSWORDS) and self.has_usable_password()

    @property
    def has_joined(self) -> bool:
        return self.uses_password or bool(self.provider_account)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF

    @property
    def may_review(self) -> bool:
        return self.is_staff and self.is_active and not self.is_service


class TokenQuerySet(ScopedQuerySet["Token"]):
    def visible_to(self, member: Member) -> Self:
        return (
            self.filter(member__organization=member.organization_id) if member.is_admin else self.filter(member=member)
        )

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Token(Row):
    """Acts as its member. Only the secret's digest is kept."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=200, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False, help_text="It may only GET, HEAD and OPTIONS.")
    expires_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True, help_text="To within five minutes.")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")  # the token that made it

    objects = TokenQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]


class Link(Row):
    """Works once, for whoever has its secret. Only the digest is kept."""

    class Purpose(models.TextChoices):
        INVITATION = "invitation"
        RESET = "reset"
        EMAIL = "email"

    member = models.ForeignKey(Member, models.CASCADE, related_name="links")
    made_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="links_made")
    purpose = models.CharField(max_length=10, choices=Purpose)
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    expires_at = models.DateTimeField()


class Attempt(models.Model):
    """One guess, counted against one limit."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)
