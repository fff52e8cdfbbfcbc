from rest_framework.routers import SimpleRouter

from apps.cases import views

router = SimpleRouter(use_regex_path=False)
router.register("procedures", views.ProcedureViewSet)
router.register("cases", views.CaseViewSet)

urlpatterns = router.urls
