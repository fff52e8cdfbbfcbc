import re
import signal
import socket

import numpy as np
import pytest
import requests

from maneuvra import demo_room, demo_video
from tests.running_site import Site, wait_until
from tests.samples import labels_at


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def client():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def sign_in(client, site, name):
    client.get(f"{site.url}/api/v1/session/")
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    response = client.post(f"{site.url}/api/v1/session/", json={"username": name, "password": site.passwords[name]})
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    return response


def test_a_taken_port_gets_a_plain_message(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = site.run("serve", "--port", port, check=False)
    assert (done.returncode, done.stderr) == (2, f"Port {port} is taken or not allowed. Choose another with --port.\n")


def test_each_site_has_secrets_of_its_own_and_stops_whole(site, demo_site, client):
    site.start()
    assert site.passwords["owner"] != demo_site.passwords["owner"]
    assert (site.data / "secret-key").read_text() != (demo_site.data / "secret-key").read_text()
    assert site.data.stat().st_mode & 0o077 == 0

    assert sign_in(client, site, "owner").json()["role"] == "admin"
    new = {"current": site.passwords["owner"], "new": "a password of my own"}
    assert client.post(f"{site.url}/api/v1/session/password/", json=new).status_code == 204
    wait_until(lambda: len(site.processes()) == 9)  # serve, the web server's three and the workers' five
    site.stop()
    assert site.process.returncode == 0
    wait_until(lambda: not site.processes(), seconds=20)

    site.start()
    assert "password" not in site.output.read_text()
    assert client.get(f"{site.url}/api/v1/session/").status_code == 200
    site.process.send_signal(signal.SIGTERM)  # as a service manager does, to `serve` alone
    wait_until(lambda: not site.processes(), seconds=20)


def test_users_and_tokens_from_the_command_line(site):
    site.add_user("resident", "Trainee", "St Elsewhere")
    assert site.run("token", "resident").stdout.startswith("mnv_")
    assert site.run("user", "password", "resident").stdout.split()[-1] != site.passwords["resident"]
    for words, cause in [
        (["token", "nobody"], "no active user"),
        (["user", "add", "Resident", "--org", "x", "--role", "admin"], "taken"),
    ]:
        done = site.run(*words, check=False)
        assert done.returncode == 2
        assert cause in done.stderr


def test_the_frontend_is_served_at_every_page_address(demo_site, client):
    page = client.get(f"{demo_site.url}/cases/anything")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    script = client.get(demo_site.url + re.search(r'src="(/static/assets/[^"]+)"', page.text).group(1))
    assert script.headers["Content-Encoding"] in ("gzip", "br")
    assert client.get(f"{demo_site.url}/healthz").json() == {"status": "ok"}


def test_the_demo_is_simulated_analysed_and_beside_an_empty_organization(demo_site, client):
    assert sign_in(client, demo_site, "trainee").json()["organization"]["simulated"]
    assert not sign_in(client, demo_site, "owner").json()["organization"]["simulated"]
    cases = demo_site.api("faculty").list("cases/", tag="skills lab")
    assert {(case["simulated"], case["status"]) for case in cases} == {(True, "ready")}
    assert len({case["date"] for case in cases}) > 8

    trainee = demo_site.api("trainee")
    own = trainee.list("cases/", is_reference=False, tag="skills lab")
    assert len(own) == 4
    for case in own:
        assert [timeline["source"] for timeline in trainee.list("timelines/", case=case["id"])] == ["model", "model"]
        assert len(trainee.json(f"cases/{case['id']}/feedback/")["people"][0]["advice"]["work_on"]) == 3


def test_the_demos_room_was_tracked_by_the_workers(demo_site):
    faculty = demo_site.api("faculty")
    [case] = faculty.list("cases/", external_id=demo_room.NAME)
    room = faculty.json(f"cases/{case['id']}/room/")
    assert (room["state"], len(room["figures"]["people"]), room["warnings"]) == ("ready", demo_room.PEOPLE, [])
    assert all(door["entries"] for door in room["figures"]["doors"])


def test_the_demos_models_label_its_own_files_and_no_others(demo_site, tmp_path):
    trainee = demo_site.api("trainee")
    source = trainee.list("cases/", is_reference=False, tag="skills lab")[0]
    table = trainee.get(trainee.list("recordings/", case=source["id"], kind="kinematics")[0]["original_url"]).content
    for content, timelines in [(table, 2), (table + b"\n", 0)]:
        (tmp_path / "copy.csv").write_bytes(content)
        case = trainee.create("cases/", procedure=source["procedure"])
        trainee.upload(case, tmp_path / "copy.csv")
        assert trainee.settled(case)["simulated"] == bool(timelines)
        assert len(trainee.list("timelines/", case=case["id"])) == timelines
        trainee.delete(f"cases/{case['id']}/")


def test_the_video_demo_finds_phases_and_tools_in_a_performer_whom_its_models_never_saw(demo_site):
    trainee = demo_site.api("trainee")
    own = trainee.list("cases/", is_reference=False, tag="video only")
    assert [(case["simulated"], case["status"]) for case in own] == [(True, "ready")] * 2
    for case in own:
        (practice,) = (one for one in demo_video.PRACTICES if one.name == case["external_id"])
        (timeline,) = trainee.list("timelines/", case=case["id"])
        truth = [vars(phase) for phase in demo_video.true_phases(practice.trial)]
        times = np.arange(truth[0]["start"], truth[-1]["end"], 0.2)
        assert timeline["source"] == "model"
        assert np.mean(labels_at(timeline["segments"], times) == labels_at(truth, times)) > 0.7

        phases = trainee.json(f"cases/{case['id']}/feedback/")["people"][0]["phases"]["phases"]
        assert {phase["reference"]["people"] for phase in phases} == {3}
        (stream,) = trainee.json(f"cases/{case['id']}/video/")["streams"]
        summary = stream["summary"]
        assert summary["key_frame_basis"] == "tools"
        steady = {tool["side"] for tool in summary["tools"] if tool["seconds_in_view"] > 0.8 * case["duration"]}
        assert steady == {"left", "right"}
        assert trainee.json(f"cases/{case['id']}/video/boxes/?start=10&end=11")["frames"][0]["boxes"]
    assert trainee.list("detectors/")[0]["card"]["map50"] > 0.5
