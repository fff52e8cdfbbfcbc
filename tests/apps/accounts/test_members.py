from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from apps.accounts.events import access_changed
from apps.accounts.members import change_member
from apps.accounts.models import Member
from ml.errors import BadInputError
from tests.apps.accounts.ways_in import choose_password, enrol, link_for


def test_removing_a_member_ends_their_sessions_tokens_and_links_for_good(admin, office, trainee, browser):
    unused, path = trainee.in_browser(), f"members/{trainee.member.pk}/"
    link = link_for(office, trainee.member.pk)
    admin.change(path, is_active=False)
    assert browser.sign_in("trainee").status_code == 400
    change_member(trainee.member, email="late@site.test")  # a request that began before the removal
    assert office.read(path)["is_active"] is False
    office.change(path, is_active=True)
    assert unused.get("session/").status_code == trainee.get("session/").status_code == 401
    assert choose_password(browser, link).status_code == 400
    assert browser.sign_in("trainee").status_code == 200


def test_an_admin_who_leaves_keeps_no_invitation_that_they_made(office, new_user, browser):
    leaver = new_user("leaver", "admin")
    link = link_for(leaver.in_browser(), office.create("members/", username="spare", role="admin")["id"])
    office.change(f"members/{leaver.member.pk}/", role="faculty")
    assert choose_password(browser, link).status_code == 400


def test_an_admin_adds_a_person_and_later_their_login(admin, office, browser):
    person = admin.create("people/", name="Resident A", dominant_hand="left")
    login = {"username": "resident", "role": "trainee", "password": admin.password, "person": person["id"]}
    assert "password" not in office.create("members/", **login)
    assert browser.sign_in("resident").json()["person"] == person
    assert "already has a login" in office.post("members/", login | {"username": "other"}).json()["detail"]
    assert admin.delete(f"people/{person['id']}/").status_code == 409


def test_user_names_differ_in_more_than_letter_case(office):
    assert "taken" in office.post("members/", {"username": "ADMIN", "role": "trainee"}).json()["detail"]


def test_only_admins_manage_people_and_roles(faculty, trainee):
    for user in (faculty, trainee):
        browser, own = user.in_browser(), f"members/{user.member.pk}/"
        assert browser.post("people/", {"name": "Someone"}).status_code == 403
        assert browser.post("service-accounts/", {"username": "robot", "role": "admin"}).status_code == 403
        assert browser.patch(own, {"role": "admin"}).status_code == 403
        assert browser.post(f"{own}link/").status_code == browser.delete(f"{own}second-factor/").status_code == 403
    assert trainee.change(f"people/{trainee.person}/", dominant_hand="right")["dominant_hand"] == "right"


def test_an_admins_open_browser_does_not_get_round_their_own_password(admin, office):
    own = f"members/{admin.member.pk}/"
    for change in ({"password": "one of the finder's"}, {"email": "finder@site.test"}):
        assert office.patch(own, change).status_code == 400
    assert office.post(f"{own}link/").status_code == office.delete(f"{own}second-factor/").status_code == 403


def test_the_last_admin_who_can_sign_in_stays(admin, office):
    office.create("service-accounts/", username="robot", role="admin")
    office.create("members/", username="invited", role="admin")
    for change in ({"role": "faculty"}, {"is_active": False}):
        assert "needs an admin" in office.patch(f"members/{admin.member.pk}/", change).json()["detail"]
    assert office.read("session/")["role"] == "admin"


def test_two_admins_cannot_both_leave_at_once(admin, new_user):
    def leave(member):
        try:
            return change_member(member, is_active=False)
        except BadInputError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(leave, [admin.member, new_user("second", "admin").member]))
    assert Member.objects.filter(is_active=True).count() == 1


def test_each_change_of_access_is_announced(office, browser):
    heard = []

    def listen(what, **_):
        heard.append(what)

    access_changed.connect(listen)
    member = office.create("members/", username="new", role="trainee")["id"]
    choose_password(browser, link_for(office, member), "a password for tests")
    enrol(browser, "a password for tests")
    browser.delete(f"tokens/{browser.create('tokens/')['id']}/")
    office.delete(f"members/{member}/second-factor/")
    for is_active in (False, False, True):
        office.change(f"members/{member}/", is_active=is_active)
    assert heard == [
        *("added", "link_made", "link_used", "changed", "second_factor_on", "recovery_codes_made"),
        *("token_made", "token_revoked", "second_factor_off", "removed", "restored"),
    ]
