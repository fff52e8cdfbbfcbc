"""What a request gets while a part of the site is away. benchmarks/drills takes the real parts away."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import av
import polars as pl
import psycopg
import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError, connection
from django.utils import timezone

from apps.core import files
from apps.core.deletions import sweep_deletions
from apps.core.models import Deletion
from apps.core.outages import Outage, outage_behind
from apps.jobs.running import run_job
from apps.recordings import layouts
from apps.recordings.models import Recording
from ml.errors import BadInputError
from tests.samples import straight_line

FULL = Path("/dev/full")


def raised_by(work):
    with pytest.raises(Exception, match=r".") as caught, connection.wrap_database_errors:
        work()
    return caught.value


def write_video():
    with av.open(str(FULL), "w", format="mp4") as output:
        stream = output.add_stream("mpeg4", width=64, height=48)
        output.mux(stream.encode(av.VideoFrame(64, 48, "yuv420p")) + stream.encode())


def write_table():
    with FULL.open("wb", buffering=0) as file:
        pl.DataFrame({"x": range(10_000)}).write_parquet(file)


@pytest.mark.parametrize("write", [write_video, write_table])
def test_a_full_disk_is_known_in_each_librarys_words(write):
    assert outage_behind(raised_by(write)) is Outage.DISK


def test_a_mistake_is_no_outage():
    assert outage_behind(raised_by(lambda: connection.cursor().execute("SELECT * FROM nothing_at_all"))) is None
    assert outage_behind(BadInputError('Row 2 has "No space left on device".')) is None


def test_a_locked_or_lost_database_is_an_outage(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as first, closing(sqlite3.connect(tmp_path / "db", 0)) as second:
        first.execute("BEGIN IMMEDIATE")
        locked = raised_by(lambda: second.execute("BEGIN IMMEDIATE"))
    causes = [locked.__cause__ or locked, psycopg.OperationalError(), psycopg.errors.AdminShutdown()]
    for cause in causes:
        error = OperationalError()
        error.__cause__ = cause
        assert outage_behind(error) is Outage.DATABASE


def assert_retryable(response, status, words):
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["detail"].startswith(words)
    assert int(response["Retry-After"]) > 0


def test_without_the_database_a_request_may_be_retried(trainee):
    def refuse(*_):
        raise OperationalError("connection refused")

    trainee.raise_request_exception = False  # as a real server, for what the middleware raises
    with connection.execute_wrapper(refuse):
        assert_retryable(trainee.get("cases/"), 503, "The database is not available.")
    assert trainee.list("cases/") == []


def test_without_the_store_or_scratch_space_an_upload_may_be_retried(trainee, case, monkeypatch, settings):
    def refuse(*_):
        raise files.StorageUnavailableError("The file store does not answer.")

    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    with monkeypatch.context() as patch:
        patch.setattr(files.store, "save", refuse)
        assert_retryable(trainee.send(case, straight_line()), 503, "The file store is not available.")
    with monkeypatch.context() as patch, FULL.open("wb", buffering=0) as full:
        patch.setattr(tempfile, "TemporaryFile", lambda **_: full)
        assert_retryable(trainee.send(case, straight_line()), 507, "The server's disk is full.")
    assert trainee.upload(case, straight_line())["part"] == 1
    assert len(files.names(f"cases/{case['id']}")) == 1


def test_a_preview_outlives_the_attempt_that_was_killed_while_writing_it(trainee, case, work, monkeypatch):
    monkeypatch.setattr(layouts, "SMALL_TABLE_BYTES", 0)
    recording = Recording.objects.get(pk=trainee.upload(case, straight_line())["id"])
    files.NewFiles().save(layouts._preview_name(recording), ContentFile(b'{"ro'))  # and never released
    work()
    Deletion.objects.update(due_at=timezone.now())
    sweep_deletions()
    assert trainee.read(f"recordings/{recording.pk}/preview/")["rows"]


def test_an_outage_is_not_taken_for_a_recording_without_tremor(trainee, case, monkeypatch):
    def save(name, *content):
        if "tremor" in name:
            raise files.StorageUnavailableError("The file store does not answer.")
        return working(name, *content)

    working = files.store.save
    monkeypatch.setattr(files.store, "save", save)
    job = trainee.upload(case, straight_line(20))["job"]
    run_job(job)
    assert trainee.read(f"jobs/{job}/")["error"] == "The file store is not available. This will be tried again."


def test_a_write_that_a_bucket_finishes_after_its_time_out_is_removed(trainee, case, monkeypatch):
    def time_out(name, _):
        late.append(name)
        raise files.StorageUnavailableError("The file store does not answer.")

    late = []
    with monkeypatch.context() as patch:
        patch.setattr(files, "store", Mock(save=time_out, place=lambda _: None))
        assert trainee.send(case, straight_line()).status_code == 503
    files.store.save(late[0], ContentFile(b"late"))
    Deletion.objects.update(due_at=timezone.now())
    sweep_deletions()
    assert files.names(f"cases/{case['id']}") == []
