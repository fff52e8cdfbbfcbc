from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.accounts import session_views, views

router = SimpleRouter(use_regex_path=False)
router.register("people", views.PersonViewSet)
router.register("members", views.MemberViewSet)
router.register("tokens", views.TokenViewSet)

urlpatterns = [
    path("session/", session_views.SessionView.as_view(), name="session"),
    path("session/password/", session_views.PasswordView.as_view(), name="password"),
    path("session/email/", session_views.EmailView.as_view(), name="email"),
    *router.urls,
]
