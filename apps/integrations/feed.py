"""Reading which cases have changed."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

from django.db.models import Exists, OuterRef
from rest_framework.exceptions import APIException

from apps.accounts.models import Member
from apps.cases.models import Case
from apps.integrations import triggers
from apps.integrations.audiences import audiences_of
from apps.integrations.models import Change, Feed
from apps.integrations.publishing import publish
from apps.integrations.sealing import seal, unseal

UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)


class StaleCursor(APIException):
    status_code = HTTPStatus.GONE
    default_detail = (
        "This cursor is not yours, or your role has changed, or the site was restored from a backup. "
        "Read all cases again, with no cursor, and drop those that do not come."
    )


@dataclass(frozen=True)
class ChangedCase:
    case: uuid.UUID
    external_id: str | None
    gone: bool
    changed_at: datetime


@dataclass(frozen=True)
class Page:
    results: list[ChangedCase]
    cursor: str
    has_more: bool


def read_changes(member: Member, *, limit: int, cursor: str | None = None, since: datetime | None = None) -> Page:
    """With neither `cursor` nor `since`, it starts with every case that there is."""
    publish()  # so that a client reads its own change at once
    feed = Feed.objects.first() or Feed.objects.get_or_create(pk=1)[0]
    # The cursor is sealed because a number would tell of others' work, and holds only for what it was read as.
    purpose = f"cursor {feed.epoch} {member.pk} {member.role} {member.person_id}"
    # A case that was gone by `began` is one that this reader never had.
    if cursor is not None:
        if (opened := unseal(cursor, purpose)) is None:
            raise StaleCursor
        after, began = map(int, opened.split())
    elif since:
        after = min(_number(since) - 1, feed.head)
        began = max(after, _number(member.created_at))
    else:
        after, began = 0, feed.head
    changes = Change.objects.filter(organization=member.organization_id, audience__in=audiences_of(member))
    changes = changes.filter(number__gt=after).exclude(gone=True, number__lte=began).order_by("number")
    rows = list(changes.values_list("number", "case").distinct()[: limit + 1])
    after = rows[:limit][-1][0] if rows else after
    return Page(_describe(rows[:limit], member), seal(f"{after} {began}".encode(), purpose), len(rows) > limit)


def _number(moment: datetime) -> int:
    return (moment - UNIX_EPOCH) // MICROSECOND


def _describe(rows: list[tuple[int, uuid.UUID]], member: Member) -> list[ChangedCase]:
    latest = {case: number for number, case in rows}
    # As a subquery, or SQLite walks all the organization's cases instead of looking these up.
    is_visible = Exists(Case.objects.visible_to(member).filter(pk=OuterRef("pk")))
    visible = Case.objects.filter(is_visible, pk__in=list(latest)).order_by()
    external_ids = dict(visible.values_list("pk", "external_id"))
    return [
        ChangedCase(case, external_ids.get(case), case not in external_ids, UNIX_EPOCH + number * MICROSECOND)
        for number, case in rows
        if latest[case] == number
    ]


@contextmanager
def restoring() -> Iterator[None]:
    """Around the loading of a backup, whose rows are no news. Mirrors may be ahead of it, so they must start again."""
    triggers.remove()
    try:
        yield
        Feed.objects.update(epoch=uuid.uuid4())
    finally:
        triggers.install()
