"""Working on several files at once, which hides a bucket's round trips and a disk's flushes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from itertools import islice
from threading import Lock
from typing import TypeVar

from ml.progress import Progress

THREADS = 8
Item = TypeVar("Item")
Result = TypeVar("Result")


class Meter:
    """Counts the bytes of all threads, and stops them in the middle of a file."""

    def __init__(self, total: int, progress: Progress) -> None:
        self._total, self._progress, self._done = total, progress, 0
        self._lock = Lock()
        self.is_stopped = False

    def count(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            if self.is_stopped:
                raise CancelledError
            with self._lock:
                self._done += len(block)
                self._progress(self._done / max(self._total, self._done, 1))
            yield block


def several_at_once(
    work: Callable[[Item], Result], items: Iterable[Item], meter: Meter
) -> Iterator[tuple[Item, Result]]:
    """In the order in which they finish. The items are read as they are needed, by the calling thread."""
    waiting = iter(items)
    begun: dict[Future[Result], Item] = {}
    with ThreadPoolExecutor(THREADS) as pool:
        try:
            while True:
                begun |= {pool.submit(work, item): item for item in islice(waiting, 4 * THREADS - len(begun))}
                if not begun:
                    return
                for future in wait(begun, return_when=FIRST_COMPLETED).done:
                    yield begun.pop(future), future.result()
        finally:
            meter.is_stopped = True
            pool.shutdown(cancel_futures=True)
