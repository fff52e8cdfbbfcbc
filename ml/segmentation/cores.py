"""One core for each network.

The default networks' matrices are so small that splitting one among cores gains nothing, and on a busy machine
takes several times as long. Whole networks run side by side instead: in threads, as a Celery worker may not
start processes.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

import torch

from ml.progress import Progress, ignore_progress

Job = TypeVar("Job")
Result = TypeVar("Result")

REPORT_EVERY = 0.2  # seconds


def run_side_by_side(runs: Sequence[Iterator[float]], progress: Progress, *, cores_each: int = 1) -> None:
    """Each run yields its share done. `progress` is called from this thread only; if it raises, all stop."""
    cores = torch.get_num_threads()
    shares = [0.0] * len(runs)
    stop = threading.Event()

    def follow(index: int) -> None:
        for share in runs[index]:
            shares[index] = share
            if stop.is_set():
                return

    pool = ThreadPoolExecutor(min(len(runs), cores), initializer=_use_cores, initargs=(cores_each,))
    try:
        pending = {pool.submit(follow, index) for index in range(len(runs))}
        while pending:
            finished, pending = wait(pending, REPORT_EVERY, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            progress(sum(shares) / len(runs))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)  # threads made later would start from the last value set


def map_on_cores(
    work: Callable[[Job], Result], jobs: Sequence[Job], progress: Progress = ignore_progress
) -> list[Result]:
    """Short `work` for each job, in threads that are kept: starting them would take as long."""
    cores = torch.get_num_threads()
    results = []
    try:
        for result in map(work, jobs) if cores == 1 else _kept_threads(os.getpid(), cores).map(work, jobs):
            results.append(result)
            progress(len(results) / len(jobs))
    finally:
        torch.set_num_threads(cores)
    return results


@cache
def _kept_threads(process: int, cores: int) -> ThreadPoolExecutor:
    """A pool for each `process`, as threads don't survive a fork."""
    return ThreadPoolExecutor(cores, initializer=_use_cores, initargs=(1,))


def _use_cores(cores: int) -> None:
    torch.get_num_threads()  # makes torch set this thread up now, and not later over the value below
    torch.set_num_threads(cores)
