from http import HTTPStatus
from typing import Any

from django.db.models import F, Func, IntegerField, OuterRef, Subquery
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param
from rest_framework.views import APIView
from rest_framework.viewsets import ModelViewSet, ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet, member_of
from apps.accounts.models import Role
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.integrations import completion, serializers, webhooks
from apps.integrations.feed import read_changes
from apps.integrations.models import Delivery, Event, Webhook


class ChangesView(APIView):
    @extend_schema(parameters=[serializers.ChangesQuerySerializer], responses=serializers.ChangesSerializer)
    def get(self, request: Request) -> Response:
        """The cases that changed or went, in that order. A change to a case's recordings or results counts too."""
        query = parse(serializers.ChangesQuerySerializer, request.query_params)
        if "since" in query and "cursor" in query:
            raise ParseError("Give either `cursor` or `since`.")
        page = read_changes(member_of(request), **query)
        onward = replace_query_param(remove_query_param(request.build_absolute_uri(), "since"), "cursor", page.cursor)
        answer = {"results": page.results, "next": onward if page.has_more else None, "cursor": page.cursor}
        return Response(serializers.ChangesSerializer(answer).data)


class CompletionViewSet(CaseDetailViewSet):
    serializer_class = serializers.CompletionSerializer

    @action(detail=True)
    def completion(self, request: Request, pk: str) -> Response:
        """Whether its sender has called the case complete, and whether all its results are there."""
        return Response(self.get_serializer(completion.standing_of(self.get_object(), self.member)).data)

    @extend_schema(request=serializers.DeclarationSerializer)
    @completion.mapping.post
    def declare(self, request: Request, pk: str) -> Response:
        """Calls the case complete. The event case.finished follows once, when all work on it has ended."""
        case = self.get_object()
        completion.declare_complete(case, self.member, **parse(serializers.DeclarationSerializer, request.data))
        return Response(self.get_serializer(completion.standing_of(case, self.member)).data)

    @completion.mapping.delete
    def withdraw(self, request: Request, pk: str) -> Response:
        """Takes that back, so that no event follows until the case is called complete again."""
        completion.withdraw(self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)


class WebhookViewSet(ScopedViewSet[Webhook], ModelViewSet[Webhook]):
    """Addresses that hear of the organization's cases, by the Standard Webhooks specification. For admins."""

    queryset = Webhook.objects.all()
    serializer_class = serializers.WebhookSerializer
    creators = {Role.ADMIN}

    def annotations(self) -> dict[str, Any]:
        waiting = Delivery.objects.filter(webhook=OuterRef("pk"), due_at__isnull=False).order_by()
        return {"waiting": Subquery(waiting.values(n=Func(F("due_at"), function="COUNT", output_field=IntegerField())))}

    @extend_schema(responses={201: serializers.WebhookWithSecretSerializer})
    def create(self, request: Request) -> Response:
        said = {"events": serializers.SUBSCRIBABLE} | parse(serializers.WebhookSerializer, request.data)
        webhook, secret = webhooks.add_webhook(self.member.organization, **said)
        return Response(self.describe(webhook) | {"secret": secret}, HTTPStatus.CREATED)

    def perform_destroy(self, instance: Webhook) -> None:
        webhooks.delete_webhook(instance)

    @extend_schema(request=serializers.RotationSerializer, responses=serializers.WebhookWithSecretSerializer)
    @action(detail=True, methods=["post"])
    def rotate(self, request: Request, pk: str) -> Response:
        """Makes a new secret."""
        webhook = self.get_object()
        secret = webhooks.rotate_secret(webhook, **parse(serializers.RotationSerializer, request.data))
        return Response(self.describe(webhook) | {"secret": secret})

    @extend_schema(request=None, responses={201: serializers.DeliverySerializer})
    @action(detail=True, methods=["post"])
    def test(self, request: Request, pk: str) -> Response:
        """Sends the event webhook.test, once, even if the webhook is paused."""
        return Response(serializers.DeliverySerializer(webhooks.send_test(self.get_object())).data, HTTPStatus.CREATED)


class DeliveryFilter(filters.FilterSet):  # type: ignore[misc]
    webhook = filters.UUIDFilter()
    case = filters.UUIDFilter()
    event = filters.ChoiceFilter(choices=Event.choices)
    status = filters.ChoiceFilter(choices=Delivery.Status.choices)


class DeliveryViewSet(ScopedViewSet[Delivery], ReadOnlyModelViewSet[Delivery]):
    """The webhooks' log of the last 30 days, newest first. For admins."""

    queryset = Delivery.objects.all()
    serializer_class = serializers.DeliverySerializer
    filterset_class = DeliveryFilter

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def redeliver(self, request: Request, pk: str) -> Response:
        """Sends it again now, with the same id and body."""
        delivery = self.get_object()
        webhooks.redeliver(delivery)
        return Response(self.describe(delivery))
