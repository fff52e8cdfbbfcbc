from apps.accounts.models import Link
from apps.jobs.models import Job
from tests.apps.accounts.ways_in import NEW_PASSWORD, choose_password, link_for, link_in


def test_an_invitation_works_once_for_a_week_until_it_is_replaced(office, browser, new_browser, wait):
    new, late = (office.create("members/", username=name, role="faculty") for name in ("new", "late"))
    assert (new["has_joined"], browser.sign_in("new", "!").status_code) == (False, 400)
    replaced, link, expiring = (link_for(office, member["id"]) for member in (new, new, late))
    assert office.read(f"members/{new['id']}/")["link_expires_at"]
    assert link not in str(list(Link.objects.values()))
    wait(days=6, hours=23)
    about = {"purpose": "invitation", "username": "new", "organization": "Hospital"}
    assert browser.create("sign-in/link/", secret=link) == about
    assert choose_password(browser, replaced).status_code == 400
    assert "too short" in choose_password(browser, link, "short").json()["detail"]
    assert choose_password(browser, link).json()["role"] == "faculty"
    assert browser.who() == "new"
    wait(hours=2)
    for dead in (link, expiring, "made up"):
        assert "expired or has been used" in choose_password(new_browser(), dead).json()["detail"]


def test_where_mail_is_set_up_only_the_invited_see_their_link(office, browser, mails):
    member = office.create("members/", username="new", role="trainee", email="new@site.test")
    assert office.create(f"members/{member['id']}/link/")["url"] is None
    (mail,) = mails()
    assert mail.to == ["new@site.test"]
    assert link_in(mail) not in str([*Job.objects.values(), *Link.objects.values()])
    assert choose_password(browser, link_in(mail)).status_code == 200


def test_a_mail_server_that_is_down_is_reported_to_the_admin(office, mails, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError("down")

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    member = office.create("members/", username="new", role="trainee", email="new@site.test")
    office.create(f"members/{member['id']}/link/")
    mails()
    assert "copy a link for new" in str(office.list("jobs/", status="failed"))


def test_a_reset_tells_nobody_whether_a_name_exists_and_ends_sessions(office, trainee, browser, mails, wait):
    office.change(f"members/{trainee.member.pk}/", email="trainee@site.test")
    stolen = trainee.in_browser()
    answers = [browser.post("sign-in/reset/", {"name": name}) for name in ("nobody", "Trainee", "TRAINEE@site.test")]
    assert {(answer.status_code, answer.content) for answer in answers} == {(204, b"")}
    first, second = map(link_in, mails())
    assert stolen.who() == "trainee"
    assert choose_password(browser, first).status_code == 200
    assert stolen.who() is None
    assert choose_password(stolen, second).status_code == stolen.sign_in("trainee").status_code == 400
    assert stolen.sign_in("trainee", NEW_PASSWORD).status_code == 200

    for name in ("nobody", "trainee"):
        assert [browser.post("sign-in/reset/", {"name": name}).status_code for _ in range(3)] == [204, 204, 429]
    late = link_in(mails()[0])
    wait(hours=2)
    assert choose_password(browser, late).status_code == 400


def test_an_address_of_ones_own_gets_no_reset_until_it_is_confirmed(trainee, browser, mails):
    own = trainee.in_browser()
    assert own.put("session/email/", {"email": "finder@site.test"}).status_code == 400
    for address in ("slip@site.test", "right@site.test"):
        assert not own.put("session/email/", {"email": address, "current": trainee.password}).json()["email_confirmed"]
        browser.post("sign-in/reset/", {"name": "trainee"})
        (mail,) = mails()
        assert choose_password(browser, link_in(mail)).status_code == 400
    assert browser.post("sign-in/link/email/", {"secret": link_in(mail)}).status_code == 204
    assert browser.who() is None
    browser.post("sign-in/reset/", {"name": "trainee"})
    assert choose_password(browser, link_in(*mails())).status_code == 200
