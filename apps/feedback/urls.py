from rest_framework.routers import SimpleRouter

from apps.feedback import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseFeedbackViewSet, basename="case-feedback")

urlpatterns = router.urls
