"""The apps and the middleware."""

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "maneuvra",
    "apps.core",
    "apps.accounts",
    "apps.audit",
    "apps.rooms",
    "apps.cases",
    "apps.jobs",
    "apps.monitoring",
    "apps.recordings",
    "apps.video",
    "apps.annotations",
    "apps.feedback",
    "apps.tremor",
    "apps.reviews",
    "apps.progress",
    "apps.tracking",
    "apps.analyses",
    "apps.online",
    "apps.exports",
    "apps.integrations",
]
MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "maneuvra.headers.add_safe_headers",
    "maneuvra.probes.answer_probes",
    "maneuvra.middleware.trust_proxy",
    "maneuvra.middleware.log_request",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "apps.audit.middleware.AuditMiddleware",
    "apps.core.limits.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "apps.integrations.retries.RetryMiddleware",  # last, since it calls the view
]
ROOT_URLCONF = "maneuvra.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["csp.context_processors.nonce"]},
    }
]
TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
