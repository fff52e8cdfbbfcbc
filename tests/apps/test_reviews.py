"""Rubrics, blind ratings, invitations, mail and comments."""

from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail.backends.locmem import EmailBackend

from apps.reviews.scoring import add_up
from tests.samples import straight_line

ITEMS = [{"name": "Knots", "low": 1, "high": 5}, {"name": "Safety", "low": 0, "high": 2}]


@pytest.fixture
def rubric(faculty):
    return faculty.create("rubrics/", name="Ours", items=ITEMS)


@pytest.fixture
def what(case, rubric):
    return {"case": case["id"], "rubric": rubric["id"]}


def rate(rater, assessment, knots, safety):
    return rater.post("ratings/", {"assessment": assessment, "scores": {"Knots": knots, "Safety": safety}})


@pytest.mark.parametrize(
    ("knots", "safety", "expected"),
    [(1, 0, (1, 7, 0)), (5, 2, (7, 7, 1)), (3, 1, (4, 7, 0.5)), (4, None, (4, 5, 0.75))],
)
def test_what_was_not_observed_counts_for_nothing(knots, safety, expected):
    assert tuple(vars(add_up(ITEMS, {"Knots": knots, "Safety": safety})).values()) == expected


def test_a_change_makes_a_version_and_old_ratings_keep_theirs(faculty, trainee, rubric, what):
    published = {one["standard"]: len(one["items"]) for one in trainee.list("rubrics/") if one["standard"]}
    assert published == {"osats": 7, "gears": 6, "goals": 5, "jigsaws": 6}
    path, first = f"rubrics/{rubric['id']}/", faculty.create("assessments/", **what)["id"]
    for bad in [(6, 1), (None, None), (2.5, 1)]:
        assert rate(faculty, first, *bad).status_code == 400
    assert rate(faculty, first, 4, 2).status_code == 201
    assert faculty.change(path, name="Renamed", items=ITEMS)["version"] == 1
    for items in [[], ITEMS * 2, [{"name": "A", "low": 3, "high": 3}], [{"low": 1}]]:
        assert faculty.patch(path, {"items": items}).status_code == 400
    assert trainee.patch(path, {"name": "Mine"}).status_code == 403
    assert faculty.change(path, items=[{"name": "Flow"}])["version"] == 2
    assert [(one["version"], one["total"]) for one in trainee.list("ratings/")] == [(1, 6)]
    assert faculty.create("assessments/", **what)["version"]["number"] == 2


def test_scores_are_hidden_until_one_rates_or_gives_that_up(new_user, admin, faculty, trainee, what):
    second = new_user("second", "faculty")
    asked = trainee.create("review-requests/", **what, reviewers=[faculty.member.pk, second.member.pk])
    pk = asked["assessment"]["id"]
    path = f"assessments/{pk}/"
    assert second.put(f"{path}draft/", {"scores": {"Knots": 2}}).status_code == 204
    assert [user.read(path)["draft"] for user in (faculty, trainee)] == [None, None]
    rating = rate(faculty, pk, 4, 1).json()
    for user in (second, admin):
        (seen,) = user.list("assessments/", state="hidden")
        assert (seen["ratings"], seen["hidden"], seen["agreement"], user.list("ratings/")) == ([], 1, None, [])
        assert user.get(f"ratings/{rating['id']}/").status_code == 404
    assert [user.read("review-requests/waiting/")["count"] for user in (faculty, second, admin)] == [0, 1, 0]

    assert second.create("assessments/reveal/", everything=True) == {"count": 0}  # it is in their inbox
    rate(second, pk, 2, 1)
    assert second.read(path)["agreement"] == {"comparisons": 2, "same": 1, "within_one": 1, "apart": ["Knots"]}
    assert [one["status"] for one in trainee.list("review-requests/", yours=True)] == ["rated"]
    assert admin.create("assessments/reveal/", everything=True) == {"count": 1}
    assert len(admin.list("ratings/")) == len(trainee.list("ratings/")) == 2
    assert faculty.delete(f"ratings/{rating['id']}/").status_code == 204
    for user in (admin, faculty):
        assert "has seen" in rate(user, pk, 3, 1).json()["detail"]


def test_an_invitation_shows_footage_to_its_guest_alone(new_user, faculty, trainee, rubric, footage, work):
    second, case = new_user("second", "faculty"), trainee.create("cases/")
    path = f"recordings/{trainee.upload(case, footage, 'view.mp4')['id']}/"
    what = {"case": case["id"], "rubric": rubric["id"]}
    work(kind="playback")

    def watchers():
        return [user.read(path)["playback_url"] is not None for user in (faculty, second)]

    trainee.create("review-requests/", **what)
    assert faculty.post("review-requests/", what | {"reviewers": [faculty.member.pk]}).status_code == 400
    faculty.create("review-requests/", **what, reviewers=[second.member.pk])
    assert watchers() == [False, False]
    asked = trainee.create("review-requests/", **what, reviewers=[faculty.member.pk])
    assert watchers() == [True, False]
    assert faculty.post(f"{path}clear/").status_code == 403
    assert faculty.patch(f"cases/{case['id']}/", {"participants": [trainee.person, faculty.person]}).status_code == 403
    assert faculty.create(f"review-requests/{asked['id']}/decline/")["status"] == "declined"
    assert watchers() == [False, False]


def test_mail_is_only_a_link_and_a_failure_loses_nothing(
    new_user, admin, faculty, trainee, what, work, settings, mailoutbox, monkeypatch
):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://site.test"
    faculty.in_browser().put("session/email/", {"email": "one@site.test", "current": faculty.password})
    admin.in_browser().change(f"members/{new_user('second', 'faculty').member.pk}/", email="two@site.test")
    failures = [ConnectionRefusedError("down"), SMTPRecipientsRefused({})]
    deliver = EmailBackend.send_messages

    def send(backend, messages):
        if failures:
            raise failures.pop(0)
        return deliver(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", send)
    pk = trainee.create("review-requests/", **what, message="Private")["assessment"]["id"]
    for sent, status in enumerate(["failed", "failed", "succeeded"]):
        work(kind="mail")
        (job,) = [one for one in admin.list("jobs/") if one["kind"] == "mail"]
        assert (len(mailoutbox), job["status"], faculty.read("review-requests/waiting/")["count"]) == (sent, status, 1)
        admin.post(f"jobs/{job['id']}/rerun/")
    assert sorted(mail.to[0] for mail in mailoutbox) == ["one@site.test", "two@site.test"]
    assert {mail.body for mail in mailoutbox} == {f"https://site.test/cases/{what['case']}/review?assessment={pk}\n"}


def test_comments_and_ranges_are_private_and_follow_their_footage(new_user, faculty, trainee, case, what, work):
    recording = trainee.upload(case, straight_line(10))
    work()
    moment = faculty.create("comments/", case=case["id"], start=2, text="Here")
    faculty.create("comments/", case=case["id"], start=3, end=5, text="And here")
    reply = trainee.create("comments/", case=case["id"], parent=moment["id"], text="Thanks")
    assessment = f"assessments/{faculty.create('assessments/', **what, start=1, end=4)['id']}/"
    trainee.change(f"recordings/{recording['id']}/", offset=10)
    assert [(one["start"], one["end"]) for one in trainee.list("comments/")] == [(12, None), (13, 15), (None, None)]
    assert [faculty.read(assessment)[edge] for edge in ("start", "end")] == [11, 14]

    peer = new_user("peer", "trainee")
    faculty.change(f"cases/{case['id']}/", is_reference=True)
    assert peer.list("comments/") == []
    assert peer.post("comments/", {"case": case["id"], "start": 12, "text": "Hello"}).status_code == 400
    assert trainee.patch(f"comments/{moment['id']}/", {"text": "Perfect"}).status_code == 403
    assert trainee.change(f"comments/{reply['id']}/", text="Thank you")["edited_at"]
    faculty.delete(f"comments/{moment['id']}/")
    assert [one["text"] for one in trainee.list("comments/")] == ["", "And here", "Thank you"]
    trainee.delete(f"comments/{reply['id']}/")
    assert [one["text"] for one in trainee.list("comments/")] == ["And here"]

    faculty.change(f"cases/{case['id']}/", participants=[trainee.person, peer.person])
    ranges = [{"person": trainee.person, "start": 10, "end": 15}, {"person": peer.person, "start": 15, "end": 19}]
    assert faculty.put(f"cases/{case['id']}/operators/", {"ranges": ranges}).status_code == 200
    assert "None of this range" in peer.post("review-requests/", what | {"start": 11, "end": 14}).json()["detail"]
