"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share done, from 0 to 1. It may raise to cancel the work."""


def ignore_progress(share: float) -> None:
    """The default for callers that show no progress."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The callback for step `index` of `count` equal steps."""
    return between(progress, index / count, (index + 1) / count)


def between(progress: Progress, start: float, end: float) -> Progress:
    """The callback for the step that takes the whole from the share `start` to the share `end`."""
    return lambda share: progress(start + share * (end - start))
