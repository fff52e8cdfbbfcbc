"""Signing in. docs/signing-in.md describes the variables."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from maneuvra.settings.environment import env


def _chosen(name: str, default: str, other: str) -> str:
    """A slip of the pen must not quietly leave the site more open than was meant."""
    value: str = env.str(name, "").strip().lower() or default
    if value not in (default, other):
        raise ImproperlyConfigured(f"{name} must be {default} or {other}.")
    return value


AUTH_USER_MODEL = "accounts.Member"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ALLOWS_PASSWORDS = _chosen("MANEUVRA_PASSWORDS", "on", "off") == "on"
REQUIRES_SECOND_FACTOR = _chosen("MANEUVRA_SECOND_FACTOR", "optional", "required") == "required"

_idle = env.str("MANEUVRA_IDLE_MINUTES", "").strip() or "30"
if not (_idle.isdecimal() and 2 <= int(_idle) <= 1440):
    raise ImproperlyConfigured("MANEUVRA_IDLE_MINUTES must be a whole number from 2 to 1440.")
SESSION_COOKIE_NAME = "maneuvra_session"
# A session lasts this long from when it was last saved, and once signed in only POST session/activity/ saves it.
SESSION_COOKIE_AGE = 60 * int(_idle)

MFA_TOTP_ISSUER = "Maneuvra"
MFA_TOTP_TOLERANCE = 1  # a phone's clock may be one period off
SOCIALACCOUNT_ADAPTER = "apps.accounts.provider.Adapter"
SOCIALACCOUNT_PROVIDERS = {}

OIDC_NAME = ""
if _issuer := env.str("MANEUVRA_OIDC_URL", "").strip().rstrip("/"):
    if urlsplit(_issuer).scheme != "https" and urlsplit(_issuer).hostname not in ("127.0.0.1", "localhost"):
        raise ImproperlyConfigured("MANEUVRA_OIDC_URL must start with https://.")
    OIDC_NAME = env.str("MANEUVRA_OIDC_NAME", "") or "single sign-on"
    _app = {
        "provider_id": "oidc",
        "name": OIDC_NAME,
        "client_id": env.str("MANEUVRA_OIDC_CLIENT_ID", ""),
        "secret": env.str("MANEUVRA_OIDC_CLIENT_SECRET", ""),
        "settings": {"server_url": _issuer, "oauth_pkce_enabled": True},
    }
    if not (_app["client_id"] and _app["secret"]):
        raise ImproperlyConfigured("MANEUVRA_OIDC_URL needs MANEUVRA_OIDC_CLIENT_ID and MANEUVRA_OIDC_CLIENT_SECRET.")
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {"APPS": [_app]}
elif not ALLOWS_PASSWORDS:
    raise ImproperlyConfigured("With MANEUVRA_PASSWORDS=off and no MANEUVRA_OIDC_URL, nobody could sign in.")
