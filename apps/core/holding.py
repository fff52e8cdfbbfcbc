"""A transaction around a whole request, which is let go while the request stores a file."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar

from django.db import connection

Begin = Callable[[], AbstractContextManager[None]]

_current: ContextVar[tuple[ExitStack, Begin] | None] = ContextVar("held", default=None)


@contextmanager
def held(begin: Begin) -> Iterator[None]:
    """`begin` opens the transaction, at first and after each `let_go`."""
    with ExitStack() as stack:
        stack.enter_context(begin())
        token = _current.set((stack, begin))
        try:
            yield
        finally:
            _current.reset(token)


@contextmanager
def let_go() -> Iterator[None]:
    """For slow work that comes before a request's first change. Inside a further transaction it does nothing."""
    current = _current.get()
    if current is None or len(connection.atomic_blocks) != 1:
        yield
        return
    stack, begin = current
    stack.close()
    yield
    stack.enter_context(begin())
