"""Against a server of the test's own. The makers' addresses are never called."""

import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from apps.jobs.models import Job
from ml.weights import PUBLISHED


@pytest.fixture
def mirror(tmp_path, monkeypatch, settings):
    settings.WEIGHTS_DIR = tmp_path / "weights"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        for name, published in list(PUBLISHED.items()):
            url = f"http://127.0.0.1:{server.server_port}/{published.filename}"
            monkeypatch.setitem(PUBLISHED, name, replace(published, url=url))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield lambda name: (tmp_path / PUBLISHED[name].filename).write_bytes(b"PK\x03\x04")
        server.shutdown()


def test_only_an_admin_has_weights_fetched(admin, faculty, mirror, work):
    assert faculty.post("weights/").status_code == 403
    assert faculty.read("weights/") == {"video": False, "tools": False, "job": None}
    assert not Job.objects.exists()

    mirror("tools")
    job = admin.create("weights/")
    work()
    assert admin.read("weights/") == {"video": False, "tools": True, "job": job["id"]}
    assert "HTTP status 404" in admin.read(f"jobs/{job['id']}/")["error"]

    mirror("x3d")
    admin.create("weights/")
    work()
    assert admin.read("weights/")["video"]
    assert admin.read(f"jobs/{job['id']}/")["status"] == "succeeded"
