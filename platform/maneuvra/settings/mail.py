"""Sending mail."""

from urllib.parse import urlsplit

from maneuvra.settings.environment import env

SENDS_MAIL = bool(env.str("MANEUVRA_MAIL_URL", ""))
if SENDS_MAIL:
    _mail = env.email_url("MANEUVRA_MAIL_URL")
    SITE_URL = env.str("MANEUVRA_URL").rstrip("/")  # for links; a request's Host header is the sender's to choose
    DEFAULT_FROM_EMAIL = _mail.pop("OPTIONS", {}).get("FROM", f"maneuvra@{urlsplit(SITE_URL).hostname}")
    EMAIL_TIMEOUT = 10
    vars().update(_mail)
