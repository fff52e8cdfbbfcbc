from rest_framework.routers import SimpleRouter

from apps.online import views

router = SimpleRouter(use_regex_path=False)
router.register("online-streams", views.OnlineStreamViewSet)

urlpatterns = router.urls
