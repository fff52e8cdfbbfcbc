from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.access import member_of
from apps.analyses.explaining import Recognition, explain_recognition
from apps.analyses.guiding import Guide, describe_procedure, leading_procedure
from apps.analyses.serializers import GuideQuerySerializer
from apps.analyses.weights import Weights, describe_weights, request_weights
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.jobs.views import JobSerializer


class GuideView(APIView):
    @extend_schema(parameters=[GuideQuerySerializer], responses={200: described(Guide), 204: None})
    def get(self, request: Request) -> Response:
        """What a procedure still needs before its cases get timelines and feedback. 204 if there is none. For staff."""
        member = member_of(request)
        if not member.is_staff:
            raise PermissionDenied("This needs the role admin or faculty.")
        query = parse(GuideQuerySerializer, request.query_params, context={"request": request})
        if procedure := query.get("procedure") or leading_procedure(member):
            return result_response(describe_procedure(procedure, member))
        return Response(status=HTTPStatus.NO_CONTENT)


class WeightsView(APIView):
    @extend_schema(responses=described(Weights))
    def get(self, request: Request) -> Response:
        """Which pretrained weights the site has. Training works without them, but needs more cases."""
        return result_response(describe_weights(member_of(request)))

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Downloads them from their makers. Nothing else makes the site contact another host."""
        member = member_of(request)
        if not member.is_admin:
            raise PermissionDenied("This needs the role admin.")
        return Response(JobSerializer(request_weights(member.organization)).data, HTTPStatus.ACCEPTED)


class CaseRecognitionViewSet(CaseDetailViewSet):
    @extend_schema(responses=described(Recognition))
    @action(detail=True)
    def recognition(self, request: Request, pk: str) -> Response:
        """For each track, the model behind its timeline, or why it has none."""
        return result_response(explain_recognition(self.get_object()))
