from rest_framework.routers import SimpleRouter

from apps.rooms import views

router = SimpleRouter(use_regex_path=False)
router.register("rooms", views.RoomViewSet)
router.register("cameras", views.CameraViewSet)

urlpatterns = router.urls
