"""How the site is reached, and what it logs."""

from ipaddress import ip_network

from maneuvra.folders import FRONTEND
from maneuvra.required import public_address
from maneuvra.settings.environment import env

SECRET_KEY = env.str("MANEUVRA_SECRET_KEY", "")  # Django refuses to sign anything with an empty key
METRICS_TOKEN = env.str("MANEUVRA_METRICS_TOKEN", "")

_address = public_address()
SITE_URL = _address.geturl() if _address else ""  # for links; a request's Host header is the sender's to choose
ALLOWED_HOSTS = env.list("MANEUVRA_HOSTS", default=[]) + ([_address.hostname] if _address else [])
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _address else []
TRUSTED_PROXIES = [
    ip_network(network.strip(), strict=False)
    for network in env.list("MANEUVRA_PROXIES", default=["127.0.0.1"] if _address else [])
]
if _address and _address.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = _address.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = ["security.W021"]  # joining browsers' preload list is for the domain's owner to decide

STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND] if FRONTEND.is_dir() else []
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"  # Vite puts a hash in these names

_plain = {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "log": _plain if env.bool("MANEUVRA_DEBUG_LOG", False) else {"()": "maneuvra.logs.PrivateFormatter"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "log"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "maneuvra.requests": {"level": "INFO"},
        "apps.monitoring": {"level": "INFO"},
        "django.request": {"level": "ERROR"},  # every request has a line of ours
        "gunicorn.error": {"handlers": [], "propagate": True},
    },
}
