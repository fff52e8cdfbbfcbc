"""Saving what a person marks as private in a video. The `blanking` job then takes it out of every copy."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from rest_framework.exceptions import PermissionDenied

from apps.accounts.models import Member
from apps.cases.cases import drop_reference_if_uncleared
from apps.cases.events import lock_case
from apps.core.fingerprints import fingerprint
from apps.core.problems import Conflict
from apps.jobs.models import Job, Queue
from apps.jobs.queueing import queue_job
from apps.recordings.events import footage_marked
from apps.recordings.models import Kind, Recording
from apps.recordings.recordings import LONG_WORK_BYTES, clear_footage
from ml.errors import BadInputError
from ml.video.marks import Mark, not_hidden_by

LONG_WORK_SECONDS = 120  # of video that may have to be encoded again


@dataclass(frozen=True)
class Marking:
    marks: list[Mark]
    revision: str
    is_blanking: bool
    clears_when_blanked: bool
    job: UUID | None
    can_add: bool
    can_remove: bool


def as_marks(stored: Any) -> list[Mark]:
    return msgspec.convert(stored, list[Mark])


def describe(recording: Recording, member: Member) -> Marking:
    this = Recording.objects.filter(pk=recording.pk, kind=Kind.VIDEO)
    can_add = this.open_to(member).changeable_by(member).exists()
    marks = as_marks(recording.marks)
    return Marking(
        marks=marks,
        revision=fingerprint(marks)[:16],
        is_blanking=recording.is_blanking,
        clears_when_blanked=recording.clears_when_blanked,
        job=Job.objects.filter(kind="blanking", subject=recording.pk).values_list("pk", flat=True).first(),
        can_add=can_add,
        can_remove=can_add and this.originals_for(member).exists(),
    )


@transaction.atomic
def save_marks(recording: Recording, member: Member, *, marks: list[Mark], revision: str, clear: bool = False) -> None:
    """Footage that was cleared is so again once it is blanked, unless the marks uncover what nobody has watched."""
    case = lock_case(recording.case)
    recording.refresh_from_db()
    marks = as_marks(msgspec.to_builtins(sorted(dict.fromkeys(marks), key=lambda mark: mark.start)))
    before = describe(recording, member)
    _check(recording, before, marks, revision)
    uncovers = bool(not_hidden_by([*before.marks, *as_marks(recording.blanked)], marks))
    if uncovers and not before.can_remove:
        raise PermissionDenied("Only an admin, or whoever uploaded a video, may remove a mark or make it smaller.")
    if uncovers and clear:
        raise BadInputError("These marks uncover footage. Save them, watch what they uncover, and then clear it.")
    if marks == before.marks and not recording.is_blanking:
        if clear:
            clear_footage(recording, member)
            recording.refresh_from_db()
        return

    was_cleared = recording.cleared_at is not None or recording.clears_when_blanked
    recording.clears_when_blanked = clear or (was_cleared and not uncovers)
    recording.cleared_by = member if clear else recording.cleared_by if recording.clears_when_blanked else None
    recording.marks, recording.is_blanking, recording.cleared_at = msgspec.to_builtins(marks), True, None
    recording.save(update_fields=["marks", "is_blanking", "clears_when_blanked", "cleared_at", "cleared_by"])
    drop_reference_if_uncleared(case)
    title = f"Blank the private parts of {recording.name}"
    queue_job("blanking", recording.pk, owner=case, title=title, queue=_queue(recording, marks, uncovers))
    footage_marked.send(Recording, recording=recording)


def _check(recording: Recording, before: Marking, marks: list[Mark], revision: str) -> None:
    if recording.kind != Kind.VIDEO:
        raise BadInputError("Only a procedure's video has marks. A room's footage is always for admins alone.")
    if not before.can_add:
        raise PermissionDenied("Until a video is cleared, only its uploader, the participants and admins can mark it.")
    if not recording.derived or recording.duration is None:
        raise Conflict("This video has no playback copy yet. Mark it once it plays.")
    if revision != before.revision and marks != before.marks:  # the same marks again are a retry
        raise Conflict("The marks have changed since you read them. Load them again, and add yours.")
    if marks and marks[-1].start >= recording.duration:
        raise BadInputError(
            f"A mark starts at {marks[-1].start:g} s, and the video lasts {recording.duration:.1f} s. "
            "Times count from this recording's start, not the case's."
        )


def _queue(recording: Recording, marks: list[Mark], uncovers: bool) -> Queue:
    duration = recording.duration or 0
    seconds = duration if uncovers else sum(min(mark.stop, duration) - mark.start for mark in marks if mark.rectangle)
    return Queue.LONG if recording.size > LONG_WORK_BYTES or seconds > LONG_WORK_SECONDS else Queue.SHORT
