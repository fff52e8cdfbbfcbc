import pytest
from rest_framework.test import APIClient

from apps.accounts.models import Token

SESSION = "/api/v1/session/"


@pytest.fixture
def browser():
    client = APIClient(enforce_csrf_checks=True)
    client.get(SESSION)
    return client


def post(browser, path, **fields):
    return browser.post(path, fields, headers={"X-CSRFToken": browser.cookies["csrftoken"].value})


def test_signing_in_ignores_the_names_letter_case(browser, trainee):
    assert post(browser, SESSION, username=" Trainee", password=trainee.password).status_code == 200
    assert browser.get(SESSION).json()["organization"]["name"] == "Hospital"


def test_a_browser_must_send_the_csrf_token(browser, trainee):
    assert browser.post(SESSION, {"username": "trainee", "password": trainee.password}).status_code == 403
    post(browser, SESSION, username="trainee", password=trainee.password)
    assert browser.post("/api/v1/cases/", {}).status_code == 403
    assert post(browser, "/api/v1/cases/").status_code == 201


def test_guessing_passwords_is_slowed_down(browser, trainee):
    statuses = [post(browser, SESSION, username="trainee", password="wrong").status_code for _ in range(11)]
    assert statuses == [400] * 10 + [429]


def test_changing_a_password_needs_the_old_one_and_a_good_new_one(browser, trainee):
    post(browser, SESSION, username="trainee", password=trainee.password)
    path = f"{SESSION}password/"
    assert "current" in post(browser, path, current="wrong", new="a much better one").json()["errors"]
    assert "new" in post(browser, path, current=trainee.password, new="password").json()["errors"]
    assert post(browser, path, current=trainee.password, new="a much better one").status_code == 204
    assert browser.get(SESSION).status_code == 200
    assert post(browser, SESSION, username="trainee", password=trainee.password).status_code == 400


def test_a_token_is_shown_once_stored_hashed_and_revocable(trainee):
    token = trainee.create("tokens/", name="Recorder")
    script = APIClient(headers={"Authorization": f"Bearer {token['secret']}"})
    assert script.get(SESSION).json()["username"] == "trainee"
    assert token["secret"] not in str(trainee.list("tokens/")) + str(list(Token.objects.values()))
    trainee.delete(f"tokens/{token['id']}/")
    assert script.get(SESSION).status_code == 401


def test_deactivating_a_member_ends_their_sessions_and_tokens(admin, trainee, browser):
    post(browser, SESSION, username="trainee", password=trainee.password)
    admin.change(f"members/{trainee.member.pk}/", is_active=False)
    assert browser.get(SESSION).status_code == trainee.get(SESSION).status_code == 401


def test_an_admin_adds_a_person_and_later_their_login(admin, browser):
    person = admin.create("people/", name="Resident A", dominant_hand="left")
    login = {"username": "resident", "role": "trainee", "password": admin.password, "person": person["id"]}
    assert "password" not in admin.create("members/", **login)
    assert post(browser, SESSION, username="resident", password=admin.password).json()["person"] == person
    assert "already has a login" in admin.post("members/", login | {"username": "other"}).json()["detail"]
    assert admin.delete(f"people/{person['id']}/").status_code == 409


def test_user_names_differ_in_more_than_letter_case(admin):
    response = admin.post("members/", {"username": "ADMIN", "role": "trainee", "password": admin.password})
    assert "taken" in response.json()["detail"]


def test_only_admins_manage_people_and_roles(faculty, trainee):
    for user in (faculty, trainee):
        assert user.post("people/", {"name": "Someone"}).status_code == 403
        assert user.patch(f"members/{user.member.pk}/", {"role": "admin"}).status_code == 403
    assert trainee.change(f"people/{trainee.person}/", dominant_hand="right")["dominant_hand"] == "right"


def test_the_last_admin_stays(admin):
    assert admin.patch(f"members/{admin.member.pk}/", {"role": "faculty"}).status_code == 400
    assert admin.read("session/")["role"] == "admin"
