"""The feed of changes, as a mirror reads it."""

import random
import threading

from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from apps.accounts.models import Member, Person
from apps.annotations.models import Segment
from apps.cases.models import Case, Label, Participant, Procedure
from apps.integrations import triggers
from apps.integrations.feed import restoring
from apps.integrations.watches import WATCHES
from apps.jobs.models import Job
from tests.apps.theatre import add_camera, add_room, detections
from tests.samples import straight_line


class Follower:
    def __init__(self, user, limit=100):
        self.user, self.query, self.mirror = user, {"limit": limit}, {}

    def page(self):
        page = self.user.read("changes/", **self.query)
        self.query["cursor"] = page["cursor"]
        for change in page["results"]:
            self.mirror[change["case"]] = change["external_id"]
        return page

    def news(self):
        """Whether each case that it hears of is still there."""
        pages = [self.page()]
        while pages[-1]["next"]:
            pages.append(self.page())
        return {change["case"]: not change["gone"] for page in pages for change in page["results"]}


def test_every_change_to_a_case_or_its_parts_is_heard_once(faculty, trainee, procedure, case, work):
    track = procedure["tracks"][0]
    segments = [{"start": 0, "end": 1, "label": track["labels"][0]["name"]}]
    follower, path = Follower(faculty), f"cases/{case['id']}/"
    assert follower.news() == {case["id"]: True}
    changes = [
        lambda: trainee.change(path, tags=["a"]),
        lambda: trainee.upload(case, straight_line()),
        work,
        lambda: faculty.create("timelines/", case=case["id"], track=track["id"], segments=segments),
        lambda: faculty.create("comments/", case=case["id"], start=1, text="Gently"),
        lambda: Case.objects.update(title="In bulk"),
        lambda: Segment.objects.update(end=2),
        lambda: Label.objects.filter(pk=track["labels"][0]["id"]).update(name="Renamed"),
        lambda: Procedure.objects.update(name="Renamed"),
        lambda: Person.objects.filter(pk=trainee.person).update(name="Renamed"),
        lambda: connection.cursor().execute("DELETE FROM cases_tag"),
    ]
    for number, change in enumerate(changes):
        change()
        assert (follower.news(), follower.news()) == ({case["id"]: True}, {}), number
    Job.objects.update(progress=0.5)
    Case.objects.get().save()
    with transaction.atomic():
        Case.objects.update(title="Undone")
        transaction.set_rollback(True)
    assert follower.news() == {}
    trainee.delete(path)
    assert follower.news() == {case["id"]: False}
    assert Follower(faculty).news() == {}


def test_each_role_hears_only_of_what_it_can_see(admin, faculty, trainee, new_user, case, work):
    trainee.upload(case, straight_line())
    work()
    users = {"admin": admin, "faculty": faculty, "trainee": trainee, "peer": new_user("peer", "trainee")}
    users["outsider"] = new_user("outsider", "admin", "Elsewhere")
    followers, path = {name: Follower(user) for name, user in users.items()}, f"cases/{case['id']}/"

    def hearing():
        return {name for name, follower in followers.items() if follower.news()}

    assert hearing() == {"admin", "faculty", "trainee"}
    faculty.change(path, is_reference=True)
    assert hearing() == {"admin", "faculty", "trainee", "peer"}
    faculty.create("comments/", case=case["id"], start=1, text="Gently")
    assert hearing() == {"admin", "faculty", "trainee"}
    rubric = faculty.create("rubrics/", name="Ours", items=[{"name": "Knots"}])
    assessment = faculty.create("assessments/", case=case["id"], rubric=rubric["id"])
    hearing()
    faculty.create("ratings/", assessment=assessment["id"], scores={"Knots": 3})
    assert hearing() == {"admin", "faculty", "trainee"}
    room = add_room(admin)
    faculty.change(path, room=room["id"])
    assert hearing() == {"admin", "faculty"}
    size = {"image_width": 1920, "image_height": 1080}
    admin.upload(case, detections(), "people.json", camera=add_camera(admin, room)["id"], fps=5, **size)
    assert hearing() == {"admin"}
    faculty.change(path, is_reference=False)
    assert followers["peer"].news() == {case["id"]: False}
    assert followers["trainee"].news() == {case["id"]: True}
    faculty.change(path, title="Private again")
    assert hearing() == {"admin", "faculty", "trainee"}
    assert new_user("newcomer", "trainee").list("changes/", since="2001-01-01T00:00:00Z") == []


def test_mirrors_end_up_equal_to_the_list_whatever_happens_between_their_pages(faculty, trainee, new_user):
    chance, peer = random.Random(7), new_user("peer", "trainee")
    followers = [Follower(user, limit=2) for user in (faculty, trainee, peer)]
    for step in range(100):
        cases = Case.objects.filter(pk=chance.choice([None, *Case.objects.values_list("pk", flat=True)]))
        member, kind = chance.choice([faculty, trainee, peer]).member, chance.randrange(6)
        if kind == 0 or not cases:
            Case.objects.create(organization=member.organization, created_by=member, external_id=step)
        elif kind == 1:
            cases.update(is_reference=chance.random() < 0.5)
        elif kind == 2:
            Participant.objects.get_or_create(case=cases.get(), person=member.person)
        elif kind == 3:
            Participant.objects.filter(person=member.person).delete()
        else:
            cases.update(external_id=step) if chance.random() < 0.7 else cases.delete()
        if chance.random() < 0.4:
            chance.choice(followers).page()
    for follower in followers:
        follower.news()
        listed = {case["id"]: case["external_id"] for case in follower.user.list("cases/")}
        assert {case: name for case, name in follower.mirror.items() if name} == listed != {}


def test_a_change_that_commits_late_is_not_passed_over(faculty, together):
    """SQLite has one writer at a time, so there the second change waits for the first."""
    slow, quick = faculty.create("cases/"), faculty.create("cases/")
    follower, begun, read = Follower(faculty), threading.Event(), threading.Event()
    follower.news()

    def change_slowly():
        with transaction.atomic():
            Case.objects.filter(pk=slow["id"]).update(title="Slow")
            begun.set()
            read.wait(60 if connection.vendor == "postgresql" else 0.1)

    def change_and_read():
        begun.wait(60)
        Case.objects.filter(pk=quick["id"]).update(title="Quick")
        news = follower.news()
        read.set()
        return news

    assert together(change_slowly, change_and_read)[1] | follower.news() == {slow["id"]: True, quick["id"]: True}


def test_since_starts_at_a_time_and_a_cursor_holds_only_for_its_reader(faculty, admin, django_assert_max_num_queries):
    _, changed, deleted = (admin.create("cases/") for _ in range(3))
    cursor, then = faculty.read("changes/")["cursor"], timezone.now()
    admin.change(f"cases/{changed['id']}/", title="New")
    admin.delete(f"cases/{deleted['id']}/")
    first = faculty.read("changes/", since=then.isoformat(), limit=1)
    with django_assert_max_num_queries(7):
        second = faculty.read(first["next"].removeprefix("http://testserver"))
    heard = [(change["case"], change["gone"]) for change in first["results"] + second["results"]]
    assert (heard, second["next"]) == ([(changed["id"], False), (deleted["id"], True)], None)

    assert admin.get("changes/", {"cursor": cursor}).status_code == 410
    assert admin.get("changes/", {"cursor": "é"}).status_code == 410
    Member.objects.filter(pk=faculty.member.pk).update(role="trainee")
    assert faculty.get("changes/", {"cursor": cursor}).status_code == 410
    cursor = admin.read("changes/")["cursor"]
    with restoring():
        Case.objects.create(organization=admin.member.organization)
    assert admin.get("changes/", {"cursor": cursor}).status_code == 410
    assert len(Follower(admin).news()) == 3
    assert triggers._installed() == triggers._wanted().keys()


def test_every_table_of_a_case_is_watched_or_known_to_be_no_result():
    of_cases = {
        model for model in apps.get_models() if any(field.related_model is Case for field in model._meta.fields)
    }
    unwatched = {model._meta.label for model in of_cases - {watch.model for watch in WATCHES}}
    assert unwatched <= {
        "analyses.HeldOutCase",
        "annotations.Draft",
        "annotations.DraftSegment",
        "recordings.Upload",
        "tremor.CaseFit",
    }, "add it to apps/integrations/watches.py"
