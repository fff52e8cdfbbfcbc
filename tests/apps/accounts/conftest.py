from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def browser(new_browser):
    return new_browser()


@pytest.fixture
def office(admin):
    """The admin's browser."""
    return admin.in_browser()


@pytest.fixture
def wait(monkeypatch):
    """Moves the site's clock on."""

    def move(**span):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**span))

    return move


@pytest.fixture
def mails(settings, work, mailoutbox):
    """Makes the site send mail. Call it for what was sent since the last call."""
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://site.test"

    def deliver():
        mailoutbox.clear()
        work(kind="link_mail")
        return list(mailoutbox)

    return deliver
