"""The routes of models and of detectors, whose versions are handled alike."""

from http import HTTPStatus
from typing import Any, TypeVar

from django.http import FileResponse
from django.utils.text import slugify
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ReadOnlyModelViewSet

from apps.accounts.access import ScopedViewSet
from apps.accounts.models import STAFF
from apps.analyses import archives, reports, serializers, versions
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import request_training
from apps.core.parsing import header_bytes, parse
from apps.core.problems import Conflict, TooLarge
from apps.core.results import described, result_response
from apps.jobs.models import Job
from apps.jobs.views import JobSerializer
from apps.recordings.models import Kind
from apps.recordings.recordings import check_size
from apps.video import detectors
from apps.video.models import Detector, Version
from apps.video.serializers import DetectorSerializer, DetectorTrainingSerializer
from ml.segmentation.archives import MOST_ARCHIVE_BYTES

V = TypeVar("V", bound=Version)

MULTIPART = "multipart/form-data"


class VersionViewSet(ScopedViewSet[V], ReadOnlyModelViewSet[V]):
    creators = STAFF

    def switch(self, version: V, /, *, on: bool) -> None:
        raise NotImplementedError

    def analyse_again(self, version: V, /) -> None:
        raise NotImplementedError

    def progress_of(self, version: V, /) -> detectors.Reanalysis:
        raise NotImplementedError

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def activate(self, request: Request, pk: str) -> Response:
        """Puts it in the active version's place, which is also how to roll back. The cases are analysed again."""
        return self._switched(on=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def deactivate(self, request: Request, pk: str) -> Response:
        """Switches it off. The cases lose its results, but for timelines that a person has approved."""
        return self._switched(on=False)

    @extend_schema(request=None, responses=described(detectors.Reanalysis))
    @action(detail=True, methods=["get", "post"])
    def reanalysis(self, request: Request, pk: str) -> Response:
        """How far it is through the procedure's cases. A POST takes them up again. For staff."""
        version = self.object_for_staff()
        if request.method == "POST":
            if not version.is_active:
                raise Conflict("Only an active version analyses cases. Activate it first.")
            self.analyse_again(version)
        return result_response(self.progress_of(version))

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, pk: str) -> FileResponse:
        """Its card and weights as a zip, which names no case and nobody. For admins."""
        version = self.get_object()
        if not self.member.is_admin:
            raise PermissionDenied("This needs the role admin.")
        name = f"{slugify(version.name, allow_unicode=True)}.zip"
        headers = {"Cache-Control": "private, no-store"}
        return FileResponse(archives.export_version(version), as_attachment=True, filename=name, headers=headers)

    def object_for_staff(self) -> V:
        version = self.get_object()
        if not self.member.is_staff:
            raise PermissionDenied("This needs the role admin or faculty.")
        return version

    def given(self, serializer: type[BaseSerializer[Any]]) -> Any:
        return parse(serializer, self.request.data, context={"request": self.request})

    def given_archive(self, serializer: type[BaseSerializer[Any]]) -> Any:
        if header_bytes(self.request, "Content-Length") > MOST_ARCHIVE_BYTES:
            raise TooLarge(f"An archive may have up to {MOST_ARCHIVE_BYTES // 10**6} MB.")
        return self.given(serializer)

    def _switched(self, *, on: bool) -> Response:
        version = self.get_object()
        if version.is_active != on:
            self.switch(version, on=on)
        return Response(self.describe(version))


def accepted(job: Job) -> Response:
    return Response(JobSerializer(job).data, HTTPStatus.ACCEPTED)


class DetectorFilter(filters.FilterSet):  # type: ignore[misc]
    procedure = filters.UUIDFilter()
    is_active = filters.BooleanFilter()


class ModelVersionFilter(DetectorFilter):
    procedure = filters.UUIDFilter("track__procedure")
    track = filters.UUIDFilter()
    source = filters.ChoiceFilter(choices=Kind.choices)
    is_online = filters.BooleanFilter()


class ModelVersionViewSet(VersionViewSet[ModelVersion]):
    """Trained models and their cards, newest first."""

    queryset = ModelVersion.objects.select_related("track")
    serializer_class = serializers.ModelVersionSerializer
    filterset_class = ModelVersionFilter
    switch = staticmethod(versions.switch_version)
    analyse_again = staticmethod(versions.analyse_again)
    progress_of = staticmethod(versions.labelling_progress)

    @extend_schema(request=serializers.TrainingSerializer, responses={202: JobSerializer})
    @action(detail=False, methods=["post"])
    def train(self, request: Request) -> Response:
        """Trains a new version on the track's approved timelines. It becomes active, unless `held_back` says why."""
        return accepted(request_training(**self.given(serializers.TrainingSerializer)))

    @extend_schema(request={MULTIPART: serializers.ModelImportSerializer}, responses={202: JobSerializer})
    @action(detail=False, methods=["post"], url_path="import", url_name="import")
    def take_in(self, request: Request) -> Response:
        """Imports an archive as a new version. Its labels are matched by name, and the job checks its weights."""
        return accepted(archives.request_model_import(**self.given_archive(serializers.ModelImportSerializer)))

    @extend_schema(responses=described(reports.ModelReport))
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """The cases that scored it, and how it compares with the active version. For staff."""
        return result_response(reports.model_report(self.object_for_staff()))


class DetectorViewSet(VersionViewSet[Detector]):
    """Tool detectors and their cards, newest first."""

    queryset = Detector.objects.all()
    serializer_class = DetectorSerializer
    filterset_class = DetectorFilter
    switch = staticmethod(detectors.switch_detector)
    analyse_again = staticmethod(detectors.scan_again)
    progress_of = staticmethod(detectors.scanning_progress)

    @extend_schema(request={MULTIPART: DetectorTrainingSerializer}, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Trains a new version. It becomes active, unless `held_back` says why, and the videos are scanned again."""
        check_size(header_bytes(request, "Content-Length"))
        return accepted(detectors.request_detector(**self.given(DetectorTrainingSerializer)))

    @extend_schema(request={MULTIPART: serializers.DetectorImportSerializer}, responses={202: JobSerializer})
    @action(detail=False, methods=["post"], url_path="import", url_name="import")
    def take_in(self, request: Request) -> Response:
        """Imports an archive as a new version. The job checks its weights."""
        return accepted(archives.request_detector_import(**self.given_archive(serializers.DetectorImportSerializer)))

    @extend_schema(responses=described(reports.DetectorReport))
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """Its score for each tool, and how it compared with the version before it. For staff."""
        return result_response(reports.detector_report(self.object_for_staff()))
