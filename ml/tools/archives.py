"""Unpacks an uploaded dataset. Only images and text come out, and none of it is ever executed or unpickled."""

import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.tools.dataset_files import MOST_FILE_BYTES, MOST_FILES, is_wanted

MOST_BYTES = 20 * 10**9


def unpack_dataset(archive: Path, folder: Path, progress: Progress = ignore_progress) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = _wanted_members(opened)
            folder.mkdir(parents=True, exist_ok=True)
            if sum(member.file_size for member in members.values()) > shutil.disk_usage(folder).free:
                raise BadInputError("The disk has too little room to unpack the dataset.")
            for done, (path, member) in enumerate(members.items(), 1):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                # zipfile stops at the stated size, and a link comes out as a plain file.
                with opened.open(member) as source, (folder / path).open("wb") as target:
                    shutil.copyfileobj(source, target)
                progress(done / len(members))
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
        raise BadInputError("The dataset is damaged, or is not a zip file.") from error
    except OSError as error:
        raise BadInputError(f"The dataset can't be unpacked: {error.strerror or error}.") from error


def check_packing(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & 1:
        raise BadInputError("The zip file has a password. Pack it again without one.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInputError("The zip file uses an unusual compression. Pack it again with Deflate, the usual one.")


def _wanted_members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    members = {}
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))  # older Windows tools write backslashes
        if member.is_dir() or not is_wanted(path):  # which also leaves out any path with ".."
            continue
        check_packing(member)
        if member.file_size > MOST_FILE_BYTES:
            raise BadInputError(f"{path} is over the limit of {MOST_FILE_BYTES // 10**6} MB for a file.")
        members[path] = member
    if len(members) > MOST_FILES or sum(member.file_size for member in members.values()) > MOST_BYTES:
        raise BadInputError(f"A dataset may unpack to at most {MOST_FILES:,} files and {MOST_BYTES // 10**9} GB.")
    if not members and any(name.lower().endswith(".zip") for name in archive.namelist()):
        raise BadInputError("The zip file holds other zip files. Unpack those, and pack their folders as one.")
    if not members:
        raise BadInputError("The zip file holds no images and no labels.")
    return members
