"""Sending mail."""

from urllib.parse import urlsplit

from maneuvra.settings.environment import env

SENDS_MAIL = bool(env.str("MANEUVRA_MAIL_URL", ""))
if SENDS_MAIL:
    _mail = env.email_url("MANEUVRA_MAIL_URL")
    _host = urlsplit(env.str("MANEUVRA_URL")).hostname  # mail holds links, so it needs the site's address
    DEFAULT_FROM_EMAIL = _mail.pop("OPTIONS", {}).get("FROM", f"maneuvra@{_host}")
    EMAIL_TIMEOUT = 10
    vars().update(_mail)
