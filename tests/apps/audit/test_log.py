"""What the log says, and who may read it."""

import csv
import io
import uuid
from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, connection
from django.test import Client

from apps.accounts.tokens import create_token
from apps.audit import views
from apps.audit.models import Entry
from tests.apps.test_tus import TABLE, send, start
from tests.samples import straight_line


def story(admin, **filters):
    entries = reversed(admin.list("audit/", limit=500, **filters))
    return [(entry["username"], entry["action"], entry["kind"], entry["outcome"]) for entry in entries]


def exported(admin, **filters):
    return list(csv.DictReader(io.StringIO(admin.get("audit/export/", filters).getvalue().decode("utf-8-sig"))))


def test_a_cases_whole_story_is_found_by_its_id_after_it_is_deleted(admin, faculty, trainee, new_user, footage, work):
    case = trainee.create("cases/", title="Jane Roe", external_id="MRN-4711")
    recording = trainee.upload(case, footage, "jane-roe.mp4")
    work(kind="playback")
    trainee.get(f"recordings/{recording['id']}/playback/", headers={"Range": "bytes=0-99"})
    faculty.read(f"cases/{case['id']}/")
    faculty.list("cases/", search="Roe")
    faculty.get(f"recordings/{recording['id']}/original/")
    faculty.change(f"cases/{case['id']}/", title="Jane Q. Roe", Roe="Roe")
    faculty.create("cases/edit/", cases=[case["id"], faculty.create("cases/")["id"]], add_tags=["Roe"])
    new_user("peer", "trainee").delete(f"recordings/{recording['id']}/")
    admin.get(f"recordings/{recording['id']}/original/", REMOTE_ADDR="192.0.2.7")
    admin.delete(f"recordings/{recording['id']}/")
    admin.delete(f"cases/{case['id']}/")
    token = str(trainee.member.tokens.get().pk)
    trainee.member.delete()
    assert story(admin, case=case["id"]) == [
        ("trainee", "created", "case", "done"),
        ("trainee", "created", "recording", "done"),
        ("trainee", "watched", "recording", "done"),
        ("faculty", "viewed", "case", "done"),
        ("faculty", "downloaded", "recording", "refused"),
        ("faculty", "changed", "case", "done"),
        ("faculty", "changed", "case", "done"),
        ("peer", "deleted", "recording", "refused"),
        ("admin", "downloaded", "recording", "done"),
        ("admin", "deleted", "recording", "done"),
        ("admin", "deleted", "case", "done"),
    ]
    [download] = admin.list("audit/", address="192.0.2.7")
    assert (download["subject"], download["via"]) == (recording["id"], "GET recordings/ID/original/")
    assert len(story(admin, about=recording["id"])) == 6
    assert len(story(admin, token=token, case=case["id"])) == 3
    assert admin.list("audit/", about=case["id"], action="changed")[-1]["detail"] == "title"
    everything = str(list(Entry.objects.values())).lower()
    assert "roe" not in everything
    assert "mrn" not in everything


def test_polling_playing_and_chunks_are_one_entry_but_each_download_and_change_has_its_own(
    admin, trainee, case, footage, work
):
    recording = trainee.upload(case, footage, "view.mp4")
    work(kind="playback")
    since = datetime.now(UTC).isoformat()
    upload = start(trainee, len(TABLE), case=case["id"], filename="motion.csv")["Location"]
    for turn in range(3):
        trainee.read(f"cases/{case['id']}/")
        trainee.list("jobs/", case=case["id"])
        trainee.read(f"recordings/{recording['id']}/")
        trainee.get(f"recordings/{recording['id']}/playback/", headers={"Range": f"bytes={turn}-99"})
        trainee.get(f"recordings/{recording['id']}/original/")
        trainee.change(f"cases/{case['id']}/", title=f"Try {turn}")
        assert send(trainee, upload, turn, TABLE[turn : turn + 1]).status_code == 204
    assert sorted(entry[1:3] for entry in story(admin, case=case["id"], since=since)) == [
        *[("changed", "case")] * 3,
        ("changed", "upload"),
        ("created", "upload"),
        *[("downloaded", "recording")] * 3,
        ("viewed", "case"),
        ("watched", "recording"),
    ]


def test_sign_ins_and_failed_ones_are_recorded_without_what_was_typed(admin, trainee):
    browser = Client()
    for name, password in [("TRAINEE", "wrong"), (trainee.password, "trainee"), ("trainee", trainee.password)]:
        browser.post("/api/v1/session/", {"username": name, "password": password}, "application/json")
    browser.delete("/api/v1/session/")
    for _ in range(5):
        browser.get(f"/api/v1/cases/{uuid.uuid4()}/")
    assert [entry for entry in story(admin) if entry[1] != "changed_access"] == [
        ("trainee", "signed_in", "", "refused"),
        ("", "signed_in", "", "refused"),
        ("trainee", "signed_in", "", "done"),
        ("trainee", "signed_out", "", "done"),
        ("", "viewed", "case", "refused"),
    ]
    assert trainee.password not in str(list(Entry.objects.values()))


def test_a_token_is_named_when_it_is_made_turned_down_and_revoked(admin, faculty, client):
    token = faculty.create("tokens/", read_only=True)
    client.post("/api/v1/cases/", headers={"Authorization": f"Bearer {token['secret']}"})
    admin.delete(f"tokens/{token['id']}/")
    assert story(admin, token=token["id"]) == [("faculty", "created", "case", "refused")]
    changes = admin.list("audit/", about=token["id"], action="changed_access")
    assert [(entry["username"], entry["detail"]) for entry in changes] == [
        ("admin", "faculty, token revoked"),
        ("faculty", "faculty, token made"),
    ]
    assert token["secret"] not in str(list(Entry.objects.values()))


def test_a_header_cannot_put_anothers_name_to_a_request(admin, trainee, faculty, client, case):
    client.force_login(trainee.member)
    client.get(
        f"/api/v1/cases/{case['id']}/", headers={"Authorization": f"Other {create_token(faculty.member, '')[1]}"}
    )
    assert story(admin, case=case["id"])[-1] == ("trainee", "viewed", "case", "done")


def test_only_an_organizations_own_admins_read_its_log(admin, faculty, trainee, new_user, case):
    recording = trainee.upload(case, straight_line())
    other = new_user("other", "admin", "Elsewhere")
    other.get(f"recordings/{recording['id']}/")
    other.list("recordings/", case=case["id"])
    assert [faculty.get(path).status_code for path in ("audit/", "audit/export/")] == [403, 403]
    theirs = str(exported(other))
    assert not [word for word in ("trainee", case["id"], recording["id"]) if word in theirs]
    assert story(admin, member=faculty.member.pk)[-1] == ("faculty", "downloaded", "entry", "refused")
    assert story(other, action="downloaded") == [("other", "downloaded", "entry", "done")]


def test_an_export_has_each_entry_that_the_search_finds_once(admin, monkeypatch):
    monkeypatch.setattr(views, "EXPORT_BATCH", 3)
    moments = [datetime(2026, 5, day, tzinfo=UTC) for day in (2, 1, 2, 3, 2, 2, 2, 2, 4)]
    same = {"organization": admin.member.organization_id, "action": "viewed", "username": "@sum"}
    made = Entry.objects.bulk_create(Entry(at=moment, **same) for moment in moments)
    rows = exported(admin, since="2026-05-02T00:00:00Z", before="2026-05-04T00:00:00Z")
    assert [int(row["number"]) for row in rows] == [made[index].number for index in (3, 7, 6, 5, 4, 2, 0)]
    assert (rows[0]["at"], rows[0]["username"]) == ("2026-05-03T00:00:00+00:00", "'@sum")


def test_the_database_refuses_to_change_or_remove_an_entry(admin, case):
    before = list(Entry.objects.values())
    at_once = {
        "sqlite": "INSERT OR REPLACE INTO audit_entry SELECT * FROM audit_entry",
        "postgresql": "TRUNCATE audit_entry",
    }
    for statement in ("UPDATE audit_entry SET username = 'x'", "DELETE FROM audit_entry", at_once[connection.vendor]):
        with pytest.raises(DatabaseError, match="append-only"), connection.cursor() as cursor:
            cursor.execute(statement)
    assert list(Entry.objects.values()) == before != []
