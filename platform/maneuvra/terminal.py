"""Showing long work on standard error."""

import sys
import time
from collections.abc import Callable

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from apps.jobs.models import JobQuerySet


def progress_bar(title: str) -> Progress:
    """A bar with one task, whose total is 1. Where there is no terminal, a line before and a line after."""
    console = Console(stderr=True)
    if not console.is_terminal:
        print(f"{title} ...", file=sys.stderr, flush=True)
    title_column = TextColumn("{task.description:<44}", markup=False)
    bar = Progress(title_column, BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), console=console)
    bar.add_task(title, total=1)
    return bar


def wait_for(jobs: JobQuerySet, title: str, meanwhile: Callable[[], None]) -> None:
    """Returns when none of the jobs, nor any that they queue, is left to do."""
    with progress_bar(title) as bar:
        most = 1
        while shares := list(jobs.active().values_list("progress", flat=True)):
            most = max(most, len(shares))
            bar.update(bar.task_ids[0], completed=1 - (len(shares) - sum(shares)) / most)
            meanwhile()
            time.sleep(0.2)
        bar.update(bar.task_ids[0], completed=1)
