from rest_framework.routers import SimpleRouter

from apps.tremor import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseSteadinessViewSet, basename="case-tremor")
router.register("tremor-models", views.TremorFitViewSet)
router.register("generalised-tremor-models", views.TremorGroupViewSet)

urlpatterns = router.urls
