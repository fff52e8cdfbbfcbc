"""Every route."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView

from apps.accounts import urls as accounts
from apps.analyses import urls as analyses
from apps.annotations import urls as annotations
from apps.audit import urls as audit
from apps.cases import urls as cases
from apps.exports import urls as exports
from apps.feedback import urls as feedback
from apps.integrations import urls as integrations
from apps.jobs import urls as jobs
from apps.monitoring import urls as monitoring
from apps.online import urls as online
from apps.progress import urls as progress
from apps.recordings import urls as recordings
from apps.reviews import urls as reviews
from apps.rooms import urls as rooms
from apps.tracking import urls as tracking
from apps.tremor import urls as tremor
from apps.video import urls as video
from maneuvra import pages

api = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", pages.api_docs, name="docs"),
    *accounts.urlpatterns,
    *rooms.urlpatterns,
    *cases.urlpatterns,
    *jobs.urlpatterns,
    *monitoring.urlpatterns,
    *recordings.urlpatterns,
    *video.urlpatterns,
    *annotations.urlpatterns,
    *feedback.urlpatterns,
    *tremor.urlpatterns,
    *reviews.urlpatterns,
    *progress.urlpatterns,
    *tracking.urlpatterns,
    *analyses.urlpatterns,
    *audit.urlpatterns,
    *online.urlpatterns,
    *exports.urlpatterns,
    *integrations.urlpatterns,
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^(?!api/|static/)", pages.frontend, name="frontend"),
]

handler400 = "apps.core.problems.bad_request"
handler404 = "apps.core.problems.not_found"
handler500 = "apps.core.problems.server_error"
