"""Turning marks into numbered changes and webhook events.

A change is numbered only after it has committed, by one publisher at a time. So no reader passes a number that is
still to appear, however long the change's transaction took.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import count
from uuid import UUID

from django.db import transaction

from apps.integrations.audiences import Audience, Viewers, viewers_of
from apps.integrations.models import Change, Event, Feed, Mark
from apps.integrations.webhooks import News, announce

BATCH = 500


def publish(seconds: float = 0) -> None:
    """One batch of marks, and more while there is time."""
    deadline = time.monotonic() + seconds
    while Mark.objects.exists():  # reading first spares SQLite a write each second
        _publish_batch()
        if time.monotonic() > deadline:
            return


@transaction.atomic
def _publish_batch() -> None:
    feed, _ = Feed.objects.select_for_update().get_or_create(pk=1)
    scopes = _take_marks()
    viewers = viewers_of(scopes)
    known: defaultdict[UUID, dict[str, Change]] = defaultdict(dict)
    for change in Change.objects.filter(case__in=list(scopes), gone=False):
        known[change.case][change.audience] = change
    numbers = count(max(feed.head + 1, time.time_ns() // 1000))
    changes: list[Change] = []
    for case, marked in scopes.items():
        feed.head = next(numbers)
        changes += _changes_of(case, marked, viewers.get(case), known[case], feed.head)
    Change.objects.bulk_create(
        changes, update_conflicts=True, unique_fields=["case", "audience"], update_fields=["number", "gone"]
    )
    feed.save()
    announce([_news(change, bool(known[change.case])) for change in changes if change.audience == Audience.ADMINS])


def _take_marks() -> dict[UUID, set[str]]:
    """Only those that were read are deleted: one with a lower id may have committed since."""
    marks = list(Mark.objects.order_by("pk").values_list("pk", "case", "scope")[:BATCH])
    Mark.objects.filter(pk__in=[pk for pk, _, _ in marks]).delete()
    scopes = defaultdict(set)
    for _, case, scope in marks:
        scopes[case].add(scope)
    return scopes


def _changes_of(
    case: UUID, scopes: Set[str], viewers: Viewers | None, known: dict[str, Change], number: int
) -> Iterator[Change]:
    for audience in known.keys() - (viewers.audiences if viewers else set()):
        yield Change(organization=known[audience].organization, case=case, audience=audience, number=number, gone=True)
    if viewers:
        for audience in viewers.noticing(scopes) | (viewers.audiences - known.keys()):
            yield Change(organization=viewers.organization, case=case, audience=audience, number=number, gone=False)


def _news(change: Change, was_known: bool) -> News:
    event = Event.DELETED if change.gone else Event.UPDATED if was_known else Event.CREATED
    return News(change.organization, event, change.case)
