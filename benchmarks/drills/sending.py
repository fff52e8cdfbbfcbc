"""Clients that do what the API asks of any client: they retry, with an idempotency key or from the tus offset."""

import threading
import time
import uuid
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import requests
from urllib3 import encode_multipart_formdata

from benchmarks.drills.parcels import Parcel
from tests.running_site import Api

AT_ONCE = 12
RETRY_SECONDS = 1
CUT = 0  # in place of a status: the connection broke
TUS = {"Tus-Resumable": "1.0.0"}


class SlowBody:
    """It stalls halfway, as on a real network, so that a fault finds requests under way."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    def __len__(self) -> int:
        return len(self.content)

    def __iter__(self) -> Iterator[bytes]:
        yield self.content[: len(self) // 2]
        time.sleep(0.3)
        yield self.content[len(self) // 2 :]


class Senders:
    def __init__(self, api: Api, case_fields: dict[str, Any]) -> None:
        self.api, self.case_fields = api, case_fields
        self.refusals: list[tuple[int, str]] = []  # the status and the body
        self.bodies_under_way: set[Api] = set()
        self.stop = threading.Event()
        self._turns = threading.Semaphore(AT_ONCE)

    def statuses(self) -> Counter[int]:
        return Counter(status for status, _ in list(self.refusals))

    def send(self, parcel: Parcel, pause: Callable[[], object] = lambda: None) -> None:
        """`pause` is called once: for a file in several chunks after the first, and else before the file."""
        with Api(self.api.site, self.api.token) as api:
            parcel.case = self._create(api, "cases/", json=self.case_fields).json()["id"]
            parcel.recording = (self._by_tus if parcel.chunks else self._by_multipart)(api, parcel, pause)

    def _by_multipart(self, api: Api, parcel: Parcel, pause: Callable[[], object]) -> str:
        pause()
        body, kind = encode_multipart_formdata({"case": parcel.case, "file": (parcel.filename, parcel.content)})
        return str(self._create(api, "recordings/", {"Content-Type": kind}, data=SlowBody(body)).json()["id"])

    def _by_tus(self, api: Api, parcel: Parcel, pause: Callable[[], object]) -> str:
        length, said = len(parcel.content), {"case": parcel.case, "filename": parcel.filename}
        metadata = ",".join(f"{key} {b64encode(value.encode()).decode()}" for key, value in said.items())
        started = self._create(api, "uploads/", TUS | {"Upload-Length": str(length), "Upload-Metadata": metadata})
        location, step, offset, has_paused = started.headers["Location"], -(-length // parcel.chunks), 0, False
        while offset < length:
            if not has_paused and (offset or parcel.chunks == 1):
                pause()
                has_paused = True
            headers = TUS | {"Upload-Offset": str(offset), "Content-Type": "application/offset+octet-stream"}
            answer = self._try(api, "PATCH", location, headers, data=SlowBody(parcel.content[offset : offset + step]))
            while answer is None:
                answer = self._try(api, "HEAD", location, TUS)
            offset = int(answer.headers["Upload-Offset"])
        return location.split("/")[-2]

    def _create(self, api: Api, path: str, headers: dict[str, str] | None = None, **body: Any) -> requests.Response:
        headers = (headers or {}) | {"Idempotency-Key": str(uuid.uuid4())}
        while (answer := self._try(api, "POST", path, headers, **body)) is None:
            pass
        return answer

    def _try(self, api: Api, method: str, path: str, headers: dict[str, str], **body: Any) -> requests.Response | None:
        try:
            with self._turn(api, has_file="data" in body):
                answer: requests.Response = api.request(method, path, headers=headers, timeout=120, **body)
            if answer.status_code < HTTPStatus.MULTIPLE_CHOICES:
                return answer
            self.refusals.append((answer.status_code, answer.text))
        except requests.RequestException:
            self.refusals.append((CUT, ""))
        self.stop.wait(RETRY_SECONDS)
        return None

    @contextmanager
    def _turn(self, api: Api, *, has_file: bool) -> Iterator[None]:
        with self._turns:
            if self.stop.is_set():
                raise TimeoutError("The drill is over.")
            if has_file:
                self.bodies_under_way.add(api)
            try:
                yield
            finally:
                self.bodies_under_way.discard(api)
