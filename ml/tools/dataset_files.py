"""Which files of a dataset count, and which video each comes from."""

import json
import re
from pathlib import Path, PurePath

from ml.errors import BadInputError

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff"}
TEXT_SUFFIXES = {".txt", ".json", ".yaml", ".yml", ".names", ".labels", ".xml"}
MOST_FILES = 500_000
MOST_FILE_BYTES = 100 * 10**6
MOST_LIST_BYTES = 10**6  # of a text file that can't hold an image
LONGEST_LABEL = 100
UNNAMED_VIDEO = "unnamed"

_LAYOUT = re.compile(r"(obj_)?(images?|jpegimages|labels?|annotations|train(ing)?|val(id(ation)?)?|test(ing)?)(_data)?")
_EXPORTED = re.compile(  # by Label Studio, and by Roboflow each time that a picture passes through it
    r"^(?!\d{8})[0-9a-f]{8}-|((_(jpe?g|png|bmp|webp|tiff?))?[._-]rf[._-][0-9a-z]{6,})+$"
)
_COPY = re.compile(r"( - copy| copy)?( \(\d+\))?$")
_FRAME = re.compile(r"[\W_]*((?<![a-z])(frame|image|img|f|t)|frame)?[\W_]*\d+(\.\d+)?(ms|s)?$")


def is_wanted(path: PurePath) -> bool:
    """For a path within the dataset."""
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return not is_hidden and path.suffix.lower() in IMAGE_SUFFIXES | TEXT_SUFFIXES


def video_of(image: Path) -> str:
    """The name less the frame's number or, if that is all, the folders: v01_75.jpg and v01/frame75.png are of v01.

    In doubt two videos are taken for one, which can't inflate a held-out score as the reverse would.
    """
    folders = [part for part in image.parent.parts if not _LAYOUT.fullmatch(part.lower())]
    name = _FRAME.sub("", _COPY.sub("", _EXPORTED.sub("", image.stem.lower()), count=1))
    return name or "/".join(folders).lower() or UNNAMED_VIDEO


def clean_label(text: str, path: Path) -> str:
    label = " ".join(re.sub(r"[\0-\x1f\x7f]", " ", text).split())
    if not 1 <= len(label) <= LONGEST_LABEL:
        raise BadInputError(f"{path} has a label that is empty or longer than {LONGEST_LABEL} characters.")
    return label


def read_text(folder: Path, path: Path) -> str:
    limit = MOST_FILE_BYTES if path.suffix.lower() in (".json", ".xml") else MOST_LIST_BYTES
    try:
        if (folder / path).stat().st_size > limit:
            raise BadInputError(f"{path} is over the limit of {limit // 10**6} MB.")
        content = (folder / path).read_bytes()
    except OSError as error:
        raise BadInputError(f"{path} can't be read: {error.strerror}.") from error
    try:
        return content.decode(json.detect_encoding(content))  # UTF-8, 16 or 32, with or without a byte order mark
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path} is not UTF-8 text. Save it again with that encoding.") from error
