import time

import pytest
from django.core.cache import cache

from tests.apps.accounts.ways_in import NEW_PASSWORD, choose_password, code_of, enrol, link_for


@pytest.fixture
def factor(trainee):
    return enrol(trainee.in_browser(), trainee.password)


def give(browser, code):
    return browser.post("sign-in/code/", {"code": code}).status_code


def test_turning_it_on_needs_the_password_and_a_code_and_ends_other_sessions(trainee):
    other, own = trainee.in_browser(), trainee.in_browser()
    assert own.post("session/second-factor/secret/").status_code == 400
    assert own.post("session/second-factor/on/", {"code": "123456"}).status_code == 400
    secret = own.create("session/second-factor/secret/", current=trainee.password)["secret"]
    assert own.post("session/second-factor/on/", {"code": code_of(secret, 5)}).status_code == 400
    assert len(own.create("session/second-factor/on/", code=code_of(secret))["recovery_codes"]) == 10
    assert (own.who(), other.who()) == ("trainee", None)
    again = own.create("session/second-factor/secret/", current=trainee.password)["secret"]
    assert "already" in own.post("session/second-factor/on/", {"code": code_of(again)}).json()["detail"]


def test_each_code_and_recovery_code_works_once(new_browser, factor):
    secret, recovery_codes = factor
    for code in (code_of(secret, 1), recovery_codes[3]):
        first, second = new_browser(), new_browser()
        assert first.sign_in("trainee").json() == second.sign_in("trainee").json() == {"step": "code"}
        assert give(first, f" {code[:3]} {code[3:]}") == 200
        cache.clear()  # as another web process has it
        assert (give(second, code), first.who(), second.who()) == (400, "trainee", None)
    assert first.read("session/second-factor/") == {"is_on": True, "is_required": False, "recovery_codes_left": 9}
    assert len(first.create("session/second-factor/recovery-codes/", code=recovery_codes[0])["recovery_codes"]) == 10
    assert give(second, recovery_codes[1]) == 400


def test_a_code_is_no_use_without_a_recent_password(new_browser, office, trainee, factor, monkeypatch):
    stranger, outdated, slow, now = new_browser(), new_browser(), new_browser(), time.time
    outdated.sign_in("trainee")
    office.change(f"members/{trainee.member.pk}/", password=NEW_PASSWORD)
    slow.sign_in("trainee", NEW_PASSWORD)
    assert give(stranger, factor[1][0]) == give(outdated, factor[1][0]) == 400
    monkeypatch.setattr(time, "time", lambda: now() + 16 * 60)
    assert give(slow, factor[1][0]) == 400


def test_guessing_codes_is_limited_to_25_a_day_from_anywhere(new_browser, factor, wait):
    guesses = 0
    for number in range(7):
        browser = new_browser(f"192.0.2.{number}")
        browser.sign_in("trainee")
        guesses += [give(browser, "0") for _ in range(6)].count(400)
        wait(minutes=6)
    assert (guesses, give(browser, factor[1][0])) == (25, 429)


def test_a_password_reset_does_not_skip_it(office, trainee, browser, factor):
    assert choose_password(browser, link_for(office, trainee.member.pk)).json() == {"step": "code"}
    assert browser.who() is None
    assert browser.post("session/second-factor/secret/").status_code == 401
    assert give(browser, factor[1][0]) == 200


def test_turning_it_off_needs_a_code(trainee, browser):
    own = trainee.in_browser()
    _, codes = enrol(own, trainee.password)
    assert own.post("session/second-factor/off/", {"code": "000"}).status_code == 400
    assert trainee.post("session/second-factor/off/", {"code": codes[0]}).status_code == 403
    assert own.post("session/second-factor/off/", {"code": codes[0]}).status_code == 204
    assert (own.who(), browser.sign_in("trainee").status_code) == ("trainee", 200)


def test_a_site_can_require_it_and_an_admin_resets_a_lost_one(settings, admin, trainee, browser):
    office = admin.in_browser()
    settings.REQUIRES_SECOND_FACTOR = True
    assert office.who() is None
    for visitor, name in [(office, "admin"), (browser, "trainee")]:
        assert visitor.sign_in(name).json() == {"step": "setup"}
        enrol(visitor)
        assert visitor.who() == name
    path = f"members/{trainee.member.pk}/"
    assert office.read(path)["has_second_factor"] is True
    assert office.delete(f"{path}second-factor/").status_code == 204
    assert (browser.who(), browser.sign_in("trainee").json()) == (None, {"step": "setup"})
    browser.post("session/second-factor/off/", {"code": enrol(browser)[1][0]})
    assert (browser.who(), browser.read("sign-in/")["step"]) == (None, "setup")
