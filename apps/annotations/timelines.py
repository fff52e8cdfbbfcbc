"""Adding and approving timelines, and choosing each track's current one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from apps.accounts.models import Member
from apps.annotations.models import Segment, Source, Timeline
from apps.annotations.spans import check_ranges
from apps.cases.events import announce_change, lock_case
from apps.cases.models import Case, Track
from ml.errors import BadInputError
from ml.segmentation import segments as science

MAX_SEGMENTS = 50_000
_SEGMENT_COLUMNS = ("start", "end", "label__name", "confidence")


def authorship(member: Member | None, source: Source, *, approved: bool) -> dict[str, Any]:
    """A timeline's fields that say where it is from. With no member, that is the command line."""
    name = member.person.name if member else "A label file of the archive"
    vouched = {"approved_at": timezone.now(), "approved_by": member} if approved else {}
    return {"source": source, "source_name": name, "author": member, **vouched}


@transaction.atomic
def add_timeline(
    case: Case, track: Track, segments: Sequence[science.Segment], *, bulk: bool = False, **fields: Any
) -> Timeline:
    """Adds a person's or an import's timeline. It becomes current, and earlier ones are kept."""
    case = lock_case(case)
    if track.procedure_id != case.procedure_id:
        raise BadInputError("This track belongs to another procedure than the case's.")
    timeline = write_timeline(case, track, segments, **fields)
    make_current(timeline)
    announce_change(case, bulk=bulk)
    return timeline


def write_timeline(case: Case, track: Track, segments: Sequence[science.Segment], **fields: Any) -> Timeline:
    check_ranges(segments)
    labels = {label.name.casefold(): label for label in track.labels.all()}
    if unknown := sorted({segment.label for segment in segments if segment.label.casefold() not in labels}):
        raise BadInputError(f'The track "{track.name}" has no label "{unknown[0]}".')
    timeline = Timeline.objects.create(case=case, track=track, **fields)
    Segment.objects.bulk_create(
        Segment(
            timeline=timeline,
            start=segment.start,
            end=segment.end,
            label=labels[segment.label.casefold()],
            confidence=segment.confidence,
        )
        for segment in segments
    )
    return timeline


def make_current(timeline: Timeline) -> None:
    Timeline.objects.filter(case=timeline.case_id, track=timeline.track_id).update(is_current=False)
    timeline.is_current = True
    timeline.save(update_fields=["is_current"])


@transaction.atomic
def approve_timeline(timeline: Timeline, member: Member) -> None:
    """A person vouches for it: it becomes current, no model replaces it, and it can train models."""
    case = lock_case(timeline.case)
    if not Timeline.objects.filter(pk=timeline.pk).update(approved_at=timezone.now(), approved_by=member):
        raise BadInputError("A newer analysis has just replaced this timeline. Look at that one.")
    make_current(timeline)
    announce_change(case)


@transaction.atomic
def delete_timeline(timeline: Timeline) -> None:
    """The newest that a person made or approved takes its place, or else the model's."""
    case = lock_case(timeline.case)
    timeline.delete()
    rest = Timeline.objects.filter(case=case, track=timeline.track_id)
    successor = rest.by_people().order_by("-is_current", "-created_at").first()
    if successor:
        make_current(successor)
    announce_change(case)


def segments_of(timeline: Timeline) -> list[science.Segment]:
    return [science.Segment(*row) for row in timeline.segments.values_list(*_SEGMENT_COLUMNS)]


def segments_of_each(timelines: Sequence[Timeline]) -> dict[UUID, list[science.Segment]]:
    """In one query. Each id is read as text, since making a UUID of it for every row would take most of the time."""
    found = defaultdict(list)
    rows = Segment.objects.filter(timeline__in=[timeline.pk for timeline in timelines])
    for timeline, *row in rows.values_list(Cast("timeline", TextField()), *_SEGMENT_COLUMNS):
        found[timeline].append(science.Segment(*row))
    return {timeline.pk: [] for timeline in timelines} | {UUID(timeline): rows for timeline, rows in found.items()}
