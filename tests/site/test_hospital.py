"""The compose file's processes, which share no folder. The tests of this file run in order, on one cluster."""

import json
import shutil
import socket
import subprocess
import sys
from base64 import b64encode

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.cluster import DOCKER, Cluster, answers, missing_programs
from tests.running_site import wait_until
from tests.samples import SUTURING_TRACKS, simulated, straight_line, video
from tests.services import HOST

pytestmark = pytest.mark.skipif(bool(missing_programs()), reason=f"needs {missing_programs()} on PATH")

PRIVATE = "Zebediah"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), MANEUVRA_JOB_LEASE="4", PATIENCE="1s") as cluster:
        cluster.add_user("admin", "admin")
        yield cluster


@pytest.fixture(scope="module")
def api(cluster):
    return cluster.api("admin")


def lines_of(*processes):
    lines = [line for process in processes for line in process.log.read_text().splitlines()]
    return [json.loads(line) for line in lines if line.startswith("{")]


def ask_directly(api, web, method, path, headers, **options):
    """As the proxy does, but of one web server."""
    as_proxy = {"Host": api.site.url.removeprefix("https://"), "X-Forwarded-Proto": "https"}
    return api.request(method, web.url + path, headers=as_proxy | headers, **options)


def metrics_of(api, url):
    token = {"Authorization": f"Bearer {api.site.env['MANEUVRA_METRICS_TOKEN']}"}
    families = text_string_to_metric_families(api.get(f"{url}/metrics", headers=token).text)
    return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}


def test_djangos_deployment_check_is_clean(cluster):
    command = [sys.executable, DOCKER.with_name("manage.py"), "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=cluster.env, capture_output=True, text=True)
    assert done.stdout == "System check identified no issues (1 silenced).\n", done.stderr


def test_an_upload_begun_on_one_web_server_finishes_on_the_other_and_plays_by_range(cluster, api):
    (first, second), footage, case = cluster.webs, video(), api.create("cases/", title=PRIVATE)
    said = {"case": case["id"], "filename": f"{PRIVATE}.mp4"}
    metadata = ",".join(f"{key} {b64encode(value.encode()).decode()}" for key, value in said.items())
    tus = {"Tus-Resumable": "1.0.0", "Content-Type": "application/offset+octet-stream"}
    begin = tus | {"Upload-Length": str(len(footage)), "Upload-Metadata": metadata}
    upload = ask_directly(api, first, "POST", "/api/v1/uploads/", begin).headers["Location"]
    assert ask_directly(api, first, "PATCH", upload, tus | {"Upload-Offset": "0"}, data=footage[:900]).ok
    first.kill()
    shutil.rmtree(first.data)
    assert api.patch(upload, headers=tus | {"Upload-Offset": "900"}, data=footage[900:]).ok
    assert api.settled(case)["status"] == "ready"

    first.start().wait_for(lambda: answers(f"{first.url}/readyz"))
    (recording,) = api.list("recordings/", case=case["id"])
    assert api.get(recording["original_url"]).content == footage
    whole = api.get(recording["playback_url"]).content
    for web in (first, second):
        part = ask_directly(api, web, "GET", recording["playback_url"], {"Range": "bytes=100-299"})
        assert (part.status_code, part.content) == (206, whole[100:300])


def test_one_worker_trains_on_what_the_other_read_and_the_other_uses_the_model(cluster, api, tmp_path):
    procedure = api.create("procedures/", name="Suturing", tracks=SUTURING_TRACKS)
    track = procedure["tracks"][0]["id"]
    labelled, unseen = (api.create("cases/", procedure=procedure["id"]) for _ in range(2))
    path, maneuvers = simulated(tmp_path, 1)
    api.upload(labelled, path)
    api.create("timelines/", case=labelled["id"], track=track, segments=maneuvers, approved=True)
    api.settled(labelled)
    training = api.create("models/train/", track=track, minutes=0.03)
    ended = wait_until(lambda: (job := api.json(f"jobs/{training['id']}/"))["finished_at"] and job, pause=0.2)
    assert ended["status"] == "succeeded", ended["error"]
    api.send_whole(unseen, simulated(tmp_path, 2)[0], "tus")
    assert api.settled(unseen)["status"] == "ready"
    assert [timeline["source"] for timeline in api.list("timelines/", case=unseen["id"])] == ["model"]
    short, long = ({line.get("kind") for line in lines_of(worker)} for worker in cluster.workers)
    assert "signals" in short - long
    assert "training" in long - short


def test_a_dead_worker_is_noticed_and_any_other_takes_its_jobs(cluster, api, tmp_path):
    def short_queue():
        return api.json("queues/")["queues"][0]

    short, long = cluster.workers
    assert short_queue()["has_worker"]
    short.kill()
    (tmp_path / "line.csv").write_bytes(straight_line())
    case = api.create("cases/")
    api.upload(case, tmp_path / "line.csv")
    long.kill()
    wait_until(lambda: not short_queue()["has_worker"], pause=0.2)
    assert short_queue()["has_work"]
    waiting = metrics_of(api, cluster.url)
    assert (waiting["maneuvra_workers_alive", "cpu"], waiting[("maneuvra_schedulers_alive",)]) == (0, 1)
    assert waiting["maneuvra_jobs_queued", "cpu"] >= 1

    long.command = ["maneuvra", "worker", "cpu,gpu,bulk"]
    long.start()
    assert api.settled(case)["status"] == "ready"
    assert short_queue()["has_worker"]
    assert (long.data / "heartbeat").exists()
    assert (cluster.scheduler.data / "heartbeat").exists()


def test_every_web_server_counts_the_runs_of_every_worker(cluster, api):
    for web in cluster.webs:
        counts = metrics_of(api, web.url)
        assert counts["maneuvra_job_runs_total", "signals", "succeeded"] == 3
        assert counts["maneuvra_job_seconds_sum", "training"] > 1
    assert not answers(f"{cluster.url}/metrics", verify=api.verify)
    assert answers(f"{cluster.store.url}/healthz")
    assert not answers(f"{cluster.store.url}/maneuvra")


def test_the_logs_lead_from_a_request_to_its_job_or_its_error(cluster, api):
    case = api.create("cases/", title=PRIVATE, external_id=PRIVATE)
    table = {"file": (f"{PRIVATE}.csv", f"time,x_m,y_m,z_m\n{PRIVATE},1,2,3\n")}
    sent = api.post("recordings/", data={"case": case["id"]}, files=table)
    api.settled(case)
    for path in (f"cases/?search={PRIVATE}", f"cases/{PRIVATE}/", f"/cases/{PRIVATE}"):
        api.get(path, headers={"Referer": f"{cluster.url}/?search={PRIVATE}"})
    assert ask_directly(api, cluster.webs[0], "GET", "/", {"Host": PRIVATE}).status_code == 400
    with socket.create_connection((HOST, cluster.web_ports[0])) as connection:  # which never reaches Django
        connection.sendall(f"GET /?search=Mr {PRIVATE} HTTP/1.1\r\n\r\n".encode())
        assert b"400" in connection.recv(100)

    with psycopg.connect(cluster.env["DATABASE_URL"], autocommit=True) as database:
        # Errors that nothing expects, and that quote what they were given.
        database.execute("ALTER TABLE cases_case ADD CHECK (title::int > 0) NOT VALID")
        failed = api.post("cases/", json={"title": PRIVATE}, params={"search": PRIVATE})
    assert failed.status_code == 500

    of_web = lines_of(*cluster.webs)
    (queued,) = (
        line for line in of_web if line.get("request_id") == sent.headers["X-Request-ID"] and "queued_job_id" in line
    )
    (ran,) = (line for line in lines_of(*cluster.workers) if line.get("job_id") == queued["queued_job_id"])
    assert (ran["kind"], ran["outcome"]) == ("signals", "failed")
    crash, answer = (line for line in of_web if line.get("request_id") == failed.headers["X-Request-ID"])
    assert (crash["exceptions"][1]["sqlstate"], answer["status"], answer["route"]) == ("22P02", 500, "api/v1/cases/")


def test_readiness_names_the_server_that_is_down(cluster, api):
    cluster.redis.stop()
    assert api.get("/healthz").ok
    response = api.get("/readyz")
    assert (response.status_code, response.json()["broker"], response.json()["store"]) == (503, "down", "ok")
    cluster.store.stop()
    cluster.postgres.stop()
    assert set(api.get("/readyz").json().values()) == {"down"}


def test_no_log_holds_anything_private(cluster, api):
    for web in cluster.webs:
        web.process.terminate()
        assert web.process.wait() == 0
    assert api.get(f"cases/?search={PRIVATE}").status_code in (502, 503)
    assert any(line.get("status") in (502, 503) for line in lines_of(cluster.proxy))

    assert all(line.startswith("{") for web in cluster.webs for line in web.log.read_text().splitlines())
    secrets = [value for name, value in cluster.env.items() if name.endswith(("SECRET_KEY", "TOKEN", "PASSWORD"))]
    assert "INSERT INTO" not in (cluster.postgres.folder / "log").read_text()
    for log in (*cluster.folder.glob("*.log"), cluster.store.folder / "log"):
        text = log.read_text().lower()
        assert not [word for word in (PRIVATE, api.token, *secrets) if word.lower() in text], log
