from typing import Any, cast

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db.models import Exists, OuterRef, RestrictedError, Subquery
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ModelViewSet, ReadOnlyModelViewSet

from apps.accounts import links
from apps.accounts.access import ScopedViewSet, refuse_tokens
from apps.accounts.models import EVERYONE, Link, Member, Person, Role, Token
from apps.accounts.second_factor import turn_off
from apps.accounts.serializers import (
    MemberSerializer,
    NewLinkSerializer,
    NewTokenSerializer,
    PersonSerializer,
    ServiceAccountSerializer,
    TokenSerializer,
)
from apps.accounts.tokens import create_token, revoke_token
from apps.core.parsing import parse
from apps.core.problems import Conflict


class PersonViewSet(ScopedViewSet[Person], ModelViewSet[Person]):
    """People who operate or teach. A trainee sees only their own entry."""

    queryset = Person.objects.all()
    serializer_class = PersonSerializer
    creators = {Role.ADMIN}

    def perform_create(self, serializer: BaseSerializer[Person]) -> None:
        serializer.save(organization=self.member.organization)

    def perform_destroy(self, instance: Person) -> None:
        try:
            instance.delete()
        except RestrictedError as error:
            raise Conflict("A person with a login, cases or ratings cannot be deleted.") from error


class LoginViewSet(
    ScopedViewSet[Member],
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
):
    creators = {Role.ADMIN}

    def perform_create(self, serializer: BaseSerializer[Member]) -> None:
        refuse_tokens(self.request)
        super().perform_create(serializer)

    def perform_update(self, serializer: BaseSerializer[Member]) -> None:
        if serializer.validated_data != {"is_active": False}:  # a staff directory may remove those who leave
            refuse_tokens(self.request)
        super().perform_update(serializer)


class MemberViewSet(LoginViewSet):
    """People's logins. `is_active: false` ends one's sessions and tokens, and is all that a token may change."""

    queryset = Member.objects.get_queryset().filter(is_service=False)
    serializer_class = MemberSerializer

    def annotations(self) -> dict[str, Any]:
        ways_in = Link.objects.filter(member=OuterRef("pk")).exclude(purpose=Link.Purpose.EMAIL)
        return {
            "has_second_factor": Exists(Authenticator.objects.filter(user=OuterRef("pk"))),
            "link_expires_at": Subquery(ways_in.order_by("-expires_at").values("expires_at")[:1]),
        }

    def _someone_else(self) -> Member:
        """An admin's own login is changed under Account, which asks for their password or a code."""
        member = self.get_object()
        refuse_tokens(self.request)
        if member == self.member:
            raise PermissionDenied("Change your own login under Account.")
        return member

    @extend_schema(request=NewLinkSerializer, responses={201: NewLinkSerializer})
    @action(detail=True, methods=["post"])
    def link(self, request: Request, pk: str) -> Response:
        """Makes an invitation, or a reset for someone who has joined. Their earlier links stop working."""
        member = self._someone_else()
        by_mail = parse(NewLinkSerializer, request.data)["by_mail"] and settings.SENDS_MAIL and member.email_confirmed
        link, url = links.let_in(member, by=self.member), None
        if by_mail:
            links.mail(link)
        else:
            url = links.address_of(link, settings.SITE_URL or request.build_absolute_uri("/").rstrip("/"))
        made = {"by_mail": by_mail, "purpose": link.purpose, "url": url, "expires_at": link.expires_at}
        return Response(NewLinkSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(responses={204: None})
    @action(detail=True, methods=["delete"], url_path="second-factor")
    def second_factor(self, request: Request, pk: str) -> Response:
        """Takes away a second factor that is lost, and ends the member's sessions."""
        turn_off(self._someone_else())
        return Response(status=status.HTTP_204_NO_CONTENT)


class ServiceAccountViewSet(LoginViewSet):
    """Other systems' logins, which have tokens and no password. A token may only set `is_active` to false."""

    queryset = Member.objects.get_queryset().filter(is_service=True)
    serializer_class = ServiceAccountSerializer


class TokenFilter(filters.FilterSet):  # type: ignore[misc]
    member = filters.UUIDFilter()


class TokenViewSet(ScopedViewSet[Token], ReadOnlyModelViewSet[Token], mixins.DestroyModelMixin):
    """Your own API tokens, and for an admin all of the organization's."""

    queryset = Token.objects.all()
    serializer_class = TokenSerializer
    creators = EVERYONE
    filterset_class = TokenFilter

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """A token that is made with a token expires no later than that one, and is revoked with it."""
        wanted = parse(TokenSerializer, request.data, context=self.get_serializer_context())
        member = wanted.pop("member", self.member)
        if member != self.member and not member.is_service:
            raise PermissionDenied("A person makes their own tokens.")
        token, secret = create_token(member, **{"name": ""} | wanted, parent=cast(Token | None, request.auth))
        return Response(self.describe(token) | {"secret": secret}, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Token) -> None:
        revoke_token(instance)
