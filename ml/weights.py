"""Pretrained weights, which lie in one folder. Nothing downloads them until an admin asks."""

import http.client
import tempfile
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal
from urllib.parse import urlsplit

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress, part_of

WeightsName = Literal["x3d", "tools", "pose"]

TIMEOUT_SECONDS = 20
_BLOCK_BYTES = 1 << 18
_CHECKPOINT_STARTS = (b"PK\x03\x04", b"\x80\x02")  # the two formats that torch.save has had


@dataclass(frozen=True)
class Published:
    """A checkpoint at its makers' address."""

    title: str
    url: str
    max_megabytes: int

    @property
    def filename(self) -> str:
        return self.url.rpartition("/")[2]


PUBLISHED: dict[WeightsName, Published] = {
    "x3d": Published(
        "X3D-M, trained on Kinetics", "https://dl.fbaipublicfiles.com/pytorchvideo/model_zoo/kinetics/X3D_M.pyth", 200
    ),
    "tools": Published(
        "YOLO11n, trained on COCO", "https://github.com/ultralytics/assets/releases/download/v8.4.0/yolo11n.pt", 50
    ),
    "pose": Published(
        "YOLO11n-pose, trained on COCO",
        "https://github.com/ultralytics/assets/releases/download/v8.4.0/yolo11n-pose.pt",
        50,
    ),
}


def find_weights(folder: Path, name: WeightsName) -> Path | None:
    """The file, whether it was fetched or put there by hand."""
    path = folder / PUBLISHED[name].filename
    return path if path.is_file() and _is_checkpoint(path) else None


def fetch_weights(folder: Path, progress: Progress = ignore_progress) -> list[Path]:
    """Downloads the files that the folder lacks, and returns them. One that fails does not stop the others."""
    missing = [published for name, published in PUBLISHED.items() if find_weights(folder, name) is None]
    failures = []
    for index, published in enumerate(missing):
        try:
            _fetch(published, folder, part_of(progress, index, len(missing)))
        except BadInputError as error:
            failures.append(f"{error} You can also get {published.url} on another machine, and put it in {folder}.")
    if failures:
        raise BadInputError("\n".join(failures))
    return [folder / published.filename for published in missing]


def _is_checkpoint(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4).startswith(_CHECKPOINT_STARTS)


def _fetch(published: Published, folder: Path, progress: Progress) -> None:
    """The file gets its name only once it is whole."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fetching-", dir=folder) as scratch:
            path = Path(scratch, published.filename)
            with path.open("wb") as file:
                _download(published, file, progress)
            if not _is_checkpoint(path):
                raise BadInputError(f"What came for {published.filename} is no checkpoint. A proxy may have answered.")
            path.replace(folder / published.filename)
    except OSError as error:
        raise BadInputError(f"{published.filename} cannot be saved: {error.strerror}.") from error


def _download(published: Published, file: IO[bytes], progress: Progress) -> None:
    limit = published.max_megabytes * 1_000_000
    host = urlsplit(published.url).hostname
    try:
        with urllib.request.urlopen(published.url, timeout=TIMEOUT_SECONDS) as response:
            stated = response.length or 0
            while max(stated, file.tell()) <= limit and (block := response.read(_BLOCK_BYTES)):
                file.write(block)
                progress(min(file.tell() / (stated or limit), 1.0))
    except urllib.error.HTTPError as error:
        raise BadInputError(f"{host} refused {published.filename}, with HTTP status {error.code}.") from error
    except (urllib.error.URLError, http.client.HTTPException, TimeoutError, ConnectionError) as error:
        raise BadInputError(
            f"{host} cannot be reached ({getattr(error, 'reason', error)}). "
            "This machine may have no internet, or need a proxy in HTTPS_PROXY."
        ) from error
    if max(stated, file.tell()) > limit:
        raise BadInputError(f"What came for {published.filename} is over the limit of {published.max_megabytes} MB.")
    if file.tell() < stated:
        raise BadInputError(f"The download of {published.filename} broke off. Try again.")
