"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share done, from 0 to 1. It may raise to cancel the work."""


def ignore_progress(share: float) -> None:
    """The default for callers that show no progress."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The callback for step `index` of `count` equal steps."""
    return lambda share: progress((index + share) / count)
