"""Heartbeats, metrics and probes in one process. tests/site/test_hospital.py has real workers."""

from datetime import timedelta

import pytest
from django.db.models import F
from prometheus_client.parser import text_string_to_metric_families

from apps.jobs.leases import Lease
from apps.jobs.models import Job
from apps.jobs.running import run_job
from apps.monitoring.heartbeats import Pulse, expect_worker
from apps.monitoring.models import Heartbeat
from apps.monitoring.tallies import count_run, tallied
from tests.samples import straight_line


def stalled(user):
    return [queue["name"] for queue in user.read("queues/")["queues"] if queue["has_work"] and not queue["has_worker"]]


def let_pass(**time):
    Heartbeat.objects.update(until=F("until") - timedelta(**time))
    Job.objects.update(due_at=F("due_at") - timedelta(**time), queued_at=F("queued_at") - timedelta(**time))


@pytest.fixture
def job(trainee, case):
    return trainee.upload(case, straight_line())["job"]


@pytest.fixture
def metrics(client, settings):
    settings.METRICS_TOKEN = "a token"

    def scrape():
        text = client.get("/metrics", headers={"Authorization": "Bearer a token"}).text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {(sample.name.removeprefix("maneuvra_"), *sample.labels.values()): sample.value for sample in samples}

    return scrape


def test_a_queue_is_stalled_when_its_own_worker_falls_silent(trainee, new_user, job):
    Pulse(["gpu", "bulk"]).beat_if_due()
    assert stalled(trainee) == ["cpu"]
    assert stalled(new_user("outsider", "admin", "Elsewhere")) == []
    Pulse(["cpu"]).beat_if_due()
    let_pass(seconds=25)
    assert stalled(trainee) == []
    let_pass(seconds=10)
    assert stalled(trainee) == ["cpu"]


def test_a_starting_worker_is_given_time_but_one_that_never_starts_is_missed(trainee, job, metrics):
    expect_worker(["cpu"])
    let_pass(minutes=2)
    assert stalled(trainee) == []
    assert metrics()["workers_alive", "cpu"] == 0
    let_pass(minutes=2)
    expect_worker(["cpu"])
    assert stalled(trainee) == ["cpu"]

    Pulse(["cpu"]).beat_if_due()
    let_pass(minutes=1)
    expect_worker(["cpu"])
    assert stalled(trainee) == []


def test_a_worker_that_holds_a_lease_is_alive(trainee, job):
    assert Lease.claim(job)
    assert stalled(trainee) == []
    let_pass(minutes=1)
    assert stalled(trainee) == ["cpu"]


def test_the_metrics_follow_the_queue_and_count_each_run_once(trainee, job, metrics):
    broken = trainee.upload(trainee.create("cases/"), b"no,table\nat,all")["job"]
    let_pass(minutes=5)
    for duties in (["cpu"], ["cpu", "gpu"], ["scheduler"]):
        Pulse(duties).beat_if_due()
    now = metrics()
    assert (now["jobs_queued", "cpu"], now["jobs_queued", "gpu"]) == (2, 0)
    assert 300 < now["oldest_queued_job_seconds", "cpu"] < 400
    assert [now["workers_alive", queue] for queue in ("cpu", "gpu", "bulk")] == [2, 1, 0]
    assert (now[("schedulers_alive",)], now["job_runs_total", "signals", "failed"]) == (1, 0)

    for delivered in (job, job, broken, broken):
        with tallied(delivered):
            run_job(delivered)
    now = metrics()
    assert (now["job_runs_total", "signals", "succeeded"], now["job_runs_total", "signals", "failed"]) == (1, 1)
    assert (now["job_seconds_count", "signals"], now["jobs_failed", "cpu"]) == (2, 1)


def test_job_times_form_a_cumulative_histogram(metrics):
    for seconds in (0.5, 1, 2, 50_000):
        count_run("scan", "succeeded", seconds)
    now = metrics()
    bounds = ("0.3", "1.0", "3.0", "30000.0", "+Inf")
    assert [now["job_seconds_bucket", "scan", bound] for bound in bounds] == [0, 2, 3, 3, 4]
    assert now["job_seconds_sum", "scan"] == 50_003.5


@pytest.mark.parametrize("token", ["", "a token"])
def test_the_metrics_are_closed_without_the_sites_token(client, admin, settings, token):
    settings.METRICS_TOKEN = token
    assert admin.get("/metrics").status_code == 401
    for given in ("", "Bearer ", "Bearer another"):
        assert client.get("/metrics", headers={"Authorization": given}).status_code == 401


def test_probes_answer_to_any_host_name_without_tls(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"Host": "web-1:8000"}).json() == {"status": "ok"}
    ready = client.get("/readyz", headers={"Host": "web-1:8000"}).json()
    assert ready == {"status": "ok", "database": "ok", "broker": "ok", "store": "ok"}
