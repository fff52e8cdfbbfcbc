"""What the site asks of the place where its files lie, and the folder that is one such place."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, BinaryIO, Protocol

from django.core.files.storage import FileSystemStorage

BLOCK_BYTES = 1024**2
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO)


class StorageUnavailableError(Exception):
    """The store is down, full or refusing, and the same call may work later.

    It is no OSError, which readers take for a damaged file.
    """


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    stamp: str  # changes if the file is written again


class Store(Protocol):
    """A missing file raises FileNotFoundError."""

    def save(self, name: str, content: IO[Any]) -> str: ...

    def exists(self, name: str) -> bool: ...

    def size(self, name: str) -> int: ...

    def reader(self, name: str) -> BinaryIO:
        """For jumping about in a file."""

    def blocks(self, name: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """For reading straight through."""

    def walk(self, folder: str) -> Iterator[Entry]:
        """Every file below the folder, in no order."""

    def remove(self, name: str) -> None:
        """A file or a folder, whole or half written."""

    def place(self, name: str) -> Path | None:
        """Where it lies on this machine, if it does."""

    def check(self) -> None: ...


class FolderStore(FileSystemStorage):
    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        """The file is on the disk before any row names it, so a power cut loses no acknowledged upload."""
        try:
            name = super().save(name, content, max_length)
            for path in (self.place(name), self.place(name).parent):
                flush(path)
        except OSError as error:
            if error.errno in _DISK_FAULTS:
                raise StorageUnavailableError(f"The disk cannot take the file: {error.strerror}.") from error
            raise
        return name

    def reader(self, name: str) -> BinaryIO:
        return self.place(name).open("rb")

    def blocks(self, name: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        with self.reader(name) as file:
            stop = os.fstat(file.fileno()).st_size if stop is None else stop
            file.seek(start)
            for position in range(start, stop, BLOCK_BYTES):
                yield file.read(min(BLOCK_BYTES, stop - position))

    def walk(self, folder: str) -> Iterator[Entry]:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self.path(folder)) as children:
            for child in children:
                name = f"{folder}/{child.name}" if folder else child.name
                if child.is_dir():
                    yield from self.walk(name)
                    continue
                with suppress(FileNotFoundError):
                    status = child.stat()
                    yield Entry(name, status.st_size, str(status.st_mtime_ns))

    def remove(self, name: str) -> None:
        path = self.place(name)
        if not path.is_dir():
            path.unlink(missing_ok=True)
            return
        shutil.rmtree(path, ignore_errors=True)  # another process may be removing it too
        if path.exists():
            raise StorageUnavailableError(f"{name} could not be removed.")

    def place(self, name: str) -> Path:
        return Path(self.path(name))

    def check(self) -> None:
        if not os.access(self.location, os.W_OK):
            raise StorageUnavailableError("The folder of files is missing, or cannot be written.")


def flush(path: Path) -> None:
    """Waits until a file's contents, or a folder's names, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
