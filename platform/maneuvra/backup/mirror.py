"""A backup's copies of the stored files. A catalogue remembers them, so that each is copied once."""

import os
import shutil
import sqlite3
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from apps.core import files
from apps.core.pretrained import stored_name
from apps.core.stores import Entry, FolderStore, flush
from maneuvra.backup.contents import FILES, Listed, is_intact, is_plain, read_blocks
from maneuvra.backup.copying import Meter, several_at_once
from ml.progress import Progress
from ml.weights import PUBLISHED, find_weights

CATALOGUE = "catalogue.sqlite3"
# A copy is `final` once a finished backup has it. A stored name never gets other contents, so whatever becomes of
# the stored file after that is damage, and must not reach the copy.
_TABLES = """
    CREATE TABLE IF NOT EXISTS copies (name TEXT PRIMARY KEY, size INT, stamp TEXT, sha256 TEXT, final INT)
        WITHOUT ROWID;
    ATTACH '' AS now;
    CREATE TABLE now.wanted (name TEXT PRIMARY KEY, size INT, stamp TEXT) WITHOUT ROWID;
    CREATE TABLE now.originals (name TEXT PRIMARY KEY, sha256 TEXT, recording TEXT) WITHOUT ROWID;
"""
_LACKING = """
    CREATE TABLE now.lacking AS SELECT wanted.* FROM wanted LEFT JOIN copies USING (name)
    WHERE copies.name IS NULL OR NOT final AND (copies.size, copies.stamp) != (wanted.size, wanted.stamp)
"""


class Mirror:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copies = FolderStore(folder / FILES)
        self._partial = folder / "partial"
        self._db = sqlite3.connect(folder / CATALOGUE)
        self._db.executescript(_TABLES)
        self._weights = {
            stored_name(name): path for name in PUBLISHED if (path := find_weights(settings.WEIGHTS_DIR, name))
        }
        shutil.rmtree(self._partial, ignore_errors=True)
        self._partial.mkdir()
        self.copied = 0

    def close(self) -> None:
        self._db.commit()
        self._db.close()
        shutil.rmtree(self._partial, ignore_errors=True)

    def forget_damaged(self, progress: Progress | None) -> None:
        """Those of the wrong size or, given a `progress`, with the wrong checksum. They are then copied again."""
        copies = self._db.execute("SELECT name, size FROM copies")
        self._forget([name for name, size in copies if self._size_of_copy(name) != size])
        if progress:
            meter = Meter(self._db.execute("SELECT total(size) FROM copies").fetchone()[0], progress)
            rows = (
                Listed(FILES + name, sha256) for name, sha256 in self._db.execute("SELECT name, sha256 FROM copies")
            )
            checked = several_at_once(lambda listed: is_intact(self._folder, listed, meter), rows, meter)
            self._forget([listed.name for listed, intact in checked if not intact])

    def list_store(self) -> None:
        """All that is there is wanted, and so are this machine's pretrained weights."""
        self._db.execute("DELETE FROM wanted")
        entries = ((one.name, one.size, one.stamp) for one in files.store.walk("") if is_plain(one.name))
        self._db.executemany("INSERT OR REPLACE INTO wanted VALUES (?, ?, ?)", entries)
        weights = [(name, path.stat().st_size, str(path.stat().st_mtime_ns)) for name, path in self._weights.items()]
        self._db.executemany("INSERT OR REPLACE INTO wanted VALUES (?, ?, ?)", weights)

    def leave_out(self, names: Iterable[str]) -> None:
        """Files, or folders with all in them."""
        ranges = ((name, f"{name}/", f"{name}0") for name in names)  # "0" follows "/"
        self._db.executemany("DELETE FROM wanted WHERE name = ? OR name > ? AND name < ?", ranges)

    def copy_wanted(self, progress: Progress) -> None:
        self._db.execute("DROP TABLE IF EXISTS lacking")
        self._db.execute(_LACKING)
        meter = Meter(self._db.execute("SELECT total(size) FROM lacking").fetchone()[0], progress)
        lacking = (Entry(*row) for row in self._db.execute("SELECT * FROM lacking"))
        committed = time.monotonic()
        for entry, copy in several_at_once(lambda entry: self._copy(entry.name, meter), lacking, meter):
            if copy is None:
                self._db.execute("DELETE FROM wanted WHERE name = ?", [entry.name])
                continue
            row = entry.name, copy.length, entry.stamp, copy.sha256.hexdigest()
            self._db.execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?, 0)", row)
            self.copied += 1
            if time.monotonic() - committed > 5:  # a backup that is killed goes on from here
                self._db.commit()
                committed = time.monotonic()

    def expect_originals(self, originals: Iterable[tuple[str, str, str]]) -> None:
        """Each is a name, the checksum taken at its upload, and its recording's id."""
        self._db.executemany("INSERT OR REPLACE INTO originals VALUES (?, ?, ?)", originals)

    def lacks_all_originals(self) -> bool:
        query = "SELECT count(*), count(wanted.name) FROM originals LEFT JOIN wanted USING (name)"
        expected, found = self._db.execute(query).fetchone()
        return bool(expected and not found)

    def check_originals(self) -> list[str]:
        """The recordings whose original the store has lost or changed. An earlier copy of such a file is kept."""
        faulty = self._db.execute("""
            SELECT recording FROM originals LEFT JOIN wanted USING (name) LEFT JOIN copies USING (name)
            WHERE wanted.size IS NOT copies.size OR copies.sha256 IS NOT originals.sha256
        """).fetchall()
        self._db.execute(
            "INSERT OR IGNORE INTO wanted SELECT name, size, stamp FROM copies JOIN originals USING (name)"
        )
        return [recording for (recording,) in faulty]

    def totals(self) -> tuple[int, int]:
        """Files and bytes."""
        count, size = self._db.execute(
            "SELECT count(*), sum(copies.size) FROM wanted JOIN copies USING (name)"
        ).fetchone()
        return count, size or 0

    def listed(self) -> Iterator[Listed]:
        for name, sha256 in self._db.execute("SELECT name, sha256 FROM wanted JOIN copies USING (name) ORDER BY name"):
            yield Listed(FILES + name, sha256)

    def settle(self) -> None:
        """Once the backup is finished: removes the copies of what has been deleted."""
        self._db.execute("DELETE FROM copies WHERE name NOT IN (SELECT name FROM wanted)")
        self._db.execute("""
            UPDATE copies SET final = 1 WHERE NOT final AND name NOT LIKE 'weights/%'
            AND NOT EXISTS (SELECT 1 FROM originals WHERE name = copies.name AND sha256 != copies.sha256)
        """)
        self._db.commit()
        for entry in self._copies.walk(""):
            if not self._db.execute("SELECT 1 FROM copies WHERE name = ?", [entry.name]).fetchone():
                self._copies.remove(entry.name)
                with suppress(OSError):  # as far up as they are empty
                    os.removedirs(self._copies.place(entry.name).parent)

    def _forget(self, names: list[str]) -> None:
        self._db.executemany("DELETE FROM copies WHERE name = ?", zip(names))

    def _size_of_copy(self, name: str) -> int | None:
        try:
            return os.stat(f"{self._folder}/{FILES}{name}").st_size  # noqa: PTH116 (a Path costs more than the call)
        except FileNotFoundError:
            return None

    def _copy(self, name: str, meter: Meter) -> files.Stream | None:
        """None if it has been deleted since it was listed."""
        source = read_blocks(self._weights[name]) if name in self._weights else files.store.blocks(name)
        content = files.Stream(meter.count(source))
        partial, target = self._partial / uuid.uuid4().hex, self._folder / FILES / name
        with partial.open("wb") as file:
            try:
                file.writelines(content.chunks())
            except FileNotFoundError:
                return None
        flush(partial)
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.replace(target)
        flush(target.parent)
        return content
