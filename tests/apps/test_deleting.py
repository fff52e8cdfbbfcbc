"""Nothing stays in the store that no row names, and nothing that one names is lost."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.http import parse_http_date

from apps.core import deletions, files
from apps.core.models import Deletion, DeletionPause
from apps.jobs.events import tick
from apps.recordings import work as steps
from tests.apps.test_tus import TABLE, TUS, send, start


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and does the periodic work."""

    def move_on(**time):
        then = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: then)
        tick.send(None)

    return move_on


@contextmanager
def replaced(owner, name, value):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, value)
        yield


def down(*_):
    raise files.StorageUnavailableError("The file store does not answer.")


def stored(case):
    return files.names(f"cases/{case['id']}")


@pytest.mark.parametrize(
    "fault", [(files.store, "remove", down), (transaction, "on_commit", lambda *_, **__: None)], ids=["down", "killed"]
)
def test_a_deleted_cases_files_go_though_they_could_not_at_the_time(trainee, case, footage, work, later, fault):
    trainee.upload(case, footage, "a.mp4")
    trainee.upload(case, TABLE)
    send(trainee, start(trainee, 99, case=case["id"], filename="b.mp4")["Location"], 0, b"begun")
    work()
    assert {name.rpartition(".")[2] for name in stored(case)} >= {"mp4", "scan", "parquet"}
    with replaced(*fault):
        assert trainee.delete(f"cases/{case['id']}/").status_code == 204
    assert stored(case)
    later(seconds=11)
    assert (stored(case), Deletion.objects.count()) == ([], 0)


@pytest.mark.parametrize("is_killed", [False, True])
def test_what_a_job_stores_after_its_case_is_deleted_goes_too(trainee, case, work, later, monkeypatch, is_killed):
    trainee.upload(case, TABLE)
    save = files.store.save

    def save_late(name, content):
        if not name.endswith("signals.parquet"):
            trainee.delete(f"cases/{case['id']}/")
        return save(name, content)

    with replaced(files.store, "save", save_late):
        if is_killed:
            monkeypatch.setattr(deletions, "release", lambda *_, **__: None)
        work()
    assert bool(stored(case)) == is_killed
    later(seconds=61)
    assert stored(case) == []


def test_a_killed_writers_file_goes_and_a_confirmed_one_stays(trainee, case, work, later):
    trainee.upload(case, TABLE)
    work()
    named = stored(case)
    files.NewFiles().save(f"cases/{case['id']}/unconfirmed", ContentFile(b"half"))
    later(hours=1)
    assert len(stored(case)) == len(named) + 1
    later(days=2)
    assert (stored(case), Deletion.objects.count()) == (named, 0)


def test_a_commit_whose_answer_is_lost_keeps_its_file(case):
    def store_and_lose_the_answer():
        with files.NewFiles() as new_files:
            new_files.save(f"cases/{case['id']}/chunk", ContentFile(b"acknowledged later"))
            with transaction.atomic():
                new_files.confirm()
            raise OperationalError("the connection is lost")

    with pytest.raises(OperationalError):
        store_and_lose_the_answer()
    assert len(stored(case)) == 1


def test_nothing_leaves_the_store_during_a_backups_pause(trainee, case, later):
    trainee.upload(case, TABLE)
    DeletionPause.objects.create(until=timezone.now() + timedelta(minutes=2))
    trainee.delete(f"cases/{case['id']}/")
    later(minutes=1)
    assert stored(case)
    later(minutes=2)
    assert stored(case) == []


def test_an_upload_expires_a_week_after_its_last_chunk_unless_it_is_whole(trainee, case, work, later):
    assert "expiration" in trainee.options("uploads/")["Tus-Extension"].split(",")
    begun, whole = (start(trainee, len(TABLE), case=case["id"], filename=name)["Location"] for name in "ab")
    assert "Upload-Expires" not in send(trainee, whole, 0, TABLE)
    later(days=6)
    expires = parse_http_date(send(trainee, begun, 0, TABLE[:10])["Upload-Expires"])
    assert expires - timezone.now().timestamp() == pytest.approx(7 * 86400, abs=1)
    later(days=6)
    assert (trainee.head(begun, headers=TUS).status_code, len(stored(case))) == (200, 2)
    later(days=2)
    assert (trainee.head(begun, headers=TUS).status_code, len(stored(case))) == (404, 1)
    work()
    assert [recording["status"] for recording in trainee.list("recordings/")] == ["ready"]


def test_a_large_tables_columns_are_shown_without_reading_it(trainee, case, work, monkeypatch):
    monkeypatch.setattr(steps.layouts, "SMALL_TABLE_BYTES", 10)
    recording = trainee.upload(case, b"a,b,c\n" + b"1,2,3\n" * 50)
    work()
    monkeypatch.setattr(files, "local_path", down)
    assert trainee.read(f"recordings/{recording['id']}/preview/")["header"] == ["a", "b", "c"]
