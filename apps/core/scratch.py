"""Scratch folders, which hold copies of patients' files and so must not outlive their work."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from django.conf import settings

_PREFIX = "work-"
_LOCKED_WITHIN_SECONDS = 10
_current: ContextVar[Path] = ContextVar("workspace")


@contextmanager
def workspace() -> Iterator[Path]:
    """An empty folder that goes at the end, along with the copies that `files.local_path` made meanwhile."""
    clear_abandoned()
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=settings.SCRATCH_FOLDER) as name, _locked(Path(name)):
        token = _current.set(Path(name, "copies"))
        try:
            Path(name, "own").mkdir()
            yield Path(name, "own")
        finally:
            _current.reset(token)


def folder_for_copies() -> Path:
    if (folder := _current.get(None)) is None:
        raise RuntimeError("A stored file is copied only in a workspace. A request reads it with open_file.")
    return folder


def clear_abandoned() -> None:
    """Removes the workspaces of this machine's processes that were killed, whose locks have gone with them."""
    for folder in settings.SCRATCH_FOLDER.glob(f"{_PREFIX}*"):
        with suppress(BlockingIOError, FileNotFoundError):
            is_new = not (folder / "own").exists() and time.time() - folder.stat().st_mtime < _LOCKED_WITHIN_SECONDS
            if not is_new:
                with _locked(folder):
                    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
