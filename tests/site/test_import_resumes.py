"""`maneuvra import videos` as a process that is killed."""

import hashlib
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.running_site import Site
from tests.samples import video

# Runs the command, and dies at the given call of a function as it would in a power cut.
DYING = """
import os, pkgutil, signal, sys
from pathlib import Path
from maneuvra.site import open_site
open_site(Path(os.environ["MANEUVRA_DATA"]))
module, name, call = sys.argv[1:4]
del sys.argv[1:4]
module = pkgutil.resolve_name(module)
real, calls = getattr(module, name), iter(range(1, 99))
def dying(*args, **kwargs):
    return os.kill(os.getpid(), signal.SIGKILL) if next(calls) == int(call) else real(*args, **kwargs)
setattr(module, name, dying)
from maneuvra.cli import main
main()
"""


def test_an_import_that_was_killed_goes_on_and_doubles_nothing(tmp_path):
    videos = {"op_part1.mp4": video(1), "op_part2.mp4": video(2), "other.mp4": video(3)}
    (tmp_path / "archive").mkdir()
    for name, content in videos.items():
        (tmp_path / "archive" / name).write_bytes(content)
    site = Site(tmp_path, MANEUVRA_JOB_LEASE="2")
    site.env.pop("DATABASE_URL", None)
    site.env.pop("REDIS_URL", None)
    command = ["import", "videos", str(tmp_path / "archive")]
    for moment in (
        ("maneuvra.archive.storing", "accept_original", "2"),  # a later part is copied, and its row half saved
        ("maneuvra.archive.storing", "create_recording", "2"),  # so is a new case's first video
        ("apps.recordings.work", "blanked_copy", "2"),
    ):
        killed = subprocess.run([sys.executable, "-c", DYING, *moment, *command], env=site.env, capture_output=True)
        assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert "0 cases added, with 0 videos" in site.run(*command).stdout

    originals = [path.read_bytes() for path in site.data.glob("files/cases/*/*/original")]
    assert sorted(originals) == sorted(videos.values())
    assert len(list(site.data.glob("files/cases/*"))) == 2
    with closing(sqlite3.connect(site.data / "maneuvra.sqlite3")) as database:
        assert database.execute("SELECT duration FROM cases_case").fetchall() == [(3,), (3,)]
        assert database.execute("SELECT DISTINCT status FROM jobs_job").fetchall() == [("succeeded",)]
        checksums = dict(database.execute("SELECT filename, sha256 FROM recordings_recording"))
    assert checksums == {name: hashlib.sha256(content).hexdigest() for name, content in videos.items()}
