"""Showing long work on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ml.progress import Progress

if TYPE_CHECKING:
    from apps.jobs.models import JobQuerySet


@contextmanager
def show_progress(title: str) -> Iterator[Progress]:
    """A bar or, where standard error is no terminal, a line for each quarter."""
    if sys.stderr.isatty():
        from rich import console, progress

        columns = [progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()]
        name = progress.TextColumn("{task.description:<44}", markup=False)
        with progress.Progress(name, *columns, console=console.Console(stderr=True)) as bars:
            task = bars.add_task(title, total=1)
            yield lambda share: bars.update(task, completed=share)
        return
    shown = 0

    def report(share: float) -> None:
        nonlocal shown
        if int(4 * share) > shown:
            shown = int(4 * share)
            print(f"{title}: {share:.0%}", file=sys.stderr, flush=True)

    yield report


def wait_for(jobs: "JobQuerySet", title: str, meanwhile: Callable[[], None]) -> None:
    """Returns when none of the jobs, nor any that they queue, is left to do."""
    with show_progress(title) as progress:
        most = 1
        while shares := list(jobs.active().values_list("progress", flat=True)):
            most = max(most, len(shares))
            progress(1 - (len(shares) - sum(shares)) / most)
            meanwhile()
            time.sleep(0.2)
        progress(1)
