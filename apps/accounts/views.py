from django.db.models import RestrictedError
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ModelViewSet, ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import EVERYONE, Member, Person, Role, Token
from apps.accounts.serializers import MemberSerializer, NewTokenSerializer, PersonSerializer, TokenSerializer
from apps.accounts.tokens import create_token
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


class MemberViewSet(
    ScopedViewSet[Member],
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
):
    """Logins. Setting `is_active` to false ends a login's sessions and tokens."""

    queryset = Member.objects.get_queryset()
    serializer_class = MemberSerializer
    creators = {Role.ADMIN}


class TokenViewSet(ScopedViewSet[Token], ReadOnlyModelViewSet[Token], mixins.DestroyModelMixin):
    """Your own API tokens."""

    queryset = Token.objects.all()
    serializer_class = TokenSerializer
    creators = EVERYONE

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        token, secret = create_token(self.member, parse(TokenSerializer, request.data).get("name", ""))
        return Response(self.describe(token) | {"secret": secret}, status.HTTP_201_CREATED)
