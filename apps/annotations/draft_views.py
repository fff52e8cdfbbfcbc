from datetime import timedelta
from typing import Any

from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import STAFF
from apps.annotations import draft_serializers as shapes
from apps.annotations.drafts import approve_draft, backlog, is_approved, open_draft, restore_revision, start_again
from apps.annotations.models import Draft
from apps.annotations.revisions import changes_since, history, segments_at
from apps.annotations.saving import save_edits
from apps.cases.filters import OfCaseFilter
from apps.core.parsing import parse

JUST_NOW = timedelta(minutes=2)
RECENT_REVISIONS = 200


class DraftFilter(OfCaseFilter):
    track = filters.UUIDFilter()
    has_changes = filters.BooleanFilter()


class DraftViewSet(ScopedViewSet[Draft], ReadOnlyModelViewSet[Draft], mixins.CreateModelMixin):
    """The editor's copy of one track of one case, shared by faculty and admins. A POST gives it, made if need be."""

    queryset = Draft.objects.select_related("case", "track")
    serializer_class = shapes.TimelineDraftSerializer
    filterset_class = DraftFilter
    creators = STAFF

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = open_draft(member=self.member, **serializer.validated_data)

    @extend_schema(parameters=[shapes.SinceSerializer], responses=shapes.DraftNewsSerializer)
    @action(detail=True)
    def segments(self, request: Request, pk: str) -> Response:
        """Its segments, or the changes to them since a revision."""
        return self.news(self.get_object(), **parse(shapes.SinceSerializer, request.query_params))

    @extend_schema(request=shapes.EditsSerializer, responses=shapes.DraftNewsSerializer)
    @action(detail=True, methods=["post"])
    def edits(self, request: Request, pk: str) -> Response:
        """Saves edits, in order. Where someone else changed the same time first, yours is kept as a collision."""
        draft = self.get_object()
        said = parse(shapes.EditsSerializer, request.data)
        if said.get("author", self.member.pk) != self.member.pk:
            raise PermissionDenied("These edits were made under another login. Sign in as that one to save them.")
        save_edits(draft, said["edits"], self.member)
        return self.news(draft, said["since"])

    @extend_schema(responses=shapes.RevisionSerializer(many=True), filters=False)
    @action(detail=True)
    def revisions(self, request: Request, pk: str) -> Response:
        """Newest first. One person's edits of one minute are listed as their last."""
        entries: Any = history(self.get_object())
        page = self.paginate_queryset(entries)
        return self.get_paginated_response(shapes.RevisionSerializer(page, many=True).data)

    @extend_schema(
        parameters=[shapes.RevisionNumberSerializer], responses=shapes.DraftSegmentSerializer(many=True), filters=False
    )
    @action(detail=True, pagination_class=None)
    def preview(self, request: Request, pk: str) -> Response:
        """The segments that restoring a revision would give."""
        draft = self.get_object()
        number = parse(shapes.RevisionNumberSerializer, request.query_params)["revision"]
        return Response(shapes.DraftSegmentSerializer(segments_at(draft, number), many=True).data)

    @extend_schema(request=shapes.RevisionNumberSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        """Brings back a revision, as a new one."""
        draft = self.get_object()
        restore_revision(draft, parse(shapes.RevisionNumberSerializer, request.data)["revision"], self.member)
        return Response(self.describe(draft))

    @extend_schema(request=shapes.StartAgainSerializer)
    @action(detail=True, methods=["post"])
    def restart(self, request: Request, pk: str) -> Response:
        """Replaces its segments with a timeline's, or with none, as a new revision."""
        draft = self.get_object()
        said = parse(shapes.StartAgainSerializer, request.data, context={"request": request})
        start_again(draft, said["timeline"], self.member)
        return Response(self.describe(draft))

    @extend_schema(request=shapes.RevisionNumberSerializer, responses=shapes.BacklogSerializer)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, pk: str) -> Response:
        """Makes it the current, approved timeline, and says what is left. 409 if it changed since `revision`."""
        draft = self.get_object()
        approve_draft(draft, parse(shapes.RevisionNumberSerializer, request.data)["revision"], self.member)
        return Response(shapes.BacklogSerializer(backlog(draft, self.member)).data)

    def news(self, draft: Draft, since: int | None) -> Response:
        recent = draft.revisions.filter(
            number__gt=draft.revision - RECENT_REVISIONS,
            edit_id__isnull=False,
            author__isnull=False,
            created_at__gt=timezone.now() - JUST_NOW,
        )
        news = vars(changes_since(draft, since)) | {
            "revision": draft.revision,
            "has_changes": draft.has_changes,
            "approved": is_approved(draft),
            "collisions": draft.collisions.filter(author=self.member),
            "others": sorted(set(recent.exclude(author=self.member).values_list("author__person__name", flat=True))),
        }
        return Response(shapes.DraftNewsSerializer(news).data)
