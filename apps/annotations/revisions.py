"""A draft's history. Each revision stores only what it changed, and any is rebuilt by replaying them from the first."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import TruncMinute

from apps.annotations.models import Draft, DraftSegment, Revision
from apps.annotations.spans import moved_ranges
from ml.errors import BadInputError
from ml.segmentation.segments import Segment

MAX_CHANGES = 500  # revisions; someone who is further behind gets the whole draft
_BATCH = 900  # values in one query
_SWEEPING = [Revision.Action.MOVE, Revision.Action.MERGE]


@dataclass(frozen=True)
class Changes:
    """Drop all segments if it is `whole`, or else those that start at `removed`. Then add `segments`."""

    whole: bool
    removed: list[float]
    segments: list[Segment]


def draft_segments(draft: Draft, start: float = -math.inf, end: float = math.inf) -> list[Segment]:
    """Those that lie in or touch a range."""
    rows = draft.segments.filter(end__gte=start, start__lte=end) if math.isfinite(start) else draft.segments
    return with_label_ids(rows.values_list("start", "end", "label", "confidence"))


def with_label_ids(rows: Iterable[tuple[float, float, Any, float | None]]) -> list[Segment]:
    return [Segment(start, end, str(label), confidence) for start, end, label, confidence in rows]


def revise(draft: Draft, before: Sequence[Segment], after: Sequence[Segment], **fields: Any) -> Revision:
    """Replaces some or all of its segments, as a new revision. Its case must be locked."""
    old, new = set(before), set(after)
    gone = [one for one in before if one not in new]
    added = [one for one in after if one not in old]
    removed = [one.start for one in gone]
    for first in range(0, len(removed), _BATCH):
        draft.segments.filter(start__in=removed[first : first + _BATCH]).delete()
    DraftSegment.objects.bulk_create(
        DraftSegment(
            case_id=draft.case_id,
            draft=draft,
            start=one.start,
            end=one.end,
            label_id=one.label,
            confidence=one.confidence,
        )
        for one in added
    )
    draft.labels |= {one.label: one.label for one in added}
    stretch = {
        "start": min((one.start for one in gone + added), default=None),
        "end": max((one.end for one in gone + added), default=None),
    }
    rows = [[one.start, one.end, one.label, one.confidence] for one in added]
    return record(draft, removed=removed, added=rows, **stretch | fields)


def record(draft: Draft, **fields: Any) -> Revision:
    draft.revision += 1
    draft.save()
    is_edit = fields["action"] == Revision.Action.EDIT
    milestone = draft.revisions.values_list("milestone", flat=True).last() if is_edit else draft.revision
    return Revision.objects.create(draft=draft, number=draft.revision, milestone=milestone or 0, **fields)


def segments_at(draft: Draft, number: int) -> list[Segment]:
    """A revision's segments, where their footage is now and with the labels that theirs were merged into."""
    if number > draft.revision:
        raise BadInputError(f"This draft has no revision {number}. Its latest is {draft.revision}.")
    steps = draft.revisions.filter(Q(number__lte=number) | Q(action=Revision.Action.MOVE), number__lte=draft.revision)
    by_start: dict[float, Segment] = {}
    for removed, added, moves in steps.values_list("removed", "added", "moves"):
        _replay(by_start, removed, added)
        if moves:
            moved = moved_ranges(by_start.values(), moves)
            by_start = {start: replace(one, start=start, end=end) for one, start, end in moved}
    ordered = sorted(by_start.values(), key=attrgetter("start"))
    return [replace(one, label=draft.labels[one.label]) for one in ordered]


def changes_since(draft: Draft, since: int | None) -> Changes:
    """What brings a copy of revision `since` up to date."""
    later = draft.revisions.filter(number__gt=since or 0, number__lte=draft.revision)
    if since is None or not 0 <= draft.revision - since <= MAX_CHANGES or later.filter(action__in=_SWEEPING).exists():
        return Changes(True, [], _latest(draft))
    starts: set[float] = set()
    by_start: dict[float, Segment] = {}
    for removed, added in later.values_list("removed", "added"):
        starts.update(removed)
        _replay(by_start, removed, added)
    return Changes(False, sorted(starts), sorted(by_start.values(), key=attrgetter("start")))


def _latest(draft: Draft) -> list[Segment]:
    """Exactly the revision that `draft` has, even if someone saves meanwhile."""
    segments = draft_segments(draft)
    is_latest = Draft.objects.filter(pk=draft.pk, revision=draft.revision).exists()
    return segments if is_latest else segments_at(draft, draft.revision)


def _replay(by_start: dict[float, Segment], removed: list[float], added: list[list[Any]]) -> None:
    for start in removed:
        by_start.pop(start, None)
    by_start.update((row[0], Segment(*row)) for row in added)


def history(draft: Draft) -> QuerySet[Revision, dict[str, Any]]:
    """Newest first. One person's edits of one minute are one entry, unless a milestone lies between them."""
    groups = draft.revisions.annotate(minute=TruncMinute("created_at"))
    return (
        groups.values("minute", "milestone", "author", "author__person__name", "action", "note")
        .annotate(last=Max("number"), at=Max("created_at"), count=Count("pk"), first=Min("start"), until=Max("end"))
        .order_by("-last")
    )
