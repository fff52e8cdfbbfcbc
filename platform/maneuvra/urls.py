"""Every route."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from apps.accounts import session_views
from apps.accounts import views as accounts
from apps.analyses import views as analyses
from apps.annotations import views as annotations
from apps.cases import views as cases
from apps.feedback import views as feedback
from apps.jobs import views as jobs
from apps.recordings import tus
from apps.recordings import views as recordings
from apps.rooms import views as rooms
from apps.tracking import views as tracking
from apps.video import views as video
from maneuvra import pages

router = SimpleRouter(use_regex_path=False)
router.register("people", accounts.PersonViewSet)
router.register("members", accounts.MemberViewSet)
router.register("tokens", accounts.TokenViewSet)
router.register("procedures", cases.ProcedureViewSet)
router.register("cases", cases.CaseViewSet)
router.register("cases", recordings.CaseSignalsViewSet, basename="case-signals")
router.register("cases", annotations.CaseOperatorsViewSet, basename="case-operators")
router.register("cases", analyses.CaseRecognitionViewSet, basename="case-recognition")
router.register("cases", feedback.CaseFeedbackViewSet, basename="case-feedback")
router.register("cases", video.CaseVideoViewSet, basename="case-video")
router.register("cases", tracking.CaseRoomViewSet, basename="case-room")
router.register("rooms", rooms.RoomViewSet)
router.register("cameras", rooms.CameraViewSet)
router.register("uploads", tus.UploadViewSet)
router.register("recordings", recordings.RecordingViewSet)
router.register("timelines", annotations.TimelineViewSet)
router.register("jobs", jobs.JobViewSet)
router.register("models", analyses.ModelVersionViewSet)
router.register("detectors", video.DetectorViewSet)
router.register("ratings", feedback.RatingViewSet)

api = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="docs"),
    path("session/", session_views.SessionView.as_view(), name="session"),
    path("session/password/", session_views.PasswordView.as_view(), name="password"),
    path("weights/", analyses.WeightsView.as_view(), name="weights"),
    *router.urls,
]

urlpatterns = [
    path("healthz", pages.health, name="health"),
    path("api/v1/", include(api)),
    re_path(r"^(?!api/|static/)", pages.frontend, name="frontend"),
]

handler400 = "apps.core.problems.bad_request"
handler404 = "apps.core.problems.not_found"
handler500 = "apps.core.problems.server_error"
