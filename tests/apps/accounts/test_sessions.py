import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib import auth
from django.core.cache import cache
from django.db import connection
from django.urls import URLResolver, get_resolver

from tests.apps.accounts.ways_in import BEFORE_SIGNING_IN, NEW_PASSWORD, enrol


def test_signing_in_ignores_the_names_letter_case(browser, trainee):
    assert browser.sign_in(" Trainee").status_code == 200
    assert browser.read("session/")["organization"]["name"] == "Hospital"


def test_a_browser_must_send_the_csrf_token(browser, trainee):
    login = {"username": "trainee", "password": trainee.password}
    assert browser.post("session/", login, HTTP_X_CSRFTOKEN="").status_code == 403
    browser.sign_in("trainee")
    assert browser.post("cases/", HTTP_X_CSRFTOKEN="").status_code == 403
    assert browser.post("cases/").status_code == 201


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(browser, trainee):
    other, own = trainee.in_browser(), trainee.in_browser()
    assert "current" in own.post("session/password/", {"current": "wrong", "new": NEW_PASSWORD}).json()["errors"]
    assert "new" in own.post("session/password/", {"current": trainee.password, "new": "password"}).json()["errors"]
    assert own.post("session/password/", {"current": trainee.password, "new": NEW_PASSWORD}).status_code == 204
    assert (own.who(), other.who(), browser.sign_in("trainee").status_code) == ("trainee", None, 400)


@pytest.mark.parametrize("name", ["trainee", "nobody"])
def test_guessing_is_stopped_for_five_minutes_whether_or_not_the_name_exists(browser, trainee, wait, name):
    for spelling in (name, name.upper()) * 5:
        assert browser.sign_in(spelling, "wrong").status_code == 400
        cache.clear()  # as if each guess reached another web process
    wait(minutes=4)
    for _ in range(12):
        refusal = browser.sign_in(name)
    assert (refusal.status_code, refusal.json()["detail"]) == (429, "Too many attempts. Try again in a minute.")
    assert 0 < int(refusal["Retry-After"]) <= 60
    wait(minutes=1)
    assert browser.sign_in(name).status_code == (200 if name == "trainee" else 400)


def test_guesses_made_at_once_are_all_counted(new_browser, trainee):
    def guess(browser):
        try:
            return browser.sign_in("trainee", "wrong").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(guess, [new_browser() for _ in range(16)]))
    assert set(statuses) == {400, 429}
    assert statuses.count(400) <= 10


def test_a_stranger_cannot_lock_a_member_out_of_their_own_browser(new_browser, trainee):
    usual = trainee.in_browser()
    usual.delete("session/")

    def guess_from(address):
        return [new_browser(address).sign_in("trainee", "wrong").status_code for _ in range(11)].count(400)

    assert guess_from("2001:db8::1") == 10
    assert guess_from("2001:db8::2") == 0
    assert new_browser("192.0.2.9").sign_in("trainee").status_code == 200
    assert [guess_from(address) for address in ("127.0.0.1", "192.0.2.2", "192.0.2.3")] == [10, 10, 0]
    assert usual.sign_in("trainee").status_code == 200


def test_one_address_cannot_try_a_password_on_every_name(browser):
    assert [browser.sign_in(f"user{number}").status_code for number in range(101)] == [400] * 100 + [429]


def test_only_activity_puts_off_the_idle_time_out(trainee, wait):
    working, polling = trainee.in_browser(), trainee.in_browser()
    for _ in range(2):
        wait(minutes=14)
        assert working.post("session/activity/").status_code == 204
        assert [polling.get(path).status_code for path in ("session/", "sign-in/", "jobs/")] == [200] * 3
        assert polling.post("cases/").status_code == 201
    wait(minutes=3)
    assert polling.post("session/activity/").status_code == 401
    assert (working.who(), polling.who()) == ("trainee", None)


def test_no_activity_keeps_a_session_for_more_than_a_week(trainee, wait, monkeypatch):
    browser, now = trainee.in_browser(), time.time
    monkeypatch.setattr(time, "time", lambda: now() + 7 * 24 * 3600)
    wait(minutes=20)
    browser.post("session/activity/")
    wait(minutes=20)
    assert browser.who() is None


def test_signing_in_out_and_failing_send_djangos_signals(browser, trainee, new_user):
    enrol(trainee.in_browser(), trainee.password)
    names = {auth.user_logged_in: "in", auth.user_logged_out: "out", auth.user_login_failed: "failed"}
    heard = []

    def listen(signal, reason=None, **_):
        heard.append(reason or names[signal])

    for signal in names:
        signal.connect(listen)
    browser.sign_in("trainee", "wrong")
    browser.sign_in("trainee")
    for _ in range(6):
        browser.post("sign-in/code/", {"code": "1"})
    new_user("other", "trainee").in_browser().delete("session/")
    assert heard == ["failed", *["code"] * 5, "throttled", "in", "out"]


def all_routes(patterns=None, prefix=""):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(one, URLResolver):
            yield from all_routes(one.url_patterns, prefix + str(one.pattern))
        else:
            yield prefix + str(one.pattern), one


def test_no_route_is_a_second_way_in(settings):
    assert settings.AUTHENTICATION_BACKENDS == ["django.contrib.auth.backends.ModelBackend"]
    open_to_all = set()
    for address, route in all_routes():
        view = getattr(route.callback, "cls", route.callback)
        assert view.__module__.split(".")[0] in ("apps", "maneuvra", "drf_spectacular"), address
        if address.startswith("api/"):
            ways = {way.__name__ for way in view.authentication_classes}
            assert ways == {"BearerAuthentication", "SessionAuthentication"}, address
            if "IsAuthenticated" not in {one.__name__ for one in view.permission_classes}:
                open_to_all.add(route.name)
    assert open_to_all == BEFORE_SIGNING_IN | {"schema", "docs", "session"}


@pytest.mark.parametrize("second_factor", ["set up", "still to set up"])
def test_a_password_alone_opens_no_route_where_a_second_factor_is_due(browser, admin, settings, second_factor):
    if second_factor == "set up":
        enrol(admin.in_browser(), admin.password)
    settings.REQUIRES_SECOND_FACTOR = True
    anything = {"username": "admin", "password": admin.password, "current": admin.password, "code": "1", "name": "x"}
    allowed = {"schema", "docs", "session", *BEFORE_SIGNING_IN}
    allowed -= {"factor-secret", "factor-on"} if second_factor == "set up" else set()
    assert browser.sign_in("admin").status_code == 202
    for address, route in all_routes():
        if address.startswith("api/") and route.name not in ("schema", "docs"):
            path = "/" + address.replace("<uuid:pk>", str(admin.member.pk))
            for response in (browser.get(path), browser.post(path, anything)):
                assert route.name in allowed or response.status_code in (401, 405) or "<" in path, address
    assert browser.who() is None
    assert browser.read("sign-in/")["step"]
