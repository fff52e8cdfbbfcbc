import uuid
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from maneuvra.folders import FRONTEND
from ml.simulation.files import write_kinematics
from ml.simulation.rendering import render_video
from ml.simulation.room import simulate_room
from ml.simulation.suturing import simulate_trial
from tests.browser.screens import find_chromium, sign_in
from tests.browser.theatre import Theatre
from tests.running_site import Api, Site
from tests.sessions import signed_in

PATIENCE = 60_000  # milliseconds; it only ends a hang, and is no measure of speed
PASSWORD = "a password for the browser tests"


@pytest.fixture(scope="session", autouse=True)
def chromium():
    path = find_chromium()
    if not path:
        pytest.skip("needs Chromium on PATH: install it, for example with `apt install chromium`")
    if not (FRONTEND / "index.html").exists():
        pytest.skip("needs the frontend: `./run test` builds it, as does `npm run build` in frontend/")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    """For one module only, since Django refuses to use the database while Playwright's event loop is running."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def expected_errors():
    """Parts of the console errors that a test provokes. A browser logs the 401 that means "signed out"."""
    return ["401 (Unauthorized)"]


@pytest.fixture
def visit(browser, expected_errors):
    """Opens a page, signed in. The test fails if any page logs an error or asks another host for something."""
    contexts, errors, strays = [], [], []

    def open_page(site, user, path="/", **options):
        context = browser.new_context(base_url=site.url, locale="en-GB", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        own_hosts = ("", urlsplit(site.url).netloc)
        context.on("request", lambda request: urlsplit(request.url).netloc in own_hosts or strays.append(request.url))
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.on("weberror", lambda crash: errors.append(str(crash.error)))
        page = context.new_page()
        page.goto(path)
        if user:
            sign_in(page, user, site.passwords[user])
            expect(page.get_by_role("navigation")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [error for error in errors if not any(part in error for part in expected_errors)] == []
    assert strays == []


@dataclass(frozen=True)
class Clinic:
    """An organization on the shared site, with no models, where tests may add what they like."""

    admin: str
    api: Api

    @cached_property
    def signed_in(self):
        return signed_in(self.api.site, self.admin)

    def add_login(self, role):
        name = f"{role}-{uuid.uuid4().hex[:8]}"
        member = self.signed_in.create("members/", username=name, role=role, password=PASSWORD)
        self.api.site.passwords[name] = PASSWORD
        return member

    def add_case(self, *files, **fields):
        case = self.api.create("cases/", **fields)
        for path in files:
            self.api.upload(case, path)
        return self.api.settled(case)


@pytest.fixture(scope="session")
def clinic(demo_site):
    demo_site.add_user("browser-admin", "admin", "Browser tests")
    return Clinic("browser-admin", demo_site.api("browser-admin"))


@pytest.fixture(scope="session")
def plain_site(tmp_path_factory):
    """A running site without the demo, which starts in seconds."""
    with Site(tmp_path_factory.mktemp("plain"), MANEUVRA_WEBHOOK_NETWORKS="127.0.0.1") as site:
        yield site.start()


@pytest.fixture(scope="module")
def school(plain_site):
    """An empty organization for each module."""
    name = f"admin-{uuid.uuid4().hex[:8]}"
    plain_site.add_user(name, "admin", f"School {name[-4:]}")
    return Clinic(name, plain_site.api(name))


@pytest.fixture(scope="session")
def trial():
    return simulate_trial(2, 0.9, throws=1)


@pytest.fixture(scope="session")
def kinematics(trial, tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "simulated.csv"
    write_kinematics(trial, path)
    return path


@pytest.fixture(scope="session")
def video(trial, tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "simulated.mp4"
    render_video(trial, path)
    return path


@pytest.fixture(scope="session")
def theatre(tmp_path_factory):
    """A site without the demo, with an admin and a faculty member. One camera starts 2 s late."""
    with Site(tmp_path_factory.mktemp("theatre")) as site:
        site.add_user("admin", "admin")
        api = site.start().api("admin")
        signed_in(site, "admin").create("members/", username="faculty", role="faculty", password=PASSWORD)
        site.passwords["faculty"] = PASSWORD
        yield Theatre(api, simulate_room(1, people=6, seconds=150, offsets=[0, 2, 0, 0]))
