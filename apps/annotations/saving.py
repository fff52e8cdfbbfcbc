"""Saving editors' edits to a draft: each once, on top of whatever others have saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from apps.accounts.models import Member
from apps.annotations.drafts import lock_draft
from apps.annotations.edits import Edit, Stroke, apply_edit
from apps.annotations.models import Collision, Draft, Revision
from apps.annotations.revisions import draft_segments, revise
from apps.annotations.timelines import MAX_SEGMENTS
from ml.errors import BadInputError


@dataclass(frozen=True)
class SentEdit:
    id: UUID
    base: int  # the revision that its author had in front of them
    edit: Edit
    settles: Sequence[UUID]  # the collisions that its author has now decided


@transaction.atomic
def save_edits(draft: Draft, edits: Sequence[SentEdit], member: Member) -> None:
    """Sets off no job, since no result rests on a draft."""
    lock_draft(draft)
    done = set(draft.revisions.filter(edit_id__in=[one.id for one in edits]).values_list("edit_id", flat=True))
    moves = list(draft.revisions.filter(action=Revision.Action.MOVE).values_list("number", "moves"))
    known = {None, *(str(label) for label in draft.track.labels.values_list("pk", flat=True))}
    for sent in edits:
        if sent.id in done:
            continue
        done.add(sent.id)
        edit = sent.edit.relabelled(draft.labels)
        for number, moved in moves:
            edit = edit.moved(moved) if number > sent.base else edit
        if any(stroke.label not in known for stroke in edit.strokes):
            raise BadInputError(f'An edit uses a label that the track "{draft.track.name}" does not have.')
        draft.collisions.filter(author=member, pk__in=sent.settles).delete()
        if edit.times:
            _save(draft, sent, edit, member)
    if draft.segments.count() > MAX_SEGMENTS:
        raise BadInputError(f"A timeline may have up to {MAX_SEGMENTS:,} segments.")


def _save(draft: Draft, sent: SentEdit, edit: Edit, member: Member) -> None:
    start, end = min(edit.times), max(edit.times)
    before = draft_segments(draft, start, end)
    after, lost = apply_edit(before, edit)
    for stroke in lost:
        _keep(draft, stroke, member, _rival(draft, stroke, sent.base, member))
    draft.has_changes |= before != after
    revise(draft, before, after, action=Revision.Action.EDIT, author=member, edit_id=sent.id, start=start, end=end)


def _rival(draft: Draft, stroke: Stroke, base: int, member: Member) -> str:
    """Blank where the member's own other window was first."""
    there = draft.revisions.filter(number__gt=base, start__lt=stroke.end, end__gt=stroke.start)
    return there.exclude(author=member).values_list("author__person__name", flat=True).last() or ""


def _keep(draft: Draft, stroke: Stroke, member: Member, rival: str) -> None:
    """A newer wish for a stretch replaces the member's older ones, and joins those beside it that are the same."""
    kept = Collision(draft=draft, author=member, start=stroke.start, end=stroke.end, label_id=stroke.label, rival=rival)
    touching = draft.collisions.filter(author=member, start__lte=stroke.end, end__gte=stroke.start)
    rests = []
    for old in touching:
        if (old.label_id and str(old.label_id)) == stroke.label:
            kept.start, kept.end = min(kept.start, old.start), max(kept.end, old.end)
            continue
        for start, end in ((old.start, stroke.start), (stroke.end, old.end)):
            if start < end:
                rests.append(
                    Collision(draft=draft, author=member, start=start, end=end, label_id=old.label_id, rival=old.rival)
                )
    touching.delete()
    Collision.objects.bulk_create([kept, *rests])
