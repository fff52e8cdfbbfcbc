"""Opening a stream, and taking its chunks in order."""

import hashlib
from dataclasses import replace
from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec
from rest_framework.exceptions import NotFound

from apps.accounts.models import Member
from apps.analyses.models import ModelVersion
from apps.cases.models import Track
from apps.core.files import open_file
from apps.core.problems import Conflict
from apps.online.models import OnlineStream, next_expiry
from ml.errors import BadInputError
from ml.kinematics.online.chunks import Chunk
from ml.kinematics.online.packing import pack, unpack
from ml.kinematics.online.recognition import Answer, Memory, Tail, begin, hear
from ml.segmentation.card import WEIGHTS, Card
from ml.segmentation.following import Follower
from ml.segmentation.segments import Segment

MOST_OPEN = 100  # for each member


def open_stream(member: Member, track: Track, *, simulated: bool) -> OnlineStream:
    version = track.model_versions.filter(is_online=True, is_active=True).first()
    if version is None:
        raise BadInputError(f'The track "{track.name}" has no active online model. Faculty can train or import one.')
    if version.simulated and not simulated:
        raise BadInputError("This model learnt from simulated cases, so it takes only a stream that is `simulated`.")
    if OnlineStream.objects.visible_to(member).count() >= MOST_OPEN:
        raise Conflict(f"You have {MOST_OPEN} open streams, which is the limit. Delete those that have ended.")
    return OnlineStream.objects.create(member=member, model_version=version, memory=pack(begin(_load(version.pk))))


def add_chunk(stream: OnlineStream, chunk: Chunk) -> Any:
    """The answer. No lock is held meanwhile: of two processes that get one number, the first to finish counts."""
    digest = hashlib.sha256(msgspec.msgpack.encode(chunk)).hexdigest()
    if chunk.number == stream.next_number:
        before = unpack(stream.memory, Memory)
        tail = unpack(stream.tail, Tail) if stream.tail else None
        memory, tail, answer = hear(_load(stream.model_version_id), before, tail, chunk)
        said = msgspec.to_builtins(_renamed(answer, stream.model_version.names_now()))
        changes = {"tail": pack(tail)} | ({} if memory is before else {"memory": pack(memory)})
        rows = OnlineStream.objects.filter(pk=stream.pk)
        if rows.filter(next_number=chunk.number).update(
            next_number=chunk.number + 1, digest=digest, answer=said, expires_at=next_expiry(), **changes
        ):
            return said
        if (later := rows.first()) is None:
            raise NotFound("This stream has just been deleted.")
        stream = later
    if digest != stream.digest:
        raise Conflict(f"This stream waits for chunk {stream.next_number}, so chunk {chunk.number} was not used.")
    return stream.answer


@lru_cache(maxsize=16)
def _load(version_id: UUID) -> Follower:
    """A version's card and weights never change."""
    version = ModelVersion.objects.get(pk=version_id)
    with open_file(f"{version.folder}/{WEIGHTS}") as weights:
        return Follower(msgspec.convert(version.card, Card), weights.read())


def _renamed(answer: Answer, names: dict[str, str]) -> Answer:
    def each(segments: list[Segment]) -> list[Segment]:
        return [replace(segment, label=names[segment.label]) for segment in segments]

    label = answer.label and names[answer.label]
    return replace(answer, label=label, finished=each(answer.finished), pending=each(answer.pending))
