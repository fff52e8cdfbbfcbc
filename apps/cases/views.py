from typing import Any

from django.db.models import Exists, OuterRef, Q, RestrictedError, Subquery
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
from apps.cases.models import Case, Procedure, all_recordings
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

    queryset = Case.objects.select_related("procedure", "room").prefetch_related("participants", "tags")
    serializer_class = CaseSerializer
    filterset_class = CaseFilter
    creators = EVERYONE

    def annotations(self) -> dict[str, Any]:
        this = Case.objects.filter(pk=OuterRef("pk"))
        named = all_recordings().originals_for(self.member).filter(case=OuterRef("pk"))
        shown = Q() if self.member.is_admin else Q(jobs__admins_only=False)
        return {
            "filename": Subquery(named.values("filename")[:1]),
            "has_active_jobs": Exists(this.filter(shown, jobs__status__in=["queued", "running"])),
            "has_stopped_jobs": Exists(this.filter(shown, jobs__status__in=["failed", "cancelled"])),
            "can_edit": Exists(this.changeable_by(self.member)),
        }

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

    def perform_destroy(self, instance: Case) -> None:
        if not instance.may_be_deleted_by(self.member):
            raise PermissionDenied("An admin may delete a case, and so may its maker unless it has files for admins.")
        delete_case(instance)


class CaseDetailViewSet(ScopedViewSet[Case]):
    """The base of what other apps add under cases/{id}/."""

    queryset = Case.objects.select_related("procedure")
    filter_backends = []
