from http import HTTPStatus
from typing import Any

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, Subquery
from django.db.models.functions import Coalesce
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet, member_of
from apps.accounts.models import EVERYONE, STAFF, Member
from apps.cases.filters import OfCaseFilter
from apps.core.parsing import parse
from apps.reviews import comments, filters, ratings, requests, serializers
from apps.reviews.assessments import assessment_of
from apps.reviews.models import Assessment, Comment, Draft, Rating, ReviewRequest, Rubric
from apps.reviews.rubric_serializers import RubricSerializer, RubricVersionSerializer

RATINGS = Rating.objects.select_related("person")


class RubricViewSet(
    ScopedViewSet[Rubric], ReadOnlyModelViewSet[Rubric], mixins.CreateModelMixin, mixins.UpdateModelMixin
):
    """Rubrics, each as its latest version. Changing the items or the credit makes a new version."""

    queryset = Rubric.objects.prefetch_related("versions")
    serializer_class = RubricSerializer
    creators = STAFF

    @extend_schema(responses=RubricVersionSerializer(many=True))
    @action(detail=True)
    def versions(self, request: Request, pk: str) -> Response:
        """Newest first."""
        page = self.paginate_queryset(self.get_object().versions.all())  # type: ignore[arg-type]
        return self.get_paginated_response(RubricVersionSerializer(page, many=True).data)


class AssessmentViewSet(ScopedViewSet[Assessment], ReadOnlyModelViewSet[Assessment]):
    """What is rated: one person's time in a case or a range, by one version of a rubric. With its ratings."""

    queryset = Assessment.objects.select_related("case", "person", "version__rubric")
    serializer_class = serializers.AssessmentSerializer
    filterset_class = filters.AssessmentFilter
    creators = STAFF

    def annotations(self) -> dict[str, Any]:
        hidden = Rating.objects.hidden_from(self.member).filter(assessment=OuterRef("pk")).values("assessment")
        return {
            "can_rate": Exists(Assessment.objects.ratable_by(self.member).filter(pk=OuterRef("pk"))),
            "hidden": Coalesce(Subquery(hidden.annotate(count=Count("pk")).values("count")), 0),
        }

    def get_queryset(self) -> Any:
        assessments = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return assessments
        drafts = Draft.objects.filter(rater=self.member)
        if self.action == "list":  # leaves out those that someone only opened
            used = [Exists(rows.filter(assessment=OuterRef("pk"))) for rows in (Rating.objects, drafts)]
            assessments = assessments.filter(Q(*used, _connector=Q.OR))
        return assessments.prefetch_related(
            Prefetch("ratings", RATINGS.visible_to(self.member).order_by("created_at"), "visible_ratings"),
            Prefetch("drafts", drafts, "own_drafts"),
        )

    @extend_schema(request=serializers.NewAssessmentSerializer, responses={200: serializers.AssessmentSerializer})
    def create(self, request: Request) -> Response:
        """Finds the assessment to rate, or makes it."""
        said = parse(serializers.NewAssessmentSerializer, request.data, context={"request": request})
        return Response(self.describe(assessment_of(**said)))

    @extend_schema(methods=["PUT"], request=serializers.RatingDraftSerializer, responses={204: None})
    @action(detail=True, methods=["put", "delete"])
    def draft(self, request: Request, pk: str) -> Response:
        """Keeps or discards your unfinished rating, which nobody else sees."""
        assessment = self.get_object()
        if request.method == "PUT":
            ratings.save_draft(assessment, self.member, **parse(serializers.RatingDraftSerializer, request.data))
        else:
            assessment.drafts.filter(rater=self.member).delete()
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=serializers.RevealSerializer, responses=serializers.CountSerializer)
    @action(detail=False, methods=["post"])
    def reveal(self, request: Request) -> Response:
        """Shows you others' scores without your own. You can then never rate those assessments."""
        said = parse(serializers.RevealSerializer, request.data, context={"request": request})
        return Response({"count": ratings.reveal(self.member, None if said["everything"] else said["assessments"])})


class RatingViewSet(
    ScopedViewSet[Rating], ReadOnlyModelViewSet[Rating], mixins.CreateModelMixin, mixins.DestroyModelMixin
):
    """Submitted ratings. A trainee sees those of their own work; faculty see a colleague's only after their own."""

    queryset = RATINGS.select_related("assessment__version__rubric")
    serializer_class = serializers.RatingSerializer
    filterset_class = filters.RatingFilter
    creators = STAFF

    def perform_create(self, serializer: BaseSerializer[Rating]) -> None:
        serializer.instance = ratings.submit_rating(self.member, **serializer.validated_data)

    def perform_destroy(self, instance: Rating) -> None:
        ratings.withdraw_rating(instance, self.member)


class ReviewerList(ListAPIView[Member]):
    """Who can be asked for a review: the other faculty and admins."""

    serializer_class = serializers.ReviewerSerializer
    queryset = Member.objects.none()

    def get_queryset(self) -> Any:
        reviewers = Member.objects.get_queryset().reviewers_for(member_of(self.request))
        return reviewers.select_related("person").order_by("person__name", "pk")


class ReviewRequestViewSet(ScopedViewSet[ReviewRequest], ReadOnlyModelViewSet[ReviewRequest], mixins.DestroyModelMixin):
    """Requests for review. Deleting one ends its invitations to watch, and keeps its ratings."""

    queryset = ReviewRequest.objects.select_related(
        "asked_by__person", "assessment__case", "assessment__person", "assessment__version__rubric"
    ).prefetch_related("invitations__reviewer__person", "assessment__ratings", "assessment__onlookers")
    serializer_class = serializers.ReviewRequestSerializer
    filterset_class = filters.ReviewRequestFilter
    creators = EVERYONE

    def annotations(self) -> dict[str, Any]:
        this = ReviewRequest.objects.filter(pk=OuterRef("pk"))
        return {
            "waits_for_you": Exists(this.waiting_for(self.member)),
            "can_withdraw": Exists(this.changeable_by(self.member)),
        }

    def check_object_permissions(self, request: Request, obj: ReviewRequest) -> None:
        if self.action != "decline":  # which changes only the reviewer's own invitation
            super().check_object_permissions(request, obj)

    @extend_schema(request=serializers.NewReviewRequestSerializer)
    def create(self, request: Request) -> Response:
        """Named reviewers may then watch what you may of the case's uncleared footage."""
        said = parse(serializers.NewReviewRequestSerializer, request.data, context={"request": request})
        return Response(self.describe(requests.ask_for_review(self.member, **said)), HTTPStatus.CREATED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        """Takes it out of your inbox, and ends your invitation to watch."""
        asked = self.get_object()
        requests.decline(asked, self.member)
        return Response(self.describe(asked))

    @extend_schema(responses=serializers.CountSerializer)
    @action(detail=False, filter_backends=[])
    def waiting(self, request: Request) -> Response:
        """How many are in your inbox."""
        return Response({"count": ReviewRequest.objects.waiting_for(self.member).count()})


class CommentViewSet(
    ScopedViewSet[Comment], ReadOnlyModelViewSet[Comment], mixins.CreateModelMixin, mixins.DestroyModelMixin
):
    """Comments and replies, oldest first, for faculty and those whose case it is. An admin may delete any."""

    queryset = Comment.objects.select_related("author__person")
    serializer_class = serializers.CommentSerializer
    filterset_class = OfCaseFilter
    creators = EVERYONE

    def perform_create(self, serializer: BaseSerializer[Comment]) -> None:
        serializer.instance = comments.add_comment(self.member, **serializer.validated_data)

    @extend_schema(request=serializers.CommentTextSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        comment = self.get_object()
        if comment.author_id != self.member.pk:
            raise PermissionDenied("Only its author may change a comment's words.")
        comments.reword_comment(comment, **parse(serializers.CommentTextSerializer, request.data))
        return Response(self.describe(comment))

    def perform_destroy(self, instance: Comment) -> None:
        comments.delete_comment(instance)
