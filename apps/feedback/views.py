from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.cases.views import CaseDetailViewSet
from apps.core.fields import SecondsField
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.feedback.advising import Feedback, case_feedback, without_occurrence_hands
from apps.feedback.side_by_side import SideBySide, Wanted, side_by_side


class FeedbackQuerySerializer(serializers.Serializer[Any]):
    brief = serializers.BooleanField(default=False, help_text="Leaves each occurrence's `hands` empty.")


class CompareQuerySerializer(serializers.Serializer[Any]):
    person = serializers.UUIDField(required=False, help_text="By default you, or else the first who operated.")
    track = serializers.UUIDField(required=False, help_text="The phase track, instead of the one that is advised on.")
    label = serializers.CharField(required=False, help_text="By default, the first advice's.")  # type: ignore[assignment]
    at = SecondsField(required=False, help_text="A time in the occurrence. By default the label's longest.")
    reference = serializers.UUIDField(required=False, help_text="A case in `examples`. By default a typical one.")
    reference_person = serializers.UUIDField(required=False, help_text="Where several operated in that case.")
    reference_at = SecondsField(required=False, help_text="A time in that case's occurrence.")


class CaseFeedbackViewSet(CaseDetailViewSet):
    @extend_schema(parameters=[FeedbackQuerySerializer], responses=described(Feedback))
    @action(detail=True)
    def feedback(self, request: Request, pk: str) -> Response:
        """For each person who operated: their metrics, what to work on, what went well and each phase's time."""
        feedback = case_feedback(self.get_object(), self.member)
        is_brief = parse(FeedbackQuerySerializer, request.query_params)["brief"]
        return result_response(without_occurrence_hands(feedback) if is_brief else feedback)

    @extend_schema(parameters=[CompareQuerySerializer], responses=described(SideBySide))
    @action(detail=True)
    def compare(self, request: Request, pk: str) -> Response:
        """One of a person's maneuvers beside a reference case's: how to keep them in step, and where time was lost."""
        case = self.get_object()
        wanted = Wanted(**parse(CompareQuerySerializer, request.query_params))
        return result_response(side_by_side(case, self.member, wanted))
