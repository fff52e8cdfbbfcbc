from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.analyses import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseRecognitionViewSet, basename="case-recognition")
router.register("models", views.ModelVersionViewSet)

urlpatterns = [
    path("weights/", views.WeightsView.as_view(), name="weights"),
    *router.urls,
]
