"""Stored files, in a folder or a bucket. A stored name never gets other contents."""

import hashlib
import io
import logging
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, BinaryIO, Self, cast

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import Error as DatabaseError
from django.db import transaction

from apps.core import deletions
from apps.core.holding import let_go
from apps.core.scratch import folder_for_copies
from apps.core.stores import BLOCK_BYTES, Store
from apps.core.stores import StorageUnavailableError as StorageUnavailableError

store = cast(Store, default_storage)
logger = logging.getLogger(__name__)


class Stream(File):  # type: ignore[type-arg]
    """Blocks on their way to storage, counted and hashed as they pass."""

    def __init__(self, blocks: Iterable[bytes], *, hashed: bool = True) -> None:
        super().__init__(io.BytesIO())
        self.blocks = blocks
        self.hashed = hashed
        self.length = 0
        self.sha256 = hashlib.sha256()

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        with ThreadPoolExecutor(1) as hasher:  # a block is hashed while it is written and the next is read
            hashing = None
            for block in self.blocks:
                self.length += len(block)
                if hashing:
                    hashing.result()
                if self.hashed and self.length > BLOCK_BYTES:
                    hashing = hasher.submit(self.sha256.update, block)
                elif self.hashed:  # too little to start a thread for
                    self.sha256.update(block)
                yield block


class NewFiles:
    """Files that stay only if the transaction that calls `confirm` commits, even if this process is killed."""

    def __init__(self) -> None:
        self._reserved: set[int] = set()
        self._may_still_arrive = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if self._reserved:
                deletions.release(self._reserved, may_still_arrive=self._may_still_arrive)
        except DatabaseError:
            logger.warning("The database does not answer. Any unused files go when their reservations end.")

    def save(self, name: str, content: IO[Any]) -> str:
        with let_go():
            self._reserved.add(deletions.reserve(name))
            return self._write(name, content)

    def save_folder(self, path: Path, folder: str) -> None:
        self._reserved.add(deletions.reserve(folder))
        for child in path.iterdir():
            with child.open("rb") as file:
                self._write(f"{folder}/{child.name}", File(file))

    def _write(self, name: str, content: IO[Any]) -> str:
        try:
            return store.save(name, content)
        except StorageUnavailableError:
            self._may_still_arrive = store.place(name) is None  # a bucket may finish a write that we gave up on
            raise

    def confirm(self) -> None:
        if not deletions.confirm(self._reserved):
            raise StorageUnavailableError("A file was deleted while it was being stored.")
        transaction.on_commit(partial(self._reserved.difference_update, set(self._reserved)))


@dataclass(frozen=True)
class StoredFile:
    """Stands in for a Path with readers that take only what they need."""

    name: str

    def open(self, mode: str = "rb") -> BinaryIO:
        return open_file(self.name)


def blocks_of(file: IO[bytes] | Any) -> Iterator[bytes]:
    while block := file.read(BLOCK_BYTES):
        yield block


def open_file(name: str) -> BinaryIO:
    """Only what is read is fetched."""
    return store.reader(name)


def names(folder: str) -> list[str]:
    """The files below a folder."""
    return sorted(entry.name for entry in store.walk(folder))


def check_store() -> None:
    store.check()


def local_path(name: str) -> Path:
    """A path at which libraries can read a stored file or folder, until the job or other workspace ends."""
    if path := store.place(name):
        return path
    path = folder_for_copies() / name
    if not path.exists():
        inside = [] if store.exists(name) else names(name)
        for each in inside or [name]:
            _download(each, folder_for_copies() / each)
    return path


def _download(name: str, path: Path) -> None:
    """As in a folder, a missing file is found missing by whatever reads it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    begun = path.with_name(f".{path.name}")
    try:
        with begun.open("wb") as file:
            file.writelines(store.blocks(name))
        begun.rename(path)
    except FileNotFoundError:
        pass
    finally:
        begun.unlink(missing_ok=True)


def hold(name: str, folder: Path) -> Path:
    """A path in a scratch folder at which a stored file can be read even after it is deleted."""
    source = local_path(name)
    try:
        (folder / source.name).hardlink_to(source)
    except OSError:  # another file system, or one with no links
        shutil.copy(source, folder)
    return folder / source.name


def delete_on_commit(name: str) -> None:
    """Deletes a file, or a folder with all in it, once the rows that name it are gone for good."""
    if name:
        deletions.doom(name)
