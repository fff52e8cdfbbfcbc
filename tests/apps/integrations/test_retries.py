"""The header Idempotency-Key."""

import base64
import multiprocessing
import os
import signal
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections
from django.utils import timezone

from apps.cases.models import Case
from apps.core import files
from apps.core.stores import FolderStore
from apps.integrations import answers
from apps.integrations.models import KeptAnswer
from apps.jobs import queueing
from apps.recordings.models import Recording, Upload
from tests.samples import straight_line

KEY = {"Idempotency-Key": "0b0c6a3e-first"}
forking = multiprocessing.get_context("fork")


def upload(user, case, content=None):
    data = {"case": case["id"], "file": SimpleUploadedFile("a.csv", content or straight_line())}
    return user.post("recordings/", data, format="multipart", headers=KEY)


def in_processes(function, count=1):
    connections.close_all()
    processes = [forking.Process(target=function) for _ in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


def test_a_repeated_request_gets_the_first_answer_and_another_request_is_refused(faculty, admin):
    first = faculty.post("cases/", {"title": "A", "external_id": "1"}, headers=KEY)
    again = faculty.post("cases/", {"external_id": "1", "title": "A"}, headers=KEY)
    assert (again.status_code, again.content, again["Content-Type"]) == (201, first.content, "application/json")
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert faculty.post("cases/", {"title": "B"}, headers=KEY).status_code == 422
    assert faculty.post("rubrics/", {"title": "A", "external_id": "1"}, headers=KEY).status_code == 422
    assert Case.objects.count() == 1
    assert admin.post("cases/", {"title": "B"}, headers=KEY).status_code == 201  # a key is its member's


def test_a_refusal_is_not_kept_and_a_key_expires(faculty):
    assert faculty.post("cases/", {"date": "soon"}, headers=KEY).status_code == 400
    assert faculty.post("cases/", {"title": "A"}, headers=KEY).status_code == 201
    KeptAnswer.objects.update(created_at=timezone.now() - timedelta(hours=23))
    answers.forget_old()
    assert faculty.post("cases/", {"title": "B"}, headers=KEY).status_code == 422
    KeptAnswer.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert faculty.post("cases/", {"title": "B"}, headers=KEY).status_code == 201
    KeptAnswer.objects.update(created_at=timezone.now() - timedelta(hours=25))
    answers.forget_old()
    assert not KeptAnswer.objects.exists()
    for key in ("", "two words", "x" * 256):
        assert faculty.post("cases/", headers={"Idempotency-Key": key}).status_code == 400


def test_a_kept_secret_is_not_in_the_database_and_a_repeat_needs_the_right_to_ask(admin):
    def ask():
        return admin.post("webhooks/", {"url": "https://receiver.invalid/"}, headers=KEY)

    secret = ask().json()["secret"]
    assert ask().json()["secret"] == secret
    (row,) = KeptAnswer.objects.values()
    stored = str(row).encode() + base64.urlsafe_b64decode(row["sealed"] + "==")
    assert secret.encode() not in stored
    assert KEY["Idempotency-Key"].encode() not in stored
    type(admin.member).objects.update(role="faculty")
    assert ask().status_code == 403
    type(admin.member).objects.update(is_active=False)
    assert ask().status_code == 401


def test_both_kinds_of_upload_are_safe_to_repeat(trainee, case, work):
    first, again = upload(trainee, case), upload(trainee, case)
    assert (again.status_code, again.json()) == (201, first.json())
    assert upload(trainee, case, straight_line().replace(b"0.3", b"0.4")).status_code == 422
    work()
    assert b"".join(trainee.get(first.json()["original_url"]).streaming_content) == straight_line()

    metadata = f"filename YS5jc3Y=,case {base64.b64encode(case['id'].encode()).decode()}"
    tus = {"Idempotency-Key": "2", "Tus-Resumable": "1.0.0", "Upload-Length": "9", "Upload-Metadata": metadata}
    first, again = (trainee.post("uploads/", headers=tus) for _ in range(2))
    assert (again.status_code, again["Location"], again["Tus-Resumable"]) == (201, first["Location"], "1.0.0")
    assert trainee.post("uploads/", headers=tus | {"Upload-Length": "8"}).status_code == 422
    assert (Recording.objects.count(), Upload.objects.count()) == (1, 1)


def test_tries_at_once_in_several_processes_make_one_case(faculty):
    barrier, ids = forking.Barrier(4), forking.SimpleQueue()

    def post():
        barrier.wait(60)
        ids.put(faculty.post("cases/", {"title": "A"}, headers=KEY).json()["id"])

    assert in_processes(post, 4) == [0] * 4
    assert {ids.get() for _ in range(4)} == {str(Case.objects.get().pk)}


def test_uploads_at_once_hold_no_transaction_while_storing_and_leave_one_file(trainee, case, monkeypatch):
    barrier, ids, save = forking.Barrier(2), forking.SimpleQueue(), FolderStore.save

    def save_together(*args):
        assert not connection.in_atomic_block
        barrier.wait(60)
        return save(*args)

    monkeypatch.setattr(FolderStore, "save", save_together)
    assert in_processes(lambda: ids.put(upload(trainee, case).json()["id"]), 2) == [0, 0]
    recording = Recording.objects.get()
    assert {ids.get(), ids.get()} == {str(recording.pk)}
    assert files.names(f"cases/{case['id']}") == [recording.original]


@pytest.mark.parametrize(
    ("owner", "step", "was_done"),
    [(files.store.__class__, "save", False), (answers, "seal", False), (queueing.current_app, "send_task", True)],
    ids=["while storing", "before the commit", "after the commit"],
)
def test_a_retry_after_a_killed_process_ends_in_one_recording(trainee, case, owner, step, was_done):
    def die_trying():
        setattr(owner, step, lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL))
        upload(trainee, case)

    assert in_processes(die_trying) == [-signal.SIGKILL]
    assert Recording.objects.exists() == was_done
    again = upload(trainee, case)
    assert (again.status_code, again.has_header("Idempotent-Replayed")) == (201, was_done)
    assert again.json()["id"] == str(Recording.objects.get().pk)
