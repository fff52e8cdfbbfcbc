from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import json
from rest_framework.decorators import action
from rest_framework.request import Request

from apps.cases.models import Case
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.spreadsheets import csv_response
from apps.exports import fhir, gathering, serializers, table
from apps.feedback.tracks import phase_track


class CaseExportViewSet(CaseDetailViewSet):
    @extend_schema(responses=serializers.CaseExportSerializer)
    @action(detail=True, url_path="export/json")
    def as_json(self, request: Request, pk: str) -> HttpResponse:
        """All that you may see of the case, but for its signals and pictures."""
        case = self.get_object()
        return _download(gathering.gather(case, request), _file_name(case, "json"), "application/json")

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, url_path="export/csv")
    def as_csv(self, request: Request, pk: str) -> HttpResponse:
        """Its segments and figures, one in a row."""
        case = self.get_object()
        return csv_response(_file_name(case, "csv"), table.HEADER, table.table_rows(gathering.gather(case, request)))

    @extend_schema(
        parameters=[serializers.FhirQuerySerializer], responses={(200, fhir.MEDIA_TYPE): OpenApiTypes.OBJECT}
    )
    @action(detail=True, url_path="export/fhir")
    def as_fhir(self, request: Request, pk: str) -> HttpResponse:
        """A FHIR R4 bundle for the patient's record: a Procedure, and Observations of its phases. It has no scores."""
        case = self.get_object()
        query = parse(serializers.FhirQuerySerializer, request.query_params)
        phases = gathering.current_timelines(case, track=phase_track(case))
        bundle = fhir.fhir_bundle(case, phases, gathering.tool_use(case, request), **query)
        return _download(bundle, _file_name(case, "fhir.json"), fhir.MEDIA_TYPE)


def _file_name(case: Case, ending: str) -> str:
    """No title or external id is in it, since file names end up in many places."""
    return f"case-{case.date}-{case.pk.hex[:12]}.{ending}"


def _download(content: object, name: str, media_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}
    return HttpResponse(json.encode(content), media_type, headers=headers)
