"""Resumable uploads. A chunk is a stored object with its offset in the database, so any process takes the next."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Member
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.core import files
from apps.core.problems import Conflict, TooLarge
from apps.recordings.models import Recording, Upload
from apps.recordings.recordings import Arrival, accept_original, check_size, create_recording, new_recording, queue_step


def start_upload(case: Case, arrival: Arrival, *, length: int, metadata: str, member: Member) -> Upload:
    check_size(length)
    new_recording(case, arrival, size=length, member=member)  # refuses a taken part before any byte is sent
    said = asdict(replace(arrival, camera=None))
    return Upload.objects.create(
        case=case,
        member=member,
        camera=arrival.camera,
        arrival=said,
        metadata=metadata,
        length=length,
        expires_at=timezone.now() + settings.UPLOAD_EXPIRY,
    )


def append_chunk(upload: Upload, body: Any, *, offset: int, length: int) -> None:
    """Keeps as much of the body as arrives. No transaction is open while it does."""
    if offset != upload.received:
        raise Conflict(f"The upload stands at byte {upload.received}, not {offset}.")
    if offset + length > upload.length:
        raise TooLarge(f"The upload was announced with {upload.length} bytes.")
    if length == 0:
        return
    is_all = length == upload.length  # then it is the original, unless it breaks off
    content = files.Stream(_until_disconnected(body), hashed=is_all)
    place = f"{upload.folder}/original-" if is_all else f"{upload.chunks_folder}/"
    with files.NewFiles() as new_files:
        name = new_files.save(place + uuid.uuid4().hex, content)
        with transaction.atomic():
            _record_chunk(upload, name, content)
            new_files.confirm()


def _until_disconnected(body: Any) -> Iterator[bytes]:
    with suppress(OSError):
        yield from files.blocks_of(body)


def _record_chunk(upload: Upload, name: str, content: files.Stream) -> None:
    lock_case(upload.case)
    received = upload.received + content.length
    expires_at = timezone.now() + settings.UPLOAD_EXPIRY if received < upload.length else None
    unchanged = Upload.objects.filter(pk=upload.pk, received=upload.received)
    if not unchanged.update(received=received, expires_at=expires_at):
        raise Conflict("Another request has changed this upload. Ask for its offset, and go on from there.")
    if content.length == upload.length:
        accept_original(_become_recording(upload), name, content.sha256.hexdigest())
    else:
        upload.chunks.create(offset=upload.received, name=name)
        if received == upload.length:
            queue_step(_become_recording(upload), "store")
    upload.received, upload.expires_at = received, expires_at


def _become_recording(upload: Upload) -> Recording:
    arrival = replace(Arrival(**upload.arrival), camera=upload.camera)
    return create_recording(upload.case, arrival, upload.pk, size=upload.length, member=upload.member)


@transaction.atomic
def abandon_upload(upload: Upload) -> None:
    lock_case(upload.case)
    if not Upload.objects.filter(pk=upload.pk, received__lt=upload.length).delete()[0]:
        raise Conflict("This upload is finished. Delete its recording instead.")
    files.delete_on_commit(upload.folder)


def expire_uploads() -> None:
    """Drops some of the uploads that nobody has gone on with, and their chunks."""
    expired = Upload.objects.filter(expires_at__lt=timezone.now())
    for upload in expired.select_related("case")[:20]:
        with transaction.atomic():
            if expired.select_for_update().filter(pk=upload.pk).exists():  # unless a chunk has just come
                files.delete_on_commit(upload.folder)
                upload.delete()
