import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from django.db.backends.base.operations import BaseDatabaseOperations
from hypothesis import settings

from tests.connections import Recorder
from tests.running_site import Site, wait_until

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

FILMED_TRIALS = ("Suturing_B001", "Suturing_G001")
COSTLY_SITES = ("demo_site", "jigsaws_site", "theatre", "plain_site")


@pytest.fixture(scope="session")
def datasets():
    folder = os.environ.get("MANEUVRA_DATASETS")
    if not folder:
        pytest.skip("needs the public data: set MANEUVRA_DATASETS to its folder (see docs/development.md)")
    return Path(folder)


@pytest.fixture(scope="session")
def demo_site(tmp_path_factory):
    """One running site with the demo, shared by all tests. Tests that add cases use an organization of their own.

    Its `recorder` notes every connection that it tries.
    """
    with Site(tmp_path_factory.mktemp("demo")) as site:
        if Recorder.available:
            site.recorder = Recorder(tmp_path_factory.mktemp("connections"))
            site.command, site.env = site.recorder.command(*site.command), site.recorder.environment(site.env)
        yield site.start("--demo").await_video_demo()


@pytest.fixture(scope="session", autouse=True)
def _flushable_audit_log():
    """Emptying the tables between tests first drops the audit log's triggers. The flush's end puts them back."""
    flush = BaseDatabaseOperations.execute_sql_flush
    drops = {
        "sqlite": [f"DROP TRIGGER IF EXISTS audit_no_{event}" for event in ("update", "delete", "replace")],
        "postgresql": ["DROP TRIGGER IF EXISTS audit_no_change ON audit_entry"],
    }

    def flush_all(operations, statements):
        flush(operations, [*drops[operations.connection.vendor], *statements])

    with mock.patch.object(BaseDatabaseOperations, "execute_sql_flush", flush_all):
        yield


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With several processes, all tests of one costly site go to the same one, and so do a file's other tests."""
    for item in items:
        shared = (name for name in COSTLY_SITES if name in item.fixturenames)
        item.add_marker(pytest.mark.xdist_group(next(shared, item.nodeid.partition("::")[0])))


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def suturing(datasets):
    return datasets / "jigsaws/Suturing"


@pytest.fixture(scope="session")
def few_videos(suturing, tmp_path_factory):
    """Suturing with the videos of two trials, since scanning all of them takes minutes."""

    def other_videos(folder, names):
        return [name for name in names if Path(folder).name == "video" and not name.startswith(FILMED_TRIALS)]

    return shutil.copytree(suturing, tmp_path_factory.mktemp("release") / "Suturing", ignore=other_videos)


@pytest.fixture(scope="session")
def jigsaws_site(few_videos, tmp_path_factory):
    """A running site with JIGSAWS Suturing imported, less surgeon C, briefly trained, and then scanned."""
    with Site(tmp_path_factory.mktemp("jigsaws")) as site:
        site.run("import", "jigsaws", few_videos, "--skip-performer", "C", "--train", "--minutes", "0.25")
        api = site.start().api("owner")
        wait_until(lambda: not api.list("jobs/", status=["queued", "running"], limit=1), seconds=600, pause=0.5)
        yield site
