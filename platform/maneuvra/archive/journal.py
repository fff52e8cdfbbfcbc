"""What an import notes in the data folder, so that the next can go on wherever it was stopped."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from apps.cases.models import Case
from apps.core import files
from apps.recordings.models import Recording
from ml.errors import BadInputError


class Journal:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._lock = FileLock(folder / "lock")
        self._copying = folder / "copying"
        self._log = folder / "checksums"
        self._log.touch()
        lines = (line.split() for line in self._log.read_text().splitlines())
        self._checksums = {words[0]: words[1] for words in lines if len(words) == 2 and len(words[1]) == 64}

    def checksum(self, path: Path) -> str | None:
        """The file's SHA-256, if it was worked out before and the file has not changed since."""
        return self._checksums.get(fingerprint(path))

    def note_checksum(self, path: Path, before: str, sha256: str) -> None:
        """`before` is the file's fingerprint from before it was read."""
        if fingerprint(path) != before:
            raise BadInputError("It changed while it was read. Import it when it is complete.")
        self._checksums[before] = sha256
        with self._log.open("a") as log:
            log.write(f"\n{before} {sha256}")  # the newline first, which also ends a line that a kill cut off

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Two imports at once could each add the same video."""
        try:
            self._lock.acquire(timeout=0)
        except Timeout as error:
            raise BadInputError("Another import is copying videos to this site. Try again after it.") from error
        try:
            self._drop_unfinished_copy()
            yield
        finally:
            self._lock.release()

    @contextmanager
    def copying(self, recording: Recording) -> Iterator[None]:
        """Unless the recording's row is saved, its files are deleted: at the end or, after a kill, by the next."""
        self._copying.write_text(f"{recording.case_id} {recording.pk}")
        try:
            yield
        finally:
            self._drop_unfinished_copy()

    def _drop_unfinished_copy(self) -> None:
        if self._copying.exists() and (ids := self._copying.read_text().split()):
            case = Case(pk=ids[0])
            if not Case.objects.filter(pk=case.pk).exists():
                files.delete_on_commit(case.folder)
            elif not Recording.objects.filter(pk=ids[1]).exists():
                files.delete_on_commit(Recording(pk=ids[1], case=case).folder)
        self._copying.unlink(missing_ok=True)


def fingerprint(path: Path) -> str:
    """Stands for a file as it is now. It is a hash, since a path may name a patient."""
    status = path.stat()
    return hashlib.sha256(os.fsencode(f"{path} {status.st_size} {status.st_mtime_ns}")).hexdigest()[:32]
