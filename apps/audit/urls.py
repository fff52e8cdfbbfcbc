from rest_framework.routers import SimpleRouter

from apps.audit import views

router = SimpleRouter(use_regex_path=False)
router.register("audit", views.EntryViewSet, "audit")

urlpatterns = router.urls
