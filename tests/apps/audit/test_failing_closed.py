"""No route has to ask to be recorded, and nothing is done that cannot be."""

import threading
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection, transaction
from django.http import HttpResponse
from django.urls import path

from apps.audit.middleware import UNRECORDED
from apps.audit.models import Entry
from apps.audit.writing import backlog, recent
from apps.cases import views as case_views
from apps.cases.models import Case
from maneuvra import urls
from tests.apps.test_every_route import call, routes, rows  # noqa: F401
from tests.running_site import wait_until
from tests.samples import straight_line

SHOW_NO_RECORD = {"frontend", "schema", "docs", "activity", "queues", "reviewrequest-waiting"}
SIGNING_IN = {"session", "sign-in", "sign-in-code"}
OF_A_CASE = {"case", "upload", "recording", "timeline", "draft", "job", "comment", "casefit"}
OF_A_CASE |= {"reviewrequest", "assessment", "rating"}

urlpatterns = [
    path("new/", lambda request: HttpResponse(str(Entry.objects.filter(via="POST new/").count()), "text/plain")),
    *urls.urlpatterns,
]


@contextmanager
def log_refuses():
    def refuse(execute, sql, *more):
        if sql.startswith('INSERT INTO "audit_entry"'):
            raise OperationalError("The disk is full.")
        return execute(sql, *more)

    with connection.execute_wrapper(refuse):
        yield


def test_every_route_and_method_leaves_an_entry_that_names_who_what_and_the_case(admin, rows):  # noqa: F811
    assert UNRECORDED == SHOW_NO_RECORD | SIGNING_IN
    token = admin.member.tokens.get().pk
    admin.raise_request_exception = False  # a model with no files cannot be exported, which is recorded too
    for name, kind, method in routes():
        if name in UNRECORDED:
            continue
        recent.clear()
        with transaction.atomic():  # so that a deletion leaves the rows for the next route
            response = call(admin, rows, name, kind, method)
            backlog.flush()
            entry = Entry.objects.visible_to(admin.member).get(request=response["X-Request-ID"], status__isnull=False)
            transaction.set_rollback(True)
        assert (entry.member, entry.token, entry.status) == (admin.member.pk, token, response.status_code), name
        if kind in OF_A_CASE:
            assert str(entry.case) == rows["case"], (name, method)
        elif kind and response.status_code != 404:
            assert str(entry.subject) == str(rows[kind]), (name, method)


def test_a_new_route_is_recorded_and_its_change_before_it_is_made(admin, client, settings):
    settings.ROOT_URLCONF = __name__
    client.force_login(admin.member)
    assert client.post("/new/").content == b"1"
    client.get("/new/")
    entries = admin.list("audit/", member=admin.member.pk)[:2]
    assert [(entry["via"], entry["action"]) for entry in entries] == [
        ("GET new/", "downloaded"),
        ("POST new/", "changed"),
    ]


def test_nothing_is_changed_or_downloaded_while_the_log_cannot_be_written(admin, trainee, case):
    recording = trainee.upload(case, straight_line())
    trainee.raise_request_exception = False
    with log_refuses():
        assert trainee.get(f"recordings/{recording['id']}/original/").status_code >= 500
        assert trainee.patch(f"cases/{case['id']}/", {"title": "Another"}).status_code >= 500
        assert trainee.delete(f"cases/{case['id']}/").status_code >= 500
        assert trainee.get(f"cases/{case['id']}/").status_code == 200
        with pytest.raises(OperationalError):
            backlog.flush()
        assert trainee.get("people/").status_code >= 500  # reads stop too, once their batch has failed
    assert Case.objects.get().title == case["title"]
    assert len(admin.list("audit/", case=case["id"], action="viewed")) == 1


def test_a_change_whose_process_dies_stays_in_the_log_as_begun(admin, case, monkeypatch):
    def delete_and_die(instance):
        instance.delete()
        raise SystemExit

    monkeypatch.setattr(case_views, "delete_case", delete_and_die)
    with pytest.raises(SystemExit):
        admin.delete(f"cases/{case['id']}/")
    [entry] = admin.list("audit/", case=case["id"], action="deleted")
    assert (entry["username"], entry["outcome"]) == ("admin", "begun")


def test_a_read_is_answered_while_a_writer_holds_the_database_and_recorded_after(admin, case, settings):
    settings.AUDIT_DELAY, statuses = 0.01, []

    def read():
        statuses.append(admin.get(f"cases/{case['id']}/").status_code)
        connection.close()

    with transaction.atomic():
        Case.objects.update(title="Held")
        (reader := threading.Thread(target=read)).start()
        reader.join()
    assert statuses == [200]
    wait_until(Entry.objects.filter(action="viewed", case=case["id"]).exists)
    wait_until(lambda: not any(isinstance(thread, threading.Timer) for thread in threading.enumerate()))
