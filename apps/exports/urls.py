from rest_framework.routers import SimpleRouter

from apps.exports import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseExportViewSet, basename="case-export")

urlpatterns = router.urls
