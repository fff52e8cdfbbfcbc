"""What a drill needs of a running site, and the faults that both set-ups share."""

import os
import signal
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.drills.sending import Senders
from tests.running_site import Api

HIT_WITHIN_SECONDS = 60
STRIKES = 5  # at most, until one finds work in flight

Fault = Callable[[Senders], dict[str, int]]
"""Strikes, brings the part back, and counts what it hit."""


@dataclass(frozen=True)
class Stage:
    api: Api
    sql: Callable[[str], list[Any]]
    stored: Callable[[], list[str]]
    scratch_folders: list[Path]
    logs: list[Path]
    fair_statuses: set[int]  # of refusals
    faults: dict[str, Fault] = field(default_factory=dict)

    def count_jobs(self, condition: str) -> int:
        return int(self.sql(f"SELECT count(*) FROM jobs_job WHERE {condition}")[0][0])


def variables(lease_seconds: float) -> dict[str, str]:
    paths = [str(Path(__file__).with_name("fragile")), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"MANEUVRA_JOB_LEASE": str(lease_seconds), "MANEUVRA_DEBUG_LOG": "1", "PYTHONPATH": os.pathsep.join(paths)}


def within(seconds: float, condition: Callable[[], object], pause: float = 0.05) -> bool:
    deadline = time.monotonic() + seconds
    while not (is_met := bool(condition())) and time.monotonic() < deadline:
        time.sleep(pause)
    return is_met


def children(pid: int) -> list[int]:
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for task in tasks for child in task.read_text().split()]


def kill(pids: Iterable[int]) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def killing_jobs(stage: Stage, strike: Callable[[], object], mend: Callable[[], object] = lambda: None) -> Fault:
    """An attempt was hit if it ran before the strike, and has not ended a moment after it."""

    def running() -> set[Any]:
        return set(stage.sql("SELECT id, attempt FROM jobs_job WHERE status = 'running' AND queue = 'cpu'"))

    def fault(_: Senders) -> dict[str, int]:
        hit: set[Any] = set()
        for _strike in range(STRIKES):
            earlier = running()  # which an earlier fault may have hit
            within(HIT_WITHIN_SECONDS, lambda earlier=earlier: running() - earlier, 0.005)  # type: ignore[misc]
            before = running() - earlier
            strike()
            time.sleep(0.1)
            hit = before & set(stage.sql("SELECT id, attempt FROM jobs_job WHERE status IN ('running', 'queued')"))
            mend()
            if hit:
                break
        return {"running jobs": len(hit)}

    return fault


def cutting_requests(strike: Callable[[], object]) -> Fault:
    def fault(senders: Senders) -> dict[str, int]:
        before = len(senders.refusals)
        within(HIT_WITHIN_SECONDS, lambda: len(senders.bodies_under_way) > 1)
        time.sleep(0.15)
        strike()
        within(5, lambda: len(senders.refusals) > before)
        time.sleep(0.5)
        return {"requests": len(senders.refusals) - before}

    return fault
