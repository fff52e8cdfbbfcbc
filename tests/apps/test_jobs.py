"""The rules of jobs, step by step. tests/site/test_workers.py shows them with real workers."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError, connection
from django.utils import timezone

from apps.cases.models import Case
from apps.core import files
from apps.jobs import queueing
from apps.jobs.leases import Lease
from apps.jobs.models import Job
from apps.jobs.running import run_job
from ml.errors import BadInputError


@pytest.fixture
def job(case):
    return queueing.queue_job("tagging", case["id"], owner=Case.objects.get(), title="Tag the case")


@pytest.fixture
def define(settings, monkeypatch):
    """Defines the job: it calls `during`, and its result is a stored file and a tag."""

    def define_job(during=lambda run: None):
        def tag_case(run):
            name = run.store(f"{run.job.case.folder}/{run.job.attempt}", ContentFile(b"result"))
            during(run)
            return lambda: run.job.case.tags.create(name=name[-1])

        monkeypatch.setattr(queueing, "tag_case", tag_case, raising=False)
        settings.JOB_KINDS = {"tagging": "apps.jobs.queueing.tag_case"}

    return define_job


def results(job):
    """The attempts that left a row, and those that left a file."""
    return [tag.name for tag in job.case.tags.all()], [name[-1] for name in files.names(job.case.folder)]


def expire(job, times=2):
    """Lets its lease run out, and then its worker's last moment."""
    for _ in range(times):
        Job.objects.filter(pk=job.pk).update(due_at=timezone.now() - timedelta(seconds=1))
        queueing.sweep()
    job.refresh_from_db()


def test_of_many_workers_with_the_same_message_one_runs_it(job, define):
    define()
    together = threading.Barrier(6)

    def receive(_):
        together.wait()
        run_job(job.pk)
        connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(receive, range(6)))
    assert results(job) == (["1"], ["1"])


def test_a_worker_that_was_taken_for_dead_writes_nothing(job, define):
    def stall_until_replaced(run):
        if run.job.attempt == 1:
            expire(job)
            run_job(job.pk)

    define(stall_until_replaced)
    run_job(job.pk)
    assert results(job) == (["2"], ["2"])


def test_asking_again_supersedes_the_run_under_way(job, define, work):
    define(lambda run: run.job.attempt > 1 or queueing.queue_job("tagging", job.subject, owner=job.case, title=""))
    work()
    assert results(job) == (["2"], ["2"])


def test_a_job_that_keeps_killing_its_worker_fails(job):
    statuses = []
    for _ in range(10):
        assert Lease.claim(job.pk)
        expire(job)
        statuses.append(job.status)
    assert statuses == ["queued"] * 9 + ["failed"]
    assert "stopped 10 times" in job.error


def test_a_lease_that_ran_out_while_the_database_was_away_can_still_be_renewed(job):
    lease = Lease.claim(job.pk)
    for _ in range(3):
        expire(job, times=1)
        lease.renew()
    assert (job.status, job.attempt, job.losses) == ("running", 1, 0)


def test_work_past_the_time_limit_fails(job, define, settings):
    def work_on(run):
        for _ in range(2000):
            run.progress(0.5)
            time.sleep(0.02)

    settings.JOB_TIME_LIMIT = 0
    define(work_on)
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.status, job.error) == ("failed", "This took longer than the limit of 0 seconds.")


def test_an_outage_means_later_tries_and_at_last_one_clear_failure(job, define, trainee):
    def fill_disk(run):
        try:
            Path("/dev/full").write_bytes(b"result")
        except OSError as error:
            raise BadInputError("The file cannot be read.") from error

    define(fill_disk)
    waits = []
    while job.status == "queued":
        run_job(job.pk)
        job.refresh_from_db()
        waits.append(round((job.due_at - job.queued_at).total_seconds()))
    assert waits[:-1] == [2, 4, 8, 16, 32, 64, 128, 256, *[300] * 11]
    assert job.error.startswith("The server's disk is full, and 20 tries have failed.")
    assert results(job) == ([], [])

    trainee.create(f"jobs/{job.pk}/rerun/")
    run_job(job.pk)
    assert trainee.read(f"jobs/{job.pk}/")["error"] == "The server's disk is full. This will be tried again."
    define()
    run_job(job.pk)
    assert trainee.read(f"jobs/{job.pk}/")["error"] == ""
    assert results(job) == (["2"], ["2"])


@pytest.mark.parametrize(("is_committed", "attempt"), [(True, "1"), (False, "2")])
def test_a_commit_that_gets_no_answer_leaves_one_result(job, define, work, monkeypatch, is_committed, attempt):
    def lose_answer():
        if job.case.tags.exists():
            monkeypatch.delattr(connection, "_commit")
            (commit if is_committed else connection._rollback)()
            raise OperationalError("server closed the connection unexpectedly")
        commit()

    define()
    commit = connection._commit
    monkeypatch.setattr(connection, "_commit", lose_answer)
    work()
    assert results(job) == ([attempt], [attempt])


def test_waiting_in_a_long_queue_never_fails_a_job(job):
    for _ in range(10):
        expire(job)
    assert job.status == "queued"


def test_progress_shows_and_cancelling_stops_the_work(job, define, trainee):
    def work_until_stopped(run):
        for _ in range(2000):
            run.progress(0.25)
            if trainee.read(f"jobs/{job.pk}/")["progress"] == 0.25:
                trainee.create(f"jobs/{job.pk}/cancel/")
            time.sleep(0.02)
        pytest.fail("the work was never stopped")

    define(work_until_stopped)
    run_job(job.pk)
    assert trainee.read(f"jobs/{job.pk}/")["status"] == "cancelled"
    assert results(job) == ([], [])

    define()
    assert trainee.create(f"jobs/{job.pk}/rerun/")["status"] == "queued"
    run_job(job.pk)
    assert results(job) == (["2"], ["2"])


@pytest.mark.parametrize(
    ("error", "shown"),
    [(BadInputError("Row 3 is odd."), "Row 3 is odd."), (KeyError("secret"), "Something went wrong")],
)
def test_an_error_fails_the_job_at_once(job, define, trainee, error, shown):
    def fail(run):
        raise error

    define(fail)
    run_job(job.pk)
    expire(job)
    assert (job.status, job.attempt) == ("failed", 1)
    assert job.error.startswith(shown)
    assert results(job) == ([], [])
    assert trainee.read(f"cases/{job.case_id}/")["status"] == "attention"


def test_deleting_the_case_under_a_running_job_leaves_no_file(job, define):
    define(lambda run: Case.objects.all().delete())
    run_job(job.pk)
    assert files.names(job.case.folder) == []


def test_a_job_that_turned_out_long_is_not_run_by_an_earlier_message_to_the_short_queue(job, define):
    define()
    queueing.queue_job("tagging", job.subject, owner=job.case, title=job.title, queue="gpu")
    run_job(job.pk, "cpu")
    assert not job.case.tags.exists()
    run_job(job.pk, "gpu")
    assert results(job) == (["1"], ["1"])


def test_of_a_long_backlog_only_the_front_is_sent_again(job):
    backlog = [queueing.queue_job("tagging", uuid4(), owner=job.case, title="Tag", queue="bulk").pk for _ in range(25)]
    overdue = timezone.now() - timedelta(seconds=1)

    def sent_again():
        Job.objects.update(due_at=overdue)
        queueing.sweep()
        return set(Job.objects.exclude(due_at=overdue).values_list("pk", flat=True))

    assert sent_again() == {job.pk, *backlog[:20]}
    Job.objects.filter(pk__in=backlog[:20]).update(status="succeeded")
    assert sent_again() == {job.pk, *backlog[20:]}
