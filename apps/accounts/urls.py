from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.accounts import second_factor_views, session_views, sign_in_views, views
from apps.accounts.provider import PROVIDER_ID

router = SimpleRouter(use_regex_path=False)
router.register("people", views.PersonViewSet)
router.register("members", views.MemberViewSet)
router.register("service-accounts", views.ServiceAccountViewSet, "serviceaccount")
router.register("tokens", views.TokenViewSet)

urlpatterns = [
    path("sign-in/", sign_in_views.WaysInView.as_view(), name="sign-in"),
    path("sign-in/code/", sign_in_views.CodeView.as_view(), name="sign-in-code"),
    path("sign-in/reset/", sign_in_views.ResetView.as_view(), name="sign-in-reset"),
    path("sign-in/link/", sign_in_views.LinkView.as_view(), name="sign-in-link"),
    path("sign-in/link/password/", sign_in_views.NewPasswordView.as_view(), name="sign-in-password"),
    path("sign-in/link/email/", sign_in_views.ConfirmationView.as_view(), name="sign-in-email"),
    path("sign-in/provider/", sign_in_views.ProviderView.as_view(), name="sign-in-provider"),
    path(
        "sign-in/provider/callback/",
        sign_in_views.CallbackView.as_view(),
        {"provider_id": PROVIDER_ID},
        name="openid_connect_callback",  # allauth looks for it under this name
    ),
    path("session/", session_views.SessionView.as_view(), name="session"),
    path("session/activity/", session_views.ActivityView.as_view(), name="activity"),
    path("session/password/", session_views.PasswordView.as_view(), name="password"),
    path("session/email/", session_views.EmailView.as_view(), name="email"),
    path("session/second-factor/", second_factor_views.SecondFactorView.as_view(), name="factor"),
    path("session/second-factor/secret/", second_factor_views.EnrolmentView.as_view(), name="factor-secret"),
    path("session/second-factor/on/", second_factor_views.TurnOnView.as_view(), name="factor-on"),
    path("session/second-factor/off/", second_factor_views.TurnOffView.as_view(), name="factor-off"),
    path("session/second-factor/recovery-codes/", second_factor_views.RecoveryCodesView.as_view(), name="factor-codes"),
    *router.urls,
]
