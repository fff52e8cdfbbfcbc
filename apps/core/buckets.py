"""The store in an S3 bucket. Only a site that has one imports this."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from http import HTTPStatus
from typing import Any, BinaryIO

from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage
from urllib3.exceptions import HTTPError

from apps.core.stores import BLOCK_BYTES, Entry, StorageUnavailableError

PART_BYTES = 16 * 1024**2  # a file may have 10,000 parts
READ_AHEAD_BYTES = 64 * 1024
CLIENT = Config(
    connect_timeout=4,
    read_timeout=10,
    retries={"mode": "standard", "total_max_attempts": 2},
    max_pool_connections=64,
    proxies={},  # the files go to the store and through no other machine
    s3={"addressing_style": "path"},
    signature_version="s3v4",
    # Not every store knows the newer checksums. The signature or TLS guards what is sent.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
# With no threads, an upload holds one part at a time, and its source is read by the thread that made it.
TRANSFER = TransferConfig(multipart_threshold=PART_BYTES, multipart_chunksize=PART_BYTES, use_threads=False)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = error.response["Error"].get("Code")
        if code in ("NoSuchKey", "404"):
            raise FileNotFoundError("The file is not in the store.") from error
        raise StorageUnavailableError(f"The file store answered {code}.") from error
    except (BotoCoreError, HTTPError) as error:
        raise StorageUnavailableError("The file store does not answer.") from error


def _status(error: ClientError) -> int:
    return int(error.response["ResponseMetadata"]["HTTPStatusCode"])


class BucketStore(S3Storage):  # type: ignore[misc]
    """django-storages downloads a whole object to open it, so reading is done here, by Range."""

    def __init__(self, **options: Any) -> None:
        super().__init__(client_config=CLIENT, transfer_config=TRANSFER, security_token=None, **options)
        os.register_at_fork(after_in_child=lambda: self.__dict__.pop("client", None))

    @cached_property
    def client(self) -> Any:
        """One for all of a process's threads. Its first use makes the bucket, if there is none."""
        session = self._create_session()
        client = session.client("s3", self.region_name, endpoint_url=self.endpoint_url, config=self.client_config)
        try:
            client.head_bucket(Bucket=self.bucket_name)
        except ClientError as error:
            if _status(error) != HTTPStatus.NOT_FOUND:
                raise
            self._make_bucket(client)
        return client

    def _make_bucket(self, client: Any) -> None:
        region = {"CreateBucketConfiguration": {"LocationConstraint": self.region_name}}
        try:
            client.create_bucket(Bucket=self.bucket_name, **({} if self.region_name == "us-east-1" else region))
        except ClientError as error:
            if _status(error) != HTTPStatus.CONFLICT:  # another process was first
                raise

    def _where(self, name: str) -> dict[str, str]:
        return {"Bucket": self.bucket_name, "Key": self._normalize_name(name)}

    def _save(self, name: str, content: "File[bytes]") -> str:
        with _translated():
            source = io.BufferedReader(_Joined(content.chunks(BLOCK_BYTES)))
            self.client.upload_fileobj(source, **self._where(name), Config=self.transfer_config)
        return name

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        return File(self.reader(name), name)

    def size(self, name: str) -> int:
        with _translated():
            return int(self.client.head_object(**self._where(name))["ContentLength"])

    def exists(self, name: str) -> bool:
        try:
            self.size(name)
        except FileNotFoundError:
            return False
        return True

    def reader(self, name: str) -> BinaryIO:
        return io.BufferedReader(_Ranges(self, name), READ_AHEAD_BYTES)

    def blocks(self, name: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """A store hangs up on a slow reader, so a read that breaks off goes on from where it was."""
        while stop is None or start < stop:
            asked_from = start
            try:
                for block in self._get(name, start, stop):
                    start += len(block)
                    yield block
                return
            except StorageUnavailableError:
                if start == asked_from:
                    raise

    def _get(self, name: str, start: int, stop: int | None) -> Iterator[bytes]:
        part = {"Range": f"bytes={start}-{'' if stop is None else stop - 1}"} if start or stop else {}
        with _translated():
            try:
                body = self.client.get_object(**self._where(name), **part)["Body"]
            except ClientError as error:
                if _status(error) == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # past the end
                    return
                raise
            with closing(body):
                yield from body.iter_chunks(BLOCK_BYTES)

    def walk(self, folder: str) -> Iterator[Entry]:
        root = f"{self.location}/" if self.location else ""
        prefix = f"{root}{folder}/" if folder else root
        for found in self._list("list_objects_v2", "Contents", prefix):
            if not found["Key"].endswith("/"):  # some stores list their folders
                yield Entry(found["Key"].removeprefix(root), found["Size"], found["ETag"])

    def remove(self, name: str) -> None:
        key = self._normalize_name(name)
        with _translated():
            for begun in list(self._list("list_multipart_uploads", "Uploads", key)):  # by a writer that was killed
                if f"{begun['Key']}/".startswith(f"{key}/"):
                    self._abort(begun)
            for inner in [entry.name for entry in self.walk(name)] or [name]:
                self.client.delete_object(**self._where(inner))

    def _abort(self, begun: dict[str, str]) -> None:
        try:
            self.client.abort_multipart_upload(Bucket=self.bucket_name, Key=begun["Key"], UploadId=begun["UploadId"])
        except ClientError as error:
            if _status(error) != HTTPStatus.NOT_FOUND:
                raise

    def _list(self, operation: str, field: str, prefix: str) -> Iterator[dict[str, Any]]:
        with _translated():
            for page in self.client.get_paginator(operation).paginate(Bucket=self.bucket_name, Prefix=prefix):
                yield from page.get(field, ())

    def place(self, name: str) -> None:
        return None

    def check(self) -> None:
        with _translated():
            self.client.list_objects_v2(Bucket=self.bucket_name, Prefix=self.location, MaxKeys=1)


class _Joined(io.RawIOBase):
    """Blocks as a file that is read once."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._blocks, b""))
        taken, self._rest = self._rest[: len(buffer)], self._rest[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)


class _Ranges(io.RawIOBase):
    """An object as a file, of which each read is one request."""

    def __init__(self, store: BucketStore, name: str) -> None:
        self._store, self._name, self._position = store, name, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        origin = self._store.size(self._name) if whence == os.SEEK_END else self._position * (whence == os.SEEK_CUR)
        if origin + offset < 0:
            raise OSError("A file has nothing before its start.")
        self._position = origin + offset
        return self._position

    def readinto(self, buffer: Any) -> int:
        start = self._position
        for block in self._store.blocks(self._name, start, start + len(buffer)):
            buffer[self._position - start : self._position - start + len(block)] = block
            self._position += len(block)
        return self._position - start

    def readall(self) -> bytes:
        rest = b"".join(self._store.blocks(self._name, self._position))
        self._position += len(rest)
        return rest
