from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.integrations import views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CompletionViewSet, basename="case-integration")
router.register("webhooks", views.WebhookViewSet)
router.register("deliveries", views.DeliveryViewSet)

urlpatterns = [path("changes/", views.ChangesView.as_view(), name="changes"), *router.urls]
