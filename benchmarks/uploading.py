"""A tus upload against copying and hashing the same file, into a folder and into an S3 store."""

import hashlib
import os
import tempfile
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.figures import Figure, seconds_for
from tests.running_site import Api, Site, wait_until
from tests.services import SeaweedFS

MEBIBYTES = 1024
ROUNDS = 3
BLOCK_BYTES = 1024**2
CHUNKS = {
    "in one request": MEBIBYTES * 1024**2,
    "in the browser's chunks": 128 * 1024**2,
    "in chunks of 16 MiB": 16 * 1024**2,
}
TUS = {"Tus-Resumable": "1.0.0"}


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "noise.mp4")
        with path.open("wb") as file:
            file.writelines(os.urandom(BLOCK_BYTES) for _ in range(MEBIBYTES))
            os.fsync(file.fileno())
        yield from _compare("a folder", path, partial(_copy_to_folder, path), {})
        if SeaweedFS.find():
            with SeaweedFS() as store:
                yield from _compare("S3", path, partial(_copy_to_bucket, path, store), store.environment)


def _compare(where: str, path: Path, copy_and_hash: Callable[[], str], variables: dict[str, str]) -> Iterator[Figure]:
    """In turns, so that both meet the same load. The upload is done when its recording has its checksum."""
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    copies: list[float] = []
    uploads: dict[str, list[tuple[float, float]]] = {how: [] for how in CHUNKS}
    with tempfile.TemporaryDirectory() as folder, Site(folder, **variables) as site:
        api = site.start().api("owner")
        _time_upload(api, path, CHUNKS["in the browser's chunks"], checksum)  # the workers start meanwhile
        for _ in range(ROUNDS):
            copies.append(seconds_for(copy_and_hash))
            for how, chunk_bytes in CHUNKS.items():
                uploads[how].append(_time_upload(api, path, chunk_bytes, checksum))
    yield Figure(f"copy into {where} and hash, with no server", path.stat().st_size / 1e6 / median(copies), "MB/s")
    for how, times in uploads.items():
        sent, hashed = (median(copies) / median(each) for each in zip(*times, strict=True))
        yield Figure(f"tus into {where}, {how}, until acknowledged", sent, "of that speed", 0.5)
        yield Figure(f"tus into {where}, {how}, until joined and hashed", hashed, "of that speed", 0.5)


def _copy_to_folder(path: Path) -> str:
    """In one pass, and flushed to the disk as an upload is."""
    digest = hashlib.sha256()
    with path.open("rb") as source, tempfile.TemporaryFile(dir=path.parent) as copy:
        while block := source.read(BLOCK_BYTES):
            digest.update(block)
            copy.write(block)
        copy.flush()
        os.fsync(copy.fileno())
    return digest.hexdigest()


def _copy_to_bucket(path: Path, store: SeaweedFS) -> str:
    """With boto3's own transfer, which uses ten threads."""
    store.client.upload_file(str(path), store.bucket, "copy")
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _time_upload(api: Api, path: Path, chunk_bytes: int, checksum: str) -> tuple[float, float]:
    case = api.create("cases/")
    said = {"case": case["id"], "filename": path.name}
    metadata = ",".join(f"{key} {b64encode(value.encode()).decode()}" for key, value in said.items())
    headers = TUS | {"Upload-Length": str(path.stat().st_size), "Upload-Metadata": metadata}
    url = api.post("uploads/", headers=headers).headers["Location"]
    sent = seconds_for(lambda: _send(api, url, path, chunk_bytes))
    recording = url.replace("uploads", "recordings")
    hashed = sent + seconds_for(lambda: wait_until(lambda: api.json(recording)["sha256"], pause=0.05))
    assert api.json(recording)["sha256"] == checksum
    api.settled(case)
    api.delete(f"cases/{case['id']}/")
    return sent, hashed


def _send(api: Api, url: str, path: Path, chunk_bytes: int) -> None:
    """By sendfile, since this client shares the server's cores."""
    size, server = path.stat().st_size, HTTPConnection(urlsplit(api.site.url).netloc)
    headers = TUS | {"Authorization": f"Bearer {api.token}", "Content-Type": "application/offset+octet-stream"}
    with path.open("rb") as file:
        for offset in range(0, size, chunk_bytes):
            length = min(chunk_bytes, size - offset)
            server.request(
                "PATCH", url, headers=headers | {"Upload-Offset": str(offset), "Content-Length": str(length)}
            )
            server.sock.sendfile(file, offset, length)
            answer = server.getresponse()
            assert (answer.read(), answer.status) == (b"", 204)
    server.close()
