"""The calling thread decodes a video, while others measure batches of its frames."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import TypeVar

import cv2

from ml.video.frames import Frame, FrameReader

Result = TypeVar("Result")

_BATCH = 16  # frames
_MAX_THREADS = 8  # one decoder feeds no more


def measure_batches(reader: FrameReader, measure: Callable[[Frame | None, list[Frame]], Result]) -> Iterator[Result]:
    """In order. `measure` also gets the frame before its batch. Only a few batches are under way at once."""
    cv2.setNumThreads(1)  # pictures this small are done sooner side by side than split up
    threads = min(_MAX_THREADS, os.cpu_count() or 1)
    pending: deque[Future[Result]] = deque()
    before = None
    with ThreadPoolExecutor(threads) as pool, closing(iter(reader)) as all_frames:
        while frames := list(islice(all_frames, _BATCH)):
            pending.append(pool.submit(measure, before, frames))
            before = frames[-1]
            if len(pending) > threads + 1:
                yield pending.popleft().result()
        for batch in pending:
            yield batch.result()
