"""One core for each network.

The default networks' matrices are so small that splitting one among cores gains nothing, and on a busy machine
takes several times as long. Whole networks run side by side instead: in threads, as a Celery worker may not
start processes.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import torch

from ml.segmentation.recipes import Recipe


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


def _use_cores(cores: int) -> None:
    torch.get_num_threads()  # makes torch set this thread up now, and not later over the value below
    torch.set_num_threads(cores)
