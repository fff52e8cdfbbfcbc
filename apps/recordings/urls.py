from rest_framework.routers import SimpleRouter

from apps.recordings import tus, views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseSignalsViewSet, basename="case-signals")
router.register("uploads", tus.UploadViewSet)
router.register("recordings", views.RecordingViewSet)

urlpatterns = router.urls
