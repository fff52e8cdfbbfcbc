"""Keeping the answer to a request with an Idempotency-Key, in the one transaction that does what it asks.

So a killed process leaves both or neither, and a second try waits at the key's row until the first has ended.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from http import HTTPStatus
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.utils import timezone
from rest_framework.exceptions import APIException, ParseError
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import member_of
from apps.core.holding import held
from apps.integrations.models import KeptAnswer
from apps.integrations.sealing import digest, seal, unseal

HEADER = "Idempotency-Key"
KEPT_FOR = timedelta(hours=24)
HEADERS_THAT_ASK = ("Upload-Length", "Upload-Metadata")  # a tus request has no body


class KeyReused(APIException):
    status_code = HTTPStatus.UNPROCESSABLE_ENTITY
    default_detail = f"This {HEADER} was used for another request. Make a new key for each thing that you create."


class _AnsweredError(Exception):
    def __init__(self, kept: KeptAnswer) -> None:
        self.kept = kept


def answer_once(request: Request, handle: Callable[[], HttpResponse]) -> HttpResponse:
    """Only a success is kept. After a refusal or a fault, the key is as good as new."""
    key = request.headers[HEADER].removeprefix('"').removesuffix('"')
    if not re.fullmatch(r"[!-~]{1,255}", key):
        raise ParseError(f"The header {HEADER} must have 1 to 255 ASCII characters and no space. A UUID is best.")
    member, asked = member_of(request), _request_digest(request)  # which reads the body, before any transaction
    row = KeptAnswer.objects.filter(member=member, key_digest=digest("key", key))
    purpose = f"answer {member.pk} {key}"

    @contextmanager
    def claimed() -> Iterator[None]:
        with transaction.atomic():
            row.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
            kept, is_new = row.get_or_create(member=member, key_digest=digest("key", key))
            if not is_new:
                raise _AnsweredError(kept)
            yield
            if not transaction.get_rollback():
                row.filter(sealed="").delete()

    try:
        with held(claimed):
            response = handle()
            if response.status_code < HTTPStatus.BAD_REQUEST and not response.streaming:
                row.update(request_digest=asked, sealed=seal(_packed(response), purpose))
            return response
    except _AnsweredError as answered:
        packed = unseal(answered.kept.sealed, purpose)
        if answered.kept.request_digest != asked or packed is None:
            raise KeyReused from None
        status, headers, body = msgspec.msgpack.decode(packed)
        return HttpResponse(body, status=status, headers=headers | {"Idempotent-Replayed": "true"})


def _request_digest(request: Request) -> str:
    """Of what it says, since a form's boundary and the order of keys may differ from try to try."""
    is_parsed = request.negotiator and request.negotiator.select_parser(request, request.parsers or [])
    said: Any = request.data if is_parsed else request.body
    said = dict(said.lists()) if isinstance(said, QueryDict) else said
    headers = [request.headers.get(name) for name in HEADERS_THAT_ASK]
    return digest("request", json.dumps([request.get_full_path(), headers, said], sort_keys=True, default=_summed))


def _summed(content: UploadedFile | bytes) -> tuple[str | None, str]:
    if isinstance(content, bytes):
        return None, hashlib.sha256(content).hexdigest()
    total = hashlib.sha256()
    for block in content.chunks():
        total.update(block)
    content.seek(0)
    return content.name, total.hexdigest()


def _packed(response: HttpResponse) -> bytes:
    if isinstance(response, Response):
        response.render()
    return msgspec.msgpack.encode([response.status_code, dict(response.items()), response.content])


def forget_old() -> None:
    if (old := KeptAnswer.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)).exists():
        old.delete()
