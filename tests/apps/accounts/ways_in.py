"""What the tests of signing in share."""

import re
import time
from base64 import b32decode
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

NEW_PASSWORD = "a much better password"
BEFORE_SIGNING_IN = {
    "sign-in",
    "sign-in-code",
    "sign-in-reset",
    "sign-in-link",
    "sign-in-password",
    "sign-in-email",
    "sign-in-provider",
    "openid_connect_callback",
    "factor-secret",
    "factor-on",
}


def code_of(secret, periods_ahead=0):
    """What an authenticator app shows, by another library than the site's."""
    return TOTP(b32decode(secret), 6, SHA1(), 30).generate(time.time() + 30 * periods_ahead).decode()


def enrol(browser, password=""):
    """The app's secret, and the recovery codes."""
    secret = browser.create("session/second-factor/secret/", current=password)["secret"]
    return secret, browser.create("session/second-factor/on/", code=code_of(secret))["recovery_codes"]


def link_for(admin_browser, member_id):
    return urlsplit(admin_browser.create(f"members/{member_id}/link/", by_mail=False)["url"]).fragment


def link_in(mail):
    return re.search(r"https://site\.test/welcome#(\S+)", mail.body).group(1)


def choose_password(browser, secret, password=NEW_PASSWORD):
    return browser.post("sign-in/link/password/", {"secret": secret, "password": password})
