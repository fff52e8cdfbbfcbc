"""Stored files. Everything that knows they lie in a folder is here."""

import hashlib
import io
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import transaction

BLOCK_BYTES = 1024**2


class DurableStorage(FileSystemStorage):
    """A file is on the disk before any row names it, so a power cut loses no acknowledged upload."""

    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        name = super().save(name, content, max_length)
        with Path(self.path(name)).open("rb") as file:
            os.fsync(file.fileno())
        return name


class Stream(File):  # type: ignore[type-arg]
    """Blocks on their way to storage, counted and hashed as they pass."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        super().__init__(io.BytesIO())
        self.blocks = blocks
        self.length = 0
        self.sha256 = hashlib.sha256()

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        for block in self.blocks:
            self.length += len(block)
            self.sha256.update(block)
            yield block


def blocks_of(file: IO[bytes] | Any) -> Iterator[bytes]:
    while block := file.read(BLOCK_BYTES):
        yield block


def stored_blocks(name: str) -> Iterator[bytes]:
    with default_storage.open(name) as file:
        yield from blocks_of(file)


def local_path(name: str) -> Path:
    """A path at which libraries can read a stored file or folder."""
    return Path(default_storage.path(name))


def store_folder(path: Path, folder: str) -> None:
    for child in path.iterdir():
        with child.open("rb") as file:
            default_storage.save(f"{folder}/{child.name}", File(file))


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
        transaction.on_commit(lambda: delete(name))


def delete(name: str) -> None:
    path = local_path(name)
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
