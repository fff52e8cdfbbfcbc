"""A backup's folder, and the list of checksums that makes it one.

`SHA256SUMS` names the stored files, then the tables, and last the description, so a list that is cut off shows.
It is replaced in one step, and until then the folder is still the earlier backup.
"""

import hashlib
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from uuid import UUID

import msgspec

from apps.core.stores import BLOCK_BYTES, flush
from maneuvra.backup.copying import Meter, several_at_once
from ml.errors import BadInputError
from ml.progress import Progress

FORMAT = 1
LIST = "SHA256SUMS"
FILES = "files/"
ABOUT = "about.json"
_LINE = re.compile(r"([0-9a-f]{64})  (.+)\n")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class About:
    format: int
    release: str
    made_at: datetime
    migrations: list[tuple[str, str]]
    organizations: list[UUID]
    tables: dict[str, Table]
    files: int
    bytes: int


@dataclass(frozen=True)
class Listed:
    path: str  # within the backup
    sha256: str

    @property
    def name(self) -> str:
        """In the store."""
        return self.path.removeprefix(FILES)


@dataclass(frozen=True)
class Backup:
    folder: Path
    database: Path
    about: About

    def stored_files(self) -> Iterator[Listed]:
        return (listed for listed in _read_list(self.folder) if listed.path.startswith(FILES))

    def verify(self, progress: Progress) -> None:
        """Reads every byte."""
        meter = Meter(self.about.bytes, progress)
        checked = several_at_once(lambda one: is_intact(self.folder, one, meter), _read_list(self.folder), meter)
        unlisted = {f"{self.database.name}/{table}.gz" for table in self.about.tables}
        faults, count = [], 0
        for listed, intact in checked:
            count += listed.path.startswith(FILES)
            unlisted.discard(listed.path)
            if not intact:
                faults.append(listed.path)
        if unlisted or count != self.about.files:
            faults.append(LIST)
        if faults:
            raise damaged(self.folder, faults)


def damaged(folder: Path, paths: list[str]) -> BadInputError:
    more = f", and {len(paths) - 5:,} more" if len(paths) > 5 else ""
    return BadInputError(f"The backup in {folder} is damaged. Missing or changed: {', '.join(paths[:5])}{more}.")


def is_plain(name: str) -> bool:
    """Whether it stays within its folder, and on its line of the list."""
    return name.isprintable() and "\\" not in name and not {"", ".", ".."} & set(name.split("/"))


def read_blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb", buffering=0) as file:
        yield from iter(partial(file.read, BLOCK_BYTES), b"")


def checksum(blocks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
    return digest.hexdigest()


def is_intact(folder: Path, listed: Listed, meter: Meter) -> bool:
    try:
        return checksum(meter.count(read_blocks(folder / listed.path))) == listed.sha256
    except OSError:
        return False


def open_backup(folder: Path) -> Backup:
    """Reads only the list and the description."""
    if not (folder / LIST).is_file():
        raise BadInputError(f"{folder} holds no finished backup: it has no {LIST}.")
    last = deque(_read_list(folder), maxlen=1)
    path = folder / last[0].path if last else folder
    if path.name != ABOUT or path.parent.parent != folder:
        raise damaged(folder, [LIST])
    if not path.is_file() or checksum(read_blocks(path)) != last[0].sha256:
        raise damaged(folder, [last[0].path])
    said = msgspec.json.decode(path.read_bytes())
    if said["format"] != FORMAT:
        raise BadInputError(
            f"This backup is of Maneuvra {said['release']}. Restore it with that release or a later one."
        )
    return Backup(folder, path.parent, msgspec.convert(said, About))


def finish_backup(database: Path, stored: Iterable[Listed], about: About) -> Backup:
    folder = database.parent
    (database / ABOUT).write_bytes(msgspec.json.format(msgspec.json.encode(about)))
    own = sorted(database.iterdir(), key=lambda path: (path.name == ABOUT, path.name))
    with (database / LIST).open("w", encoding="utf-8") as file:
        file.writelines(f"{listed.sha256}  {listed.path}\n" for listed in stored)
        file.writelines(f"{checksum(read_blocks(path))}  {path.relative_to(folder)}\n" for path in own)
    for path in (*own, database / LIST, database):
        flush(path)
    (database / LIST).replace(folder / LIST)
    flush(folder)
    return Backup(folder, database, about)


def _read_list(folder: Path) -> Iterator[Listed]:
    with (folder / LIST).open(encoding="utf-8", errors="replace") as file:
        for line in file:
            if not (found := _LINE.fullmatch(line)) or not is_plain(found[2]):
                raise damaged(folder, [LIST])
            yield Listed(found[2], found[1])
