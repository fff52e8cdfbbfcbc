"""The compose file's processes and servers, each taken away in turn."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

import psycopg
import redis

from benchmarks.drills.sending import CUT, Senders
from benchmarks.drills.small_disk import SmallDisk, small_disk
from benchmarks.drills.stages import (
    HIT_WITHIN_SECONDS,
    Stage,
    children,
    cutting_requests,
    kill,
    killing_jobs,
    variables,
    within,
)
from tests.cluster import Cluster

OUTAGE_SECONDS = 5  # at least
UNAVAILABLE, FULL = HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.INSUFFICIENT_STORAGE
NO_DISK = "The scratch disk is NOT filled: that needs unshare and nsenter, and root or user namespaces."


class DrilledCluster(Cluster):  # type: ignore[misc]
    """The scratch folders of its web servers and workers lie on the small disk."""

    disk: SmallDisk | None = None

    def _process(self, name: str, *kind: Any) -> Any:
        process = super()._process(name, *kind)
        if self.disk and name.startswith(("web", "worker")):
            (self.disk.outside / name).mkdir()
            process.data.mkdir()
            (process.data / "scratch").symlink_to(self.disk.inside / name)
            process.command = [*self.disk.entering, sys.executable, "-m", *process.command]
        return process


@contextmanager
def hospital(folder: Path, lease_seconds: float) -> Iterator[Stage]:
    cluster = DrilledCluster(folder, **variables(lease_seconds))

    def sql(statement: str) -> list[Any]:
        with psycopg.connect(cluster.env["DATABASE_URL"], autocommit=True) as database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else []

    with small_disk(folder / "disk") as cluster.disk, cluster:
        cluster.add_user("owner", "admin")
        disk, processes = cluster.disk, [*cluster.webs, *cluster.workers]
        scratch = [disk.outside / each.data.name if disk else each.data / "scratch" for each in processes]
        fair = {CUT, HTTPStatus.CONFLICT, HTTPStatus.BAD_GATEWAY, UNAVAILABLE, FULL}
        stage = Stage(cluster.api("owner"), sql, cluster.store.names, scratch, [each.log for each in processes], fair)
        worker = cluster.workers[0]
        stage.faults.update(
            {
                "web processes killed": cutting_requests(lambda: [(web.kill(), web.start()) for web in cluster.webs]),
                "jobs' processes killed": killing_jobs(stage, lambda: kill(children(worker.process.pid))),
                "workers killed": killing_jobs(
                    stage,
                    lambda: [each.kill() for each in cluster.workers],
                    lambda: [each.start() for each in cluster.workers],
                ),
                "PostgreSQL restarted": partial(_restart_database, stage, cluster, lease_seconds),
                "Redis flushed": partial(_flush_broker, cluster),
                "S3 store stopped": partial(_stop_store, stage, cluster),
            }
        )
        if disk:
            stage.faults["scratch disk filled"] = partial(_fill_disk, stage, disk)
        else:
            print(NO_DISK, file=sys.stderr)
        yield stage


def _restart_database(stage: Stage, cluster: Cluster, lease_seconds: float, senders: Senders) -> dict[str, int]:
    """It stays away until every lease has run out."""
    refused = senders.statuses()[UNAVAILABLE]
    within(HIT_WITHIN_SECONDS, lambda: senders.bodies_under_way)
    within(2, lambda: stage.count_jobs("status = 'running'"))
    unfinished = stage.count_jobs("status IN ('queued', 'running')")
    cluster.postgres.stop()
    time.sleep(lease_seconds + 1)
    cluster.postgres.start()
    return {"requests": senders.statuses()[UNAVAILABLE] - refused, "unfinished jobs": unfinished}


def _flush_broker(cluster: Cluster, _: Senders) -> dict[str, int]:
    with redis.Redis.from_url(cluster.redis.url) as broker:
        within(HIT_WITHIN_SECONDS, lambda: broker.llen("cpu") > 3)
        waiting, *_others = broker.pipeline().llen("cpu").flushall().execute()
    return {"messages": waiting}


def _stop_store(stage: Stage, cluster: Cluster, senders: Senders) -> dict[str, int]:
    within(HIT_WITHIN_SECONDS, lambda: senders.bodies_under_way)
    within(2, lambda: stage.count_jobs("status = 'queued' AND kind IN ('store', 'signals', 'playback')"))
    cluster.store.stop()
    hit = _suffer(stage, senders, UNAVAILABLE, "file store", lambda: None)
    cluster.store.start()
    return hit


def _fill_disk(stage: Stage, disk: SmallDisk, senders: Senders) -> dict[str, int]:
    with disk.full():
        return _suffer(stage, senders, FULL, "disk is full", disk.top_up)


def _suffer(stage: Stage, senders: Senders, status: int, words: str, keep_up: Callable[[], None]) -> dict[str, int]:
    """Waits until the outage has refused a request and put off a job."""
    refused, end = senders.statuses()[status], time.monotonic() + OUTAGE_SECONDS

    def hit() -> dict[str, int]:
        keep_up()
        return {"requests": senders.statuses()[status] - refused, "jobs": stage.count_jobs(f"error LIKE '%{words}%'")}

    within(HIT_WITHIN_SECONDS, lambda: all(hit().values()) and time.monotonic() > end, pause=0.3)
    return hit()
