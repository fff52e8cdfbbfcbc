"""`maneuvra serve`, with SQLite and a folder, and its processes killed."""

import os
import signal
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from benchmarks.drills.sending import CUT
from benchmarks.drills.stages import Stage, children, cutting_requests, kill, killing_jobs, variables
from tests.running_site import Site


@contextmanager
def one_machine(folder: Path, lease_seconds: float) -> Iterator[Stage]:
    site = Site(folder, **variables(lease_seconds))
    shared = ("DATABASE_URL", "REDIS_URL", "MANEUVRA_S3_")
    site.env = {name: value for name, value in site.env.items() if not name.startswith(shared)}

    def sql(statement: str) -> list[Any]:
        with closing(sqlite3.connect(site.data / "maneuvra.sqlite3", timeout=60)) as database, database:
            return database.execute(statement).fetchall()

    def stored() -> list[str]:
        files = site.data / "files"
        return [str(path.relative_to(files)) for path in files.rglob("*") if path.is_file()]

    def processes(words: str) -> list[int]:
        return [pid for pid, command in site.processes().items() if words in command]

    def job_processes() -> list[int]:
        """Without `ps`, which takes longer than a small job does."""
        workers = [pid for pid in children(site.process.pid) if b"celery" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        return [child for pid in workers for child in children(pid)]

    def kill_all() -> None:
        os.killpg(site.process.pid, signal.SIGKILL)
        site.process.wait()

    with site:
        api = site.start().api("owner")
        # A 503 would be a database that stayed locked.
        stage = Stage(api, sql, stored, [site.data / "scratch"], [site.data / "server.log"], {CUT, HTTPStatus.CONFLICT})
        stage.faults.update(
            {
                "web processes killed": cutting_requests(lambda: kill(processes("gunicorn"))),
                "jobs' processes killed": killing_jobs(stage, lambda: kill(job_processes())),
                "workers killed": killing_jobs(stage, lambda: kill(processes("celery"))),
                "everything killed": killing_jobs(stage, kill_all, site.start),
            }
        )
        yield stage
