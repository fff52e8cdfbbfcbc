from rest_framework.routers import SimpleRouter

from apps.annotations import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseOperatorsViewSet, basename="case-operators")
router.register("timelines", views.TimelineViewSet)

urlpatterns = router.urls
