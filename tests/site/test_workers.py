"""Real Celery workers under faults. Training shows a second result at once, as a second model version."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
import redis

from tests.running_site import Site, wait_until
from tests.samples import SUTURING_TRACKS, simulated, straight_line


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("workers"), MANEUVRA_JOB_LEASE="4") as site:
        yield site.start()


@pytest.fixture(scope="module")
def api(site):
    return site.api("owner")


@pytest.fixture
def track(api, tmp_path):
    """A track with one labelled case, and no model."""
    procedure = api.create("procedures/", name=tmp_path.name, tracks=SUTURING_TRACKS)
    case = api.create("cases/", procedure=procedure["id"])
    path, maneuvers = simulated(tmp_path, 1)
    api.upload(case, path)
    api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=maneuvers, approved=True)
    api.settled(case)
    return procedure["tracks"][0]["id"]


def signal_long_worker(site, number, *, only_child=False):
    pids = sorted(pid for pid, command in site.processes().items() if "gpu,bulk" in command)
    assert len(pids) == 2
    for pid in pids[1:] if only_child else pids:
        os.kill(pid, number)


def job_when(api, job, condition):
    return wait_until(lambda: condition(now := api.json(f"jobs/{job['id']}/")) and now)


def assert_one_result(api, job, track):
    ended = job_when(api, job, lambda now: now["finished_at"])
    assert ended["status"] == "succeeded", ended["error"]
    assert [version["number"] for version in api.list("models/", track=track)] == [1]


@pytest.mark.parametrize("only_child", [True, False])
def test_a_worker_killed_in_the_middle_of_a_job(site, api, track, only_child):
    job = api.create("models/train/", track=track, minutes=0.06)
    job_when(api, job, lambda now: now["status"] == "running")
    signal_long_worker(site, signal.SIGKILL, only_child=only_child)
    assert api.list("models/", track=track) == []
    assert_one_result(api, job, track)
    said = site.output.read_text() + (site.data / "server.log").read_text()
    assert f"job {job['id']} is gone" in said or (only_child and f"job {job['id']} crashed" in said)
    wait_until(lambda: not list((site.data / "scratch").glob("work-*")))


def test_a_lost_message(site, api, track):
    wait_until(lambda: sum("gpu,bulk" in command for command in site.processes().values()) == 2)
    signal_long_worker(site, signal.SIGSTOP)
    job = api.create("models/train/", track=track, minutes=0.02)
    if "REDIS_URL" in site.env:
        redis.from_url(site.env["REDIS_URL"]).flushdb()
    else:
        messages = list((site.data / "broker/messages").glob("*.gpu.msg"))
        assert messages
        for message in messages:
            message.unlink()
    signal_long_worker(site, signal.SIGKILL)  # with any copy that had already reached it
    assert_one_result(api, job, track)


def test_a_message_delivered_twice(site, api, track, tmp_path):
    def deliver(job):
        """To the other worker, which is free to take it."""
        call = ["celery", "-A", "maneuvra.celery", "call", "maneuvra.run_job", "--queue", "cpu", "--args"]
        subprocess.run([sys.executable, "-m", *call, json.dumps([job["id"]])], env=site.env, check=True)

    job = api.create("models/train/", track=track, minutes=0.06)
    deliver(job)
    assert_one_result(api, job, track)
    finished = api.json(f"jobs/{job['id']}/")
    deliver(job)
    later = api.create("cases/")  # once this is done, the message before it has been taken
    api.upload(later, simulated(tmp_path, 2)[0])
    api.settled(later)
    assert api.json(f"jobs/{job['id']}/") == finished
    assert_one_result(api, job, track)


def test_long_work_blocks_no_upload_and_can_be_cancelled(api, track, tmp_path):
    job = api.create("models/train/", track=track)
    job_when(api, job, lambda now: now["progress"] > 0)
    case = api.create("cases/")
    api.upload(case, simulated(tmp_path, 2)[0])
    assert api.settled(case)["status"] == "ready"
    assert api.create(f"jobs/{job['id']}/cancel/")["status"] == "cancelled"
    assert_one_result(api, api.create("models/train/", track=track, minutes=0.02), track)


def test_an_upload_is_accepted_while_the_broker_is_down_and_analysed_later(tmp_path):
    (tmp_path / "line.csv").write_bytes(straight_line())
    with socket.socket() as closed, Site(tmp_path, MANEUVRA_JOB_LEASE="2") as site:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        working = dict(site.env)
        site.env["REDIS_URL"] = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        api = site.start().api("owner")
        case = api.create("cases/")
        assert api.upload(case, tmp_path / "line.csv")["status"] == "processing"
        site.stop()
        site.env = working
        site.start()
        assert api.settled(case)["status"] == "ready"
