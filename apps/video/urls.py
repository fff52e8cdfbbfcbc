from rest_framework.routers import SimpleRouter

from apps.video import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseVideoViewSet, basename="case-video")

urlpatterns = router.urls
