import pytest
from django.test import RequestFactory

from apps.accounts.models import Member, Token
from apps.accounts.tokens import BearerAuthentication
from tests.apps.accounts.ways_in import NEW_PASSWORD


@pytest.fixture
def script(new_browser):
    def using(token):
        client = new_browser()
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {token['secret']}")
        return client

    return using


def test_a_token_is_shown_once_stored_hashed_and_revocable(admin, trainee, script):
    for revoker in (trainee, admin):
        token = trainee.in_browser().create("tokens/", name="Recorder")
        assert script(token).who() == "trainee"
        assert token["secret"] not in str(revoker.list("tokens/")) + str(list(Token.objects.values()))
        assert revoker.delete(f"tokens/{token['id']}/").status_code == 204
        assert script(token).get("session/").status_code == 401


def test_a_token_expires_and_shows_its_last_use(trainee, script, wait):
    token = trainee.in_browser().create("tokens/", days=2)
    assert token["last_used_at"] is None
    wait(days=1)
    assert script(token).who() == "trainee"
    assert token["created_at"] < trainee.read(f"tokens/{token['id']}/")["last_used_at"] < token["expires_at"]
    wait(days=1)
    assert "expired" in script(token).get("cases/").json()["detail"]
    assert [trainee.post("tokens/", {"days": days}).status_code for days in (0, 731, None)] == [400] * 3


def test_a_token_in_use_is_checked_in_one_query(trainee, django_assert_num_queries):
    request = RequestFactory().get("/", headers={"Authorization": f"Bearer {trainee.create('tokens/')['secret']}"})
    BearerAuthentication().authenticate(request)
    with django_assert_num_queries(1):
        assert BearerAuthentication().authenticate(request)[0].role == "trainee"


def test_a_read_only_token_changes_nothing(admin, case, script):
    reader, path = script(admin.create("tokens/", read_only=True)), f"cases/{case['id']}/"
    assert reader.get(path).status_code == 200
    refused = [reader.patch(path), reader.delete(path), *map(reader.post, ["cases/", "tokens/", "uploads/"])]
    assert {answer.json()["detail"] for answer in refused} == {"This token is read-only."}


def test_what_a_token_makes_does_not_outlive_it(office, trainee, script):
    robot = office.create("service-accounts/", username="robot", role="faculty")
    parent = office.create("tokens/", days=3)
    own = script(parent).create("tokens/", days=700)
    robots = script(own).create("tokens/", days=700, member=robot["id"])
    assert own["expires_at"] == robots["expires_at"] == parent["expires_at"]
    assert office.post("tokens/", {"member": trainee.member.pk}).status_code == 403
    assert trainee.post("tokens/", {"member": robot["id"]}).status_code == 400
    office.delete(f"tokens/{parent['id']}/")
    assert script(own).who() is script(robots).who() is None


def test_an_admins_token_gives_nobody_a_way_to_sign_in(admin, trainee):
    before, member = list(Member.objects.values()), f"members/{trainee.member.pk}/"
    changes = [{"password": NEW_PASSWORD}, {"email": "a@site.test"}, {"role": "admin"}, {"is_active": True}]
    answers = [
        admin.post("members/", {"username": "new", "role": "admin", "password": NEW_PASSWORD}),
        admin.post("service-accounts/", {"username": "new", "role": "admin"}),
        *(admin.patch(member, {"is_active": False} | change) for change in changes),
        admin.post(f"{member}link/"),
        admin.delete(f"{member}second-factor/"),
        admin.post("session/", {"username": "admin", "password": admin.password}),
        admin.post("session/password/", {"current": admin.password, "new": NEW_PASSWORD}),
        admin.put("session/email/", {"current": admin.password, "email": "a@site.test"}),
        *(admin.post(f"session/second-factor/{step}/") for step in ("secret", "on", "off", "recovery-codes")),
    ]
    assert {answer.json()["detail"] for answer in answers} == {"A token may not do this. Sign in with a browser."}
    assert list(Member.objects.values()) == before


def test_a_service_account_has_a_role_and_is_nobody(office, trainee, procedure, case, browser, script):
    recorder, _ = (office.create("service-accounts/", username=f"a-{role}", role=role) for role in ("trainee", "admin"))
    client = script(office.create("tokens/", member=recorder["id"]))
    made = client.create("cases/", procedure=procedure["id"])
    assert (made["participants"], [one["id"] for one in client.list("cases/")]) == ([], [made["id"]])
    assert len(office.list("tokens/", member=recorder["id"])) == 1

    lists = [office.read(path) for path in ("people/", "members/", "cohort/")] + [trainee.read("reviewers/")]
    assert not [one for one in lists if "a-trainee" in str(one) or "a-admin" in str(one)]
    assert "trainee" in str(lists[2])
    person = client.read("session/")["person"]["id"]
    assert office.post("cases/", {"participants": [person]}).status_code == 400
    assert office.patch(f"members/{recorder['id']}/", {"password": NEW_PASSWORD}).status_code == 404
    assert office.post(f"members/{recorder['id']}/link/").status_code == 404
    assert browser.sign_in("a-trainee").status_code == 400

    office.change(f"service-accounts/{recorder['id']}/", is_active=False)
    assert office.post("tokens/", {"member": recorder["id"]}).status_code == 400
    office.change(f"service-accounts/{recorder['id']}/", is_active=True)
    assert client.who() is None
