"""The base view and serializer, which apply each model's scoped queryset so that no route can forget to."""

from collections.abc import Set
from typing import Any, TypeVar, cast

from django.db import transaction
from django.db.models import Model
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from apps.accounts.models import Member, ScopedQuerySet
from apps.core.downloads import AnyAccept

M = TypeVar("M", bound=Model)


def member_of(request: Request) -> Member:
    return cast(Member, request.user)


def refuse_tokens(request: Request) -> None:
    """A token that could give someone a way to sign in would outlive its own revocation."""
    if request.auth is not None:
        raise PermissionDenied("A token may not do this. Sign in with a browser.")


class ScopedViewSet(GenericViewSet[M]):
    """What the member may not see is a 404; what they see but may not change, a 403."""

    queryset: ScopedQuerySet[M]
    creators: Set[str] = frozenset()  # the roles that may POST to the list
    lookup_value_converter = "uuid"
    content_negotiation_class = AnyAccept

    @property
    def member(self) -> Member:
        return member_of(self.request)

    def get_queryset(self) -> ScopedQuerySet[M]:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset.none()
        rows: ScopedQuerySet[M] = self.queryset.visible_to(self.member).annotate(**self.annotations())
        return rows

    def annotations(self) -> dict[str, Any]:
        """What the serializer needs to know of each row for this member."""
        return {}

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method == "POST" and not self.detail and self.member.role not in self.creators:
            raise PermissionDenied(f"This needs the role {' or '.join(sorted(self.creators))}.")

    def check_object_permissions(self, request: Request, obj: M) -> None:
        if (
            request.method not in SAFE_METHODS
            and not self.queryset.changeable_by(self.member).filter(pk=obj.pk).exists()
        ):
            raise PermissionDenied("You may see this, but not change it.")

    def perform_create(self, serializer: serializers.BaseSerializer[M]) -> None:
        serializer.instance = self.get_queryset().get(pk=serializer.save().pk)

    @transaction.atomic
    def perform_update(self, serializer: serializers.BaseSerializer[M]) -> None:
        serializer.instance = self.get_queryset().filter(pk=serializer.save().pk).first()
        if serializer.instance is None:
            raise PermissionDenied("After this change you would no longer see it. Ask faculty to make it.")

    def describe(self, row: M) -> Any:
        """The row as a GET would give it now."""
        return self.get_serializer(self.get_queryset().get(pk=row.pk)).data


class VisibleField(serializers.PrimaryKeyRelatedField[Any]):
    """A reference to a row that the member may see."""

    default_error_messages = {"does_not_exist": 'There is none with the id "{pk_value}" that you may use.'}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"pk_field": serializers.UUIDField(), **kwargs})

    def get_queryset(self) -> Any:
        return self.scope(cast(ScopedQuerySet[Any], super().get_queryset()), member_of(self.context["request"]))

    def scope(self, rows: ScopedQuerySet[Any], member: Member) -> ScopedQuerySet[Any]:
        return rows.visible_to(member)


class ChangeableField(VisibleField):
    """A reference to a row that the member may change."""

    def scope(self, rows: ScopedQuerySet[Any], member: Member) -> ScopedQuerySet[Any]:
        return rows.changeable_by(member)


class ScopedSerializer(serializers.ModelSerializer[M]):
    serializer_related_field = VisibleField

    @property
    def member(self) -> Member:
        return member_of(self.context["request"])
