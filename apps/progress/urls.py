from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.progress import views

router = SimpleRouter(use_regex_path=False)
router.register("people", views.PersonProgressViewSet, basename="person-progress")
router.register("cases", views.CaseReportViewSet, basename="case-report")

urlpatterns = [
    path("cohort/", views.CohortViewSet.as_view({"get": "standings"}), name="cohort"),
    path("cohort/export/", views.CohortViewSet.as_view({"get": "export"}), name="cohort-export"),
    *router.urls,
]
