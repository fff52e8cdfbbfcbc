"""A case that its sender calls complete gets one event, when all work on it has ended.

A job's follow-on jobs are queued in the transaction that ends it, and a finished upload's first job in the one that
finishes it. So one query that finds no such work has found the true end.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from apps.accounts.models import Member
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.integrations.models import Completion, Event
from apps.integrations.webhooks import News, announce
from apps.jobs.models import Job, Status
from apps.recordings.models import Recording, Upload
from ml.errors import BadInputError

State = Completion.State
ENDED = (State.SUCCEEDED, State.FAILED)
PATIENCE = timedelta(hours=24)  # for a part that was promised and has not begun to arrive
BATCH = 100


@dataclass(frozen=True)
class Standing:
    state: str
    round: int
    declared_at: datetime | None
    ended_at: datetime | None
    missing_recordings: int
    failed_jobs: list[UUID]


def standing_of(case: Case, member: Member) -> Standing:
    """The jobs on a room's recordings are, like them, for admins alone."""
    row = Completion.objects.filter(case=case).first() or Completion()
    failed = Job.objects.visible_to(member).filter(pk__in=row.failed_jobs).values_list("pk", flat=True)
    if row.state == State.FAILED and not (member.is_admin or row.missing):
        hidden = Job.objects.filter(pk__in=row.failed_jobs, admins_only=True)
        row.state = State.SUCCEEDED if hidden.count() == len(row.failed_jobs) else State.FAILED
    return Standing(row.state, row.round, row.declared_at, row.ended_at, row.missing, list(failed))


@transaction.atomic
def declare_complete(case: Case, member: Member, *, recordings: int | None = None) -> None:
    """With no number of `recordings`, it has those that have arrived or begun to. Saying it again changes nothing."""
    row = Completion.objects.filter(case=lock_case(case)).first() or Completion(case=case)
    counted = Q(case=case) if member.is_admin else Q(case=case, camera=None)
    arrived = Recording.objects.filter(counted).count()
    expected = recordings or arrived + _unfinished().filter(counted).count()
    if expected == 0:
        raise BadInputError("This case has no recordings. Send them first, or say how many `recordings` will come.")
    if row.state != State.OPEN and recordings in (None, row.expected):
        return
    if row.state in ENDED and expected <= arrived:
        return
    row.expected, row.counts_room, row.declared_at = expected, member.is_admin, timezone.now()
    row.parts_due_at = row.declared_at + (PATIENCE if recordings else timedelta())
    _wait(row)


@transaction.atomic
def withdraw(case: Case) -> None:
    if row := Completion.objects.filter(case=lock_case(case)).first():
        row.round -= row.state == State.WAITING  # which had no event
        row.state, row.declared_at, row.ended_at, row.missing, row.failed_jobs = State.OPEN, None, None, 0, []
        row.save()


def note_part(recording: Recording) -> None:
    """A part that comes after the event supersedes the results, so it starts a new round. The case must be locked."""
    if row := Completion.objects.filter(case=recording.case_id, state__in=ENDED).first():
        if row.missing > 1:
            row.parts_due_at = timezone.now() + PATIENCE
        if not row.missing:
            row.expected = 1  # the promise was kept, whatever has been deleted since
        _wait(row)


def _wait(row: Completion) -> None:
    row.round += row.state != State.WAITING
    row.state, row.ended_at, row.missing, row.failed_jobs = State.WAITING, None, 0, []
    row.save()


def _unfinished() -> QuerySet[Upload]:
    return Upload.objects.filter(received__lt=F("length"))


def _ripe() -> Any:
    """Once all promised parts are there, an older upload that never finished is a stray, and holds nothing up."""
    uploads = _unfinished().filter(case=OuterRef("case"))
    arrived = Count("case__recordings", filter=Q(counts_room=True) | Q(case__recordings__camera=None))
    idle = Completion.objects.filter(
        ~Exists(Job.objects.active().filter(case=OuterRef("case"))),
        ~Exists(uploads.filter(created_at__gt=OuterRef("declared_at"))),
        state=State.WAITING,
    )
    given_up = Q(~Exists(uploads), parts_due_at__lte=timezone.now())
    return idle.annotate(arrived=arrived).filter(Q(arrived__gte=F("expected")) | given_up)


def finish_ripe() -> None:
    for case_id in list(_ripe().values_list("case", flat=True)[:BATCH]):
        _finish(case_id)


@transaction.atomic
def _finish(case_id: UUID) -> None:
    """Under the case's lock, so that of several who try, one finds it still waiting."""
    case = Case.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=case_id).first()
    if case is None or (row := _ripe().filter(case=case).first()) is None:
        return
    stopped = case.jobs.filter(status__in=[Status.FAILED, Status.CANCELLED])
    row.failed_jobs = sorted(str(pk) for pk in stopped.values_list("pk", flat=True))
    row.missing = max(row.expected - row.arrived, 0)
    row.state = State.FAILED if row.failed_jobs or row.missing else State.SUCCEEDED
    row.ended_at = timezone.now()
    row.save()
    said = {"outcome": row.state, "round": row.round, "failed_jobs": row.failed_jobs, "missing_recordings": row.missing}
    announce([News(case.organization_id, Event.FINISHED, case.pk, said)])
