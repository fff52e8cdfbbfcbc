"""The errors that are the user's to fix."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class BadInputError(ValueError):
    """Input that cannot be used. The message is shown to the user as it is, so it names the cause."""


class UnsuitableRecordingError(BadInputError):
    """A recording that this model can't label: it lacks an input, or is unlike the training cases."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Say which file a message is about."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
