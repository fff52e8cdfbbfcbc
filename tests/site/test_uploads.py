"""Uploads to the real web server. tests/browser has the same with tus-js-client."""

import hashlib
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from tusclient.client import TusClient

from tests.running_site import Site, wait_until
from tests.samples import simulated


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("uploads")) as site:
        yield site.start().api("owner")


def uploader(api, case, path, **options):
    client = TusClient(f"{api.site.url}/api/v1/uploads/", headers={"Authorization": f"Bearer {api.token}"})
    return client.uploader(str(path), metadata={"case": case["id"], "filename": path.name}, **options)


def sha256(path):
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def test_tuspy_resumes_after_a_restart_of_the_server(api, tmp_path):
    case, (path, _) = api.create("cases/"), simulated(tmp_path, 1)
    first = uploader(api, case, path, chunk_size=50_000)
    first.upload(stop_at=100_000)
    api.site.stop()
    api.site.start()
    second = uploader(api, case, path, chunk_size=50_000, url=first.url)
    assert second.offset == 100_000
    second.upload()
    assert api.settled(case)["status"] == "ready"
    assert [one["sha256"] for one in api.list("recordings/", case=case["id"])] == [sha256(path)]


def test_what_arrived_before_a_connection_dropped_is_kept(api, tmp_path):
    case, (path, _) = api.create("cases/"), simulated(tmp_path, 1)
    url = uploader(api, case, path).create_url()
    address, data = urlsplit(url), path.read_bytes()
    head = [
        *(f"PATCH {address.path} HTTP/1.1", f"Host: {address.netloc}", f"Authorization: Bearer {api.token}"),
        *("Tus-Resumable: 1.0.0", "Upload-Offset: 0", "Content-Type: application/offset+octet-stream"),
        f"Content-Length: {len(data)}",
    ]
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall("\r\n".join([*head, "", ""]).encode() + data[:70_000])
    assert wait_until(lambda: uploader(api, case, path, url=url).offset) == 70_000
    uploader(api, case, path, url=url).upload()
    api.settled(case)
    assert [one["sha256"] for one in api.list("recordings/", case=case["id"])] == [sha256(path)]


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads peak memory from Linux's /proc")
@pytest.mark.parametrize("protocol", ["tus", "multipart"])
def test_a_large_file_streams_through(api, tmp_path, protocol):
    case, path = api.create("cases/"), tmp_path / "large.mp4"
    with path.open("wb") as file:
        file.truncate(400 * 1024**2)
    before = api.site.peak_memory("gunicorn")
    recording = api.send_whole(case, path, protocol)
    api.settled(case)
    assert api.site.peak_memory("gunicorn") - before < 100e6
    assert api.json(f"recordings/{recording}/")["sha256"] == sha256(path)
    api.delete(f"cases/{case['id']}/")
