"""The API in this process, on the real database. Jobs run when a test calls `work`."""

import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from rest_framework.test import APIClient

from apps.accounts.members import add_member, organization_named
from apps.accounts.tokens import create_token
from apps.core.files import store
from apps.jobs.models import Job
from apps.jobs.running import run_job
from ml.weights import PUBLISHED
from tests.samples import SUTURING_TRACKS
from tests.videos import drifting, write_video

PASSWORD = "a password for tests"


class Client(APIClient):
    """Its paths are relative to /api/v1/."""

    def generic(self, method, path, *args, **kwargs):
        return super().generic(method, path if path.startswith(("/", "http")) else f"/api/v1/{path}", *args, **kwargs)

    def read(self, path, **query):
        return _body(self.get(path, query))

    def list(self, path, **query):
        return self.read(path, **query)["results"]

    def create(self, path, **fields):
        return _body(self.post(path, fields))

    def change(self, path, **fields):
        return _body(self.patch(path, fields))

    def send(self, case, content, name="motion.csv", **fields):
        data = {"case": case["id"], "file": SimpleUploadedFile(name, content), **fields}
        return self.post("recordings/", data, format="multipart")

    def upload(self, *args, **fields):
        return _body(self.send(*args, **fields))


class Browser(Client):
    """A visitor with cookies, who sends the CSRF token as the frontend does."""

    def __init__(self, address="127.0.0.1"):
        super().__init__(enforce_csrf_checks=True, REMOTE_ADDR=address)
        self.get("session/")

    def request(self, **request):
        token = self.cookies.get("csrftoken")
        return super().request(**{"HTTP_X_CSRFTOKEN": token.value if token else ""} | request)

    def sign_in(self, name, password=PASSWORD):
        return self.post("session/", {"username": name, "password": password})

    def who(self):
        return self.get("session/").json().get("username")


class User(Client):
    """A member with a token."""

    password = PASSWORD

    def __init__(self, name, role, organization="Hospital"):
        super().__init__()
        organization = organization_named(organization)
        self.member = add_member(organization=organization, username=name, role=role, password=self.password)
        self.person = str(self.member.person_id)
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {create_token(self.member, '')[1]}")
        self.member.tokens.update(last_used_at=timezone.now())  # or its first request would take one more query

    def in_browser(self):
        """Signed in, for what a token may not do."""
        browser = Browser()
        assert browser.sign_in(self.member.username).status_code == 200
        return browser


def _body(response):
    assert response.status_code < 300, response.content
    return response.json()


@pytest.fixture(autouse=True)
def _real_transactions(transactional_db):
    cache.clear()
    store.remove("weights")  # which a bucket would keep from an earlier test


@pytest.fixture
def work():
    def run_queued_jobs(**only):
        while job := Job.objects.filter(status="queued", **only).order_by("queued_at").first():
            run_job(job.pk)

    return run_queued_jobs


@pytest.fixture(scope="session")
def footage(tmp_path_factory):
    """Four seconds of tissue that drifts, as an MP4."""
    path = tmp_path_factory.mktemp("footage") / "tissue.mp4"
    write_video(path, drifting(40), rate=10)
    return path.read_bytes()


@pytest.fixture
def mirror(tmp_path, monkeypatch, settings):
    """A server of the test's own in place of the weights' makers. Call it to publish a file."""
    settings.WEIGHTS_DIR = tmp_path / "weights"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        for name, published in list(PUBLISHED.items()):
            url = f"http://127.0.0.1:{server.server_port}/{published.filename}"
            monkeypatch.setitem(PUBLISHED, name, replace(published, url=url))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield lambda name, content=b"PK\x03\x04": (tmp_path / PUBLISHED[name].filename).write_bytes(content)
        server.shutdown()


@pytest.fixture
def new_browser():
    return Browser


@pytest.fixture
def new_user():
    return User


@pytest.fixture
def admin():
    return User("admin", "admin")


@pytest.fixture
def faculty():
    return User("faculty", "faculty")


@pytest.fixture
def trainee():
    return User("trainee", "trainee")


@pytest.fixture
def procedure(admin):
    return admin.create("procedures/", name="Suturing", involves_patient=False, tracks=SUTURING_TRACKS)


@pytest.fixture
def case(trainee, procedure):
    return trainee.create("cases/", title="First attempt", procedure=procedure["id"])
