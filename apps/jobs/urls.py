from rest_framework.routers import SimpleRouter

from apps.jobs import views

router = SimpleRouter(use_regex_path=False)
router.register("jobs", views.JobViewSet)

urlpatterns = router.urls
