from rest_framework.routers import SimpleRouter

from apps.tracking import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseRoomViewSet, basename="case-room")

urlpatterns = router.urls
