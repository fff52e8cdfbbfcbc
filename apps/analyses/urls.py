from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.analyses import version_views, views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseRecognitionViewSet, basename="case-recognition")
router.register("models", version_views.ModelVersionViewSet)
router.register("detectors", version_views.DetectorViewSet)

urlpatterns = [
    path("guide/", views.GuideView.as_view(), name="guide"),
    path("weights/", views.WeightsView.as_view(), name="weights"),
    *router.urls,
]
