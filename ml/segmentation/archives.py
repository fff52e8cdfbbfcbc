"""A model or a detector as one zip file, for another site. Nothing here imports torch or reads the weights."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import IO, TypeVar

import msgspec

from ml.errors import BadInputError
from ml.segmentation.card import CARD, FORMAT_VERSION, WEIGHTS
from ml.tools.archives import check_packing

NOTE = "archive.json"
MOST_BYTES = {CARD: 4 * 10**6, NOTE: 10**6, WEIGHTS: 500 * 10**6}
MOST_ARCHIVE_BYTES = sum(MOST_BYTES.values())
MOST_SHRINKING = 100  # learnt weights hardly shrink at all
PICKLES = {".pt", ".pth", ".pkl", ".pickle", ".ckpt", ".bin", ".joblib", ".npy", ".npz"}

Decoded = TypeVar("Decoded")


@dataclass(frozen=True)
class Note:
    """What the exporting site knows beyond the card. A zip of a folder from `maneuvra train` has none."""

    format_version: int = FORMAT_VERSION
    simulated: bool = False
    names: dict[str, str] = field(default_factory=dict)  # what the card's labels are called now


@dataclass(frozen=True)
class Contents:
    is_detector: bool
    simulated: bool
    names: dict[str, str]  # for each of the card's labels


@dataclass(frozen=True)
class _Version:
    format_version: int


@dataclass(frozen=True)
class _Heading:
    labels: list[str]
    architecture: str | None = None  # only a detector's card has it


def write_archive(folder: Path, note: Note, target: IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        archive.writestr(NOTE, msgspec.json.format(msgspec.json.encode(note)))
        for name in (CARD, WEIGHTS):
            archive.write(folder / name, name)


def inspect_archive(file: IO[bytes] | Path) -> Contents:
    with _opened(file) as (archive, members):
        heading = _decode(archive, members[CARD], _Heading)
        note = _decode(archive, members[NOTE], Note) if NOTE in members else Note()
    names = {label: note.names.get(label, label) for label in heading.labels}
    return Contents(heading.architecture is not None, note.simulated, names)


def unpack_archive(file: Path, folder: Path) -> None:
    """Writes the card and the weights under their own names, so no path in the archive is ever used."""
    folder.mkdir()
    with _opened(file) as (archive, members):
        for name in (CARD, WEIGHTS):
            with archive.open(members[name]) as source, (folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)  # zipfile stops at the stated size


@contextmanager
def _opened(file: IO[bytes] | Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive, _members(archive)
    except BadInputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError) as error:
        raise BadInputError("This is not a zip file, or it is cut off or damaged. Export the model again.") from error


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """They may lie in a folder, beside other files, as when the archive was unpacked and packed again."""
    members: dict[str, zipfile.ZipInfo] = {}
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts:
            raise BadInputError(f"The archive has a path that leads out of it: {member.filename[:100]}")
        if path.suffix.lower() in PICKLES:
            raise BadInputError(f"{path.name[:100]} may be a pickle, which can run code. Only {WEIGHTS} is accepted.")
        if path.name in members:
            raise BadInputError(f"The archive has more than one {path.name}. It must hold one model.")
        if path.name in MOST_BYTES:
            _check_size(path.name, member)
            members[path.name] = member
    if missing := [name for name in (CARD, WEIGHTS) if name not in members]:
        raise BadInputError(f"This is not a model's archive: it has no {' and no '.join(missing)}.")
    return members


def _check_size(name: str, member: zipfile.ZipInfo) -> None:
    check_packing(member)
    if member.file_size > MOST_BYTES[name]:
        raise BadInputError(f"{name} would unpack to more than the limit of {MOST_BYTES[name] // 10**6} MB.")
    if member.file_size > max(MOST_BYTES[CARD], MOST_SHRINKING * member.compress_size):
        raise BadInputError(f"{name} would unpack to over {MOST_SHRINKING} times its size, which no real model does.")


def _decode(archive: zipfile.ZipFile, member: zipfile.ZipInfo, kind: type[Decoded]) -> Decoded:
    with archive.open(member) as file:
        content = file.read(member.file_size)  # with no size, it would inflate all there is before it looked
    try:
        text = content.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).format_version
        if version == FORMAT_VERSION:
            return msgspec.json.decode(text, type=kind)
    except (UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"The archive's {PureWindowsPath(member.filename).name} is damaged: {error}.") from error
    raise BadInputError(
        f"The archive has format {version}, and this site reads format {FORMAT_VERSION}. "
        "Both sites need the same version of Maneuvra."
    )
