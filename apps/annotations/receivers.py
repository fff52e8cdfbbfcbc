"""Labels stay on their footage when it moves, and drafts follow a label that is merged."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from apps.annotations.following import follow_merge, follow_move, labels_in_drafts
from apps.annotations.spans import Move, move_spans
from apps.cases.events import footage_moved, label_merged, labels_needed
from apps.cases.models import Case, Track


@receiver(footage_moved)
def follow_footage(case: Case, kind: str, moves: Sequence[Move], **_: Any) -> None:
    for timeline in case.timelines.filter(anchor=kind):
        move_spans(timeline.segments.all(), moves)
    move_spans(case.operator_ranges.filter(anchor=kind), moves)
    for draft in case.drafts.filter(anchor=kind):
        follow_move(draft, moves)


@receiver(label_merged)
def follow_label(track: Track, old: UUID, new: UUID, **_: Any) -> None:
    follow_merge(track, old, new)


@receiver(labels_needed)
def name_needed_labels(track: Track, **_: Any) -> set[str]:
    return labels_in_drafts(track)
