from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.annotations.operators import MAX_RANGES, mark_own_time, operator_ranges
from apps.annotations.serializers import OperatorRangeSerializer
from apps.cases.views import CaseDetailViewSet
from apps.core.fields import SecondsField
from apps.core.parsing import parse


class StretchSerializer(serializers.Serializer[Any]):
    start = SecondsField()
    end = SecondsField()


class OwnTimeSerializer(serializers.Serializer[Any]):
    ranges = serializers.ListSerializer[Any](child=StretchSerializer(), max_length=MAX_RANGES)


class MarkedTimeSerializer(serializers.Serializer[Any]):
    ranges = OperatorRangeSerializer(many=True, help_text="Everyone's, as they now are.")
    contested = OperatorRangeSerializer(many=True, help_text="What was asked for, but stays another participant's.")


class OwnTimeViewSet(CaseDetailViewSet):
    @extend_schema(request=OwnTimeSerializer, responses=MarkedTimeSerializer)
    @action(detail=True, methods=["put"], url_path="operators/mine")
    def mine(self, request: Request, pk: str) -> Response:
        """Replaces the caller's own ranges, and nobody else's. Time that another participant has stays theirs."""
        case = self.get_object()
        stretches = [(one["start"], one["end"]) for one in parse(OwnTimeSerializer, request.data)["ranges"]]
        contested = mark_own_time(case, self.member.person, stretches)
        return Response(MarkedTimeSerializer({"ranges": operator_ranges(case), "contested": contested}).data)
