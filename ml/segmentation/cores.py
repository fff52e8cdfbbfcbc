"""One core for each network.

The default networks' matrices are so small that splitting one among cores gains nothing, and on a busy machine
takes several times as long. Whole networks run side by side instead: in threads, as a Celery worker may not
start processes.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import torch

from ml.segmentation.recipes import Recipe
from ml.segmentation.sequences import Values


@contextmanager
def network_threads(recipe: Recipe) -> Iterator[ThreadPoolExecutor]:
    cores = torch.get_num_threads()
    each = cores if recipe.architecture == "peephole_lstm" else 1
    pool = ThreadPoolExecutor(min(recipe.networks, cores), initializer=_use_cores, initargs=(each,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)  # threads made later would start from the last value set


def map_networks(work: Callable[[int], Values], recipe: Recipe) -> list[Values]:
    """Short `work` for each network's index, in threads that are kept: starting them would take as long."""
    cores = torch.get_num_threads()
    if cores == 1 or recipe.architecture == "peephole_lstm":
        return [work(index) for index in range(recipe.networks)]
    try:
        return list(_kept_threads(os.getpid(), cores).map(work, range(recipe.networks)))
    finally:
        torch.set_num_threads(cores)


@cache
def _kept_threads(process: int, cores: int) -> ThreadPoolExecutor:
    """A pool for each `process`, as threads don't survive a fork."""
    return ThreadPoolExecutor(cores, initializer=_use_cores, initargs=(1,))


def _use_cores(cores: int) -> None:
    torch.get_num_threads()  # makes torch set this thread up now, and not later over the value below
    torch.set_num_threads(cores)
