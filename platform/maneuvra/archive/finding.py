"""Finding the videos in a folder tree, and the ones that a table's cell means."""

import os
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath

from ml.errors import BadInputError
from ml.video.formats import VIDEO_SUFFIXES, is_dicom
from ml.video.parts import natural_order

# What systems keep beside the user's files: deleted files, previews, and a DICOM disc's index.
_NOT_THE_USERS = re.compile(r"(?i)\..*|__macosx|\$recycle\.bin|#recycle|@eadir|system volume information|dicomdir")

Name = tuple[str, ...]


@dataclass(frozen=True)
class Archive:
    folder: Path
    videos: list[Path] = field(default_factory=list)
    unreadable: dict[Path, str] = field(default_factory=dict)

    def name(self, path: Path) -> str:
        """The path within the folder, as text that is safe to print and to store."""
        name = (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()
        return "".join(character if character.isprintable() else "\ufffd" for character in name)

    def meant_by(self, cell: str, beside: Path) -> list[Path]:
        """A video, or all those in a folder. `beside` is the folder of the table that has the cell."""
        for base in (self.folder, beside):
            path = Path(os.path.normpath(base / cell.replace("\\", "/")))
            if path in self._within:
                return self._within[path]
        wanted = _fold(cell)
        found = self._by_ending.get(wanted, set())
        if PureWindowsPath(cell).root:  # written on a machine that has the folder elsewhere
            endings = (wanted[start:] for start in range(len(wanted)))
            found = next(filter(None, (self._from_top(ending) for ending in endings)), set())
        if len(found) > 1:
            first, second = sorted(self.name(path) for path in found)[:2]
            raise BadInputError(f'"{cell}" could be {first} or {second}. Give its whole path within the folder.')
        return [video for path in found for video in self._within[path]]

    def _from_top(self, ending: Name) -> set[Path]:
        return {path for path in self._by_ending.get(ending, ()) if _fold(self.name(path)) == ending}

    @cached_property
    def _within(self) -> dict[Path, list[Path]]:
        """The videos of each video's path and of each folder below the top."""
        within = defaultdict(list)
        for video in self.videos:
            for path in (video, *video.parents[: len(video.parts) - len(self.folder.parts) - 1]):
                within[path].append(video)
        return dict(within)

    @cached_property
    def _by_ending(self) -> dict[Name, set[Path]]:
        """People leave out folders and suffixes, and Windows ignores the letter case."""
        paths = defaultdict(set)
        for path, videos in self._within.items():
            for form in {path, path.with_suffix("") if videos == [path] else path}:
                name = _fold(self.name(form))
                for start in range(len(name)):
                    paths[name[start:]].add(path)
        return dict(paths)


def find_videos(folder: Path, *, data: Path) -> Archive:
    """Leaves out the site's own `data` folder, which is full of videos."""
    if not folder.is_dir():
        raise BadInputError(f"{folder} is not a folder.")
    archive = Archive(folder.resolve())
    if archive.folder.is_relative_to(data.resolve() / "files"):
        raise BadInputError(f"{folder} holds the site's own files.")

    def note(error: OSError) -> None:
        archive.unreadable[Path(error.filename)] = f"It cannot be read: {error.strerror}."

    seen = {data.resolve() / "files", data.resolve() / "scratch"}
    for parent, folders, files in os.walk(archive.folder, onerror=note, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _NOT_THE_USERS.fullmatch(name))
        for path in (Path(parent, name) for name in files if not _NOT_THE_USERS.fullmatch(name)):
            try:
                if _is_video(path):
                    archive.videos.append(path)
            except OSError as error:
                note(error)
    if not archive.videos:
        raise BadInputError(f"{folder} has no videos that can be read, such as MP4, MOV, AVI, MKV, MPEG or DICOM.")
    archive.videos.sort(key=natural_order)
    return archive


def _is_video(path: Path) -> bool:
    """DICOM files often have no suffix."""
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return path.is_file() or not path.exists()  # a broken link is worth a mention
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return is_dicom(file)


def _fold(name: str) -> Name:
    return tuple(re.findall(r"[^/\\]+", unicodedata.normalize("NFC", name).casefold()))
