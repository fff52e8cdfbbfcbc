import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from apps.accounts.models import Member
from maneuvra.settings import access
from tests.apps.accounts.ways_in import NEW_PASSWORD, choose_password, enrol, link_for
from tests.identity_provider import running_provider


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture(autouse=True)
def configure(provider, settings, monkeypatch):
    """Sets the site up from variables, as its operator does."""

    def read(**variables):
        for name, value in (provider.environment | variables).items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(access.__file__).items():
            if name in ("SOCIALACCOUNT_PROVIDERS", "OIDC_NAME", "ALLOWS_PASSWORDS"):
                setattr(settings, name, value)

    read()
    return read


@pytest.fixture
def arrive(provider, new_browser):
    """A new browser, back from signing in at the provider."""

    def sign_in(subject, link=None, **claims):
        browser = new_browser()
        provider.add_account(subject, **claims)
        url = browser.create("sign-in/provider/", next="/jobs?a=1", **({"secret": link} if link else {}))["url"]
        assert "code_challenge_method=S256" in url
        assert browser.get(provider.answer(url, sub=subject))["Location"] == "/jobs?a=1"
        return browser

    return sign_in


def test_an_account_finds_its_login_only_by_an_address_that_both_sides_vouch_for(office, trainee, faculty, arrive):
    office.change(f"members/{trainee.member.pk}/", email="trainee@site.test")
    faculty.in_browser().put("session/email/", {"email": "claimed@site.test", "current": faculty.password})
    for claims in [
        {"email": "new@site.test", "email_verified": True, "preferred_username": "admin"},
        {"email": "trainee@site.test"},
        {"email": "trainee@site.test", "email_verified": False},
        {"email": "trainee@site.test", "email_verified": "false"},
        {"email": "claimed@site.test", "email_verified": True},
        {"email": "", "email_verified": True},
    ]:
        browser = arrive("stranger", **claims)
        assert browser.who() is None, claims
        assert "no login here" in browser.read("sign-in/")["refusal"]
    assert Member.objects.count() == 3

    assert arrive("one", email="Trainee@site.test", email_verified=True).who() == "trainee"
    assert arrive("one", email="renamed@site.test").who() == "trainee"
    assert arrive("successor", email="trainee@site.test", email_verified=True).who() is None
    office.change(f"members/{trainee.member.pk}/", is_active=False)
    assert arrive("one").who() is None


def test_an_address_that_two_logins_have_opens_neither(office, arrive):
    for name in ("first", "second"):
        office.create("members/", username=name, role="trainee", email="shared@site.test")
    assert arrive("one", email="shared@site.test", email_verified=True).who() is None


def test_an_invitation_connects_any_account_once_and_gives_no_password(office, browser, arrive, mails):
    new, other = (office.create("members/", username=name, role="trainee", email="a@site.test") for name in "ab")
    link = link_for(office, new["id"])
    assert arrive("one", link).who() == arrive("one").who() == "a"
    assert browser.post("sign-in/provider/", {"secret": link}).status_code == 400
    assert "another login" in arrive("one", link_for(office, other["id"])).read("sign-in/")["refusal"]
    browser.post("sign-in/reset/", {"name": "a"})
    assert mails() == []
    old = arrive("one")
    assert arrive("two", link_for(office, new["id"])).who() == "a"
    assert old.who() is arrive("one").who() is None


def test_the_provider_does_not_skip_the_second_factor(office, trainee, arrive, settings):
    link = link_for(office, trainee.member.pk)
    settings.REQUIRES_SECOND_FACTOR = True
    browser = arrive("one", link)
    assert (browser.who(), browser.read("sign-in/")["step"]) == (None, "setup")
    _, codes = enrol(browser)
    browser = arrive("one")
    assert (browser.who(), browser.read("sign-in/")["step"]) == (None, "code")
    assert browser.create("sign-in/code/", code=codes[0])["username"] == "trainee"


def test_an_answer_counts_only_once_and_in_the_browser_that_asked(office, trainee, provider, arrive, new_browser):
    arrive("one", link_for(office, trainee.member.pk))
    asker, other = new_browser(), new_browser()
    back = provider.answer(asker.create("sign-in/provider/")["url"], sub="one")
    other.get(back)
    asker.get(back)
    assert (asker.who(), other.who()) == ("trainee", None)
    asker.delete("session/")
    asker.get(back)
    assert asker.who() is None
    other.get(provider.answer(other.create("sign-in/provider/")["url"], action="deny"))
    assert "Hospital ID" in other.read("sign-in/")["refusal"]
    assert other.read("sign-in/")["refusal"] is None


@pytest.mark.parametrize("address", ["https://other.test/", "//other.test", "/\\other.test", "javascript:1", "jobs"])
def test_the_way_back_stays_on_the_site(browser, address):
    assert browser.post("sign-in/provider/", {"next": address}).status_code == 400


def test_a_provider_that_does_not_answer_gets_a_plain_message(browser, provider, configure):
    configure(MANEUVRA_OIDC_URL=f"{provider.url}/nothing")
    assert "cannot be reached" in browser.post("sign-in/provider/").json()["detail"]


def test_a_site_can_turn_passwords_off(admin, office, trainee, browser, configure, arrive):
    link = link_for(office, office.create("members/", username="new", role="admin")["id"])
    configure(MANEUVRA_PASSWORDS="off")
    assert (office.who(), browser.read("sign-in/")["passwords"]) == (None, False)
    refused = [browser.sign_in("admin"), choose_password(browser, link), browser.post("sign-in/reset/")]
    office = arrive("one", link)
    refused += [
        office.patch(f"members/{trainee.member.pk}/", {"password": NEW_PASSWORD}),
        office.post("session/password/", {"current": admin.password, "new": NEW_PASSWORD}),
    ]
    assert {one.json()["detail"] for one in refused} == {"This site has no passwords. Sign in with Hospital ID."}
    own = f"members/{office.read('session/')['id']}/"
    assert "needs an admin" in office.patch(own, {"is_active": False}).json()["detail"]


@pytest.mark.parametrize(
    "variables",
    [
        {"MANEUVRA_SECOND_FACTOR": "yes"},
        {"MANEUVRA_PASSWORDS": "of"},
        {"MANEUVRA_PASSWORDS": "off", "MANEUVRA_OIDC_URL": ""},
        {"MANEUVRA_OIDC_URL": "http://provider.test"},
        {"MANEUVRA_OIDC_CLIENT_SECRET": ""},
        {"MANEUVRA_IDLE_MINUTES": "0"},
        {"MANEUVRA_IDLE_MINUTES": "half an hour"},
    ],
)
def test_a_slip_in_the_settings_stops_the_start(configure, variables):
    with pytest.raises(ImproperlyConfigured, match=next(iter(variables))):
        configure(**variables)
