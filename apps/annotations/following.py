"""Keeping drafts right when their footage moves or their labels are merged."""

from collections.abc import Sequence
from uuid import UUID

from apps.annotations.models import Collision, Draft, Revision
from apps.annotations.revisions import record
from apps.annotations.spans import Move, move_spans
from apps.cases.events import lock_case
from apps.cases.models import Track


def follow_move(draft: Draft, moves: Sequence[Move]) -> None:
    move_spans(draft.segments.all(), moves)
    for author in set(draft.collisions.values_list("author", flat=True)):
        move_spans(draft.collisions.filter(author=author), moves)
    record(draft, action=Revision.Action.MOVE, moves=moves)


def follow_merge(track: Track, old: UUID, new: UUID) -> None:
    """Revisions and unsent edits keep the old id, and are read through the draft's table of labels."""
    Collision.objects.filter(label=old).update(label=new)
    for draft in track.drafts.select_related("case").order_by("case"):
        lock_case(draft.case)
        draft.refresh_from_db()
        draft.segments.filter(label=old).update(label=new)
        labels = draft.labels | {str(old): str(old)}
        draft.labels = {then: str(new) if now == str(old) else now for then, now in labels.items()}
        record(draft, action=Revision.Action.MERGE)


def labels_in_drafts(track: Track) -> set[str]:
    return {label for labels in track.drafts.values_list("labels", flat=True) for label in labels.values()}
