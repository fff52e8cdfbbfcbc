from typing import Any

from django.db.models import RestrictedError
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import EVERYONE, Role
from apps.cases.cases import ExternalIdTakenError, delete_case
from apps.cases.editing import edit_cases
from apps.cases.filters import CaseFilter
from apps.cases.label_marks import KEYS, PALETTE
from apps.cases.listing import Listing, details_for
from apps.cases.models import Case, Procedure
from apps.cases.procedure_templates import TEMPLATES
from apps.cases.serializers import (
    CaseEditSerializer,
    CasesEditedSerializer,
    CaseSerializer,
    ProcedureOptionsSerializer,
    ProcedureSerializer,
)
from apps.core.parsing import parse
from apps.core.problems import Conflict
from apps.core.results import result_response


class ProcedureViewSet(ScopedViewSet[Procedure], ModelViewSet[Procedure]):
    """Procedures, with their tracks and labels. A given list of tracks replaces the old one."""

    queryset = Procedure.objects.prefetch_related("tracks__labels")
    serializer_class = ProcedureSerializer
    creators = {Role.ADMIN}

    @extend_schema(responses=ProcedureOptionsSerializer)
    @action(detail=False)
    def templates(self, request: Request) -> Response:
        """Procedures to start from, and the colours and keys that labels are given."""
        return Response(ProcedureOptionsSerializer({"templates": TEMPLATES, "colours": PALETTE, "keys": KEYS}).data)

    def perform_destroy(self, instance: Procedure) -> None:
        try:
            instance.delete()
        except RestrictedError as error:
            raise Conflict("A procedure with cases, timelines or models cannot be deleted.") from error


class CaseViewSet(ScopedViewSet[Case], ModelViewSet[Case]):
    """Cases, newest first. Deleting one deletes its recordings and results."""

    queryset = Case.objects.all()
    serializer_class = CaseSerializer
    filterset_class = CaseFilter
    creators = EVERYONE

    def annotations(self) -> dict[str, Any]:
        return details_for(self.member)

    def list(self, request: Request) -> Response:
        cases = Listing(self.filter_queryset(Case.objects.listed_for(self.member)), self.member)
        return result_response(self.get_paginated_response(self.paginate_queryset(cases)).data)  # type: ignore[arg-type]

    @extend_schema(request=CaseEditSerializer, responses=CasesEditedSerializer)
    @action(detail=False, methods=["post"])
    def edit(self, request: Request) -> Response:
        """Makes one change to many cases: to all of them or, if any is refused, to none."""
        said = parse(CaseEditSerializer, request.data, context={"request": request})
        return Response({"edited": edit_cases(self.member, set(said.pop("cases")), **said)})

    def handle_exception(self, exc: Exception) -> Response:
        """Names the case that has a repeated external id, if the member may see it, so that a client can go on."""
        if not isinstance(exc, ExternalIdTakenError):
            return super().handle_exception(exc)
        response = super().handle_exception(Conflict(str(exc)))
        if holder := Case.objects.visible_to(self.member).filter(external_id=exc.external_id).first():
            response.data["case"] = holder.pk
            response["Location"] = reverse("case-detail", args=[holder.pk])
        return response

    def perform_destroy(self, instance: Any) -> None:
        if not instance.can_delete:
            raise PermissionDenied("An admin may delete a case, and so may its maker unless it has files for admins.")
        delete_case(instance)


class CaseDetailViewSet(ScopedViewSet[Case]):
    """The base of what other apps add under cases/{id}/."""

    queryset = Case.objects.select_related("procedure")
    filter_backends = []
