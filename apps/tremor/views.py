from typing import TypeVar

import msgspec
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import EVERYONE, STAFF
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.problems import Conflict
from apps.core.results import described, result_response
from apps.core.spreadsheets import csv_response
from apps.tremor import serializers
from apps.tremor.exercises import set_condition, set_task
from apps.tremor.fits import group_candidates, request_fit, request_group_fit, usable_readings
from apps.tremor.models import CaseFit, Fitted, GroupFit
from apps.tremor.reporting import Question, case_steadiness
from apps.tremor.results import CaseSteadiness, TremorCandidates
from ml.tremor.results import TremorModel

F = TypeVar("F", bound=Fitted)


class CaseSteadinessViewSet(CaseDetailViewSet):
    @extend_schema(parameters=[serializers.SteadinessQuerySerializer], responses=described(CaseSteadiness))
    @action(detail=True)
    def steadiness(self, request: Request, pk: str) -> Response:
        """One instrument's tremor in one person's time, and how it compares. By default, your own dominant hand's."""
        case = self.get_object()
        question = parse(serializers.SteadinessQuerySerializer, request.query_params)["question"]
        return result_response(case_steadiness(case, self.member, question))

    @extend_schema(request=serializers.ExerciseSerializer, responses=described(CaseSteadiness))
    @steadiness.mapping.patch
    def describe_exercise(self, request: Request, pk: str) -> Response:
        """Sets the case's condition, or corrects whether an instrument was holding still or moving."""
        case = self.get_object()
        said = parse(serializers.ExerciseSerializer, request.data)
        instrument = {"stream": said.get("stream"), "side": said.get("side")}
        with transaction.atomic():
            if "condition" in said:
                set_condition(case, said["condition"])
            if "task" in said:
                set_task(case, said["task"], **instrument)
        return result_response(case_steadiness(case, self.member, Question(**instrument)))


class FittedViewSet(ScopedViewSet[F], mixins.RetrieveModelMixin):
    def model(self) -> TremorModel:
        result = self.get_object().result
        if result is None:
            raise Conflict("This model has not been fitted yet.")
        return msgspec.convert(result["model"], TremorModel)

    @extend_schema(responses=described(TremorModel))
    @action(detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The ARMA model's coefficients for each axis, as a file."""
        response = result_response(self.model())
        response["Content-Disposition"] = str(content_disposition_header(True, "tremor-model.json"))
        return response

    @extend_schema(parameters=[serializers.SynthesisSerializer], responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True)
    def synthetic(self, request: Request, pk: str) -> HttpResponse:
        """Simulated tremor from the model, as a signal file. The same seed gives the same file."""
        from ml.tremor.synthesis import generate_tremor  # scipy.signal would add a second to the server's start

        model = self.model()
        samples = generate_tremor(model, **parse(serializers.SynthesisSerializer, request.query_params))
        rows = ([index / model.rate, *row] for index, row in enumerate((samples * 1e6).round(4).tolist()))
        return csv_response("simulated-tremor.csv", ["time", "x_um", "y_um", "z_um"], rows)


class TremorFitViewSet(FittedViewSet[CaseFit]):
    queryset = CaseFit.objects.select_related("job")
    serializer_class = serializers.TremorFitSerializer
    filter_backends = []
    creators = EVERYONE

    @extend_schema(request=serializers.TremorFitQuestionSerializer)
    def create(self, request: Request) -> Response:
        """Has the predictors fitted and scored. Asking the same again gives the kept model, or retries a failed one."""
        said = parse(serializers.TremorFitQuestionSerializer, request.data, context={"request": request})
        return Response(self.describe(request_fit(member=self.member, **said)), status.HTTP_201_CREATED)


class GroupFilter(filters.FilterSet):  # type: ignore[misc]
    procedure = filters.UUIDFilter()


class TremorGroupViewSet(FittedViewSet[GroupFit], mixins.ListModelMixin, mixins.DestroyModelMixin):
    """Generalised models of tremor, for faculty and admins."""

    queryset = GroupFit.objects.select_related("job").prefetch_related(
        Prefetch("cases__tremor_readings", usable_readings())
    )
    serializer_class = serializers.TremorGroupSerializer
    filterset_class = GroupFilter
    creators = STAFF

    @extend_schema(request=serializers.TremorGroupQuestionSerializer)
    def create(self, request: Request) -> Response:
        """Has a model fitted to each instrument of each person in these cases, and the models averaged."""
        said = parse(serializers.TremorGroupQuestionSerializer, request.data, context={"request": request})
        return Response(self.describe(request_group_fit(**said)), status.HTTP_201_CREATED)

    @extend_schema(parameters=[serializers.TremorCandidateQuerySerializer], responses=described(TremorCandidates))
    @action(detail=False)
    def candidates(self, request: Request) -> Response:
        """The cases that a model can be averaged over, newest first."""
        said = parse(serializers.TremorCandidateQuerySerializer, request.query_params, context={"request": request})
        return result_response(TremorCandidates(group_candidates(self.member, **said)))
