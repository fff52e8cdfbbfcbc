"""Opening, restoring and approving a draft."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Exists, OuterRef

from apps.accounts.models import Member
from apps.annotations.models import Draft, Revision, Source, Timeline
from apps.annotations.revisions import draft_segments, revise, segments_at, with_label_ids
from apps.annotations.spans import moved_ranges, watched_kind
from apps.annotations.timelines import add_timeline, authorship
from apps.cases.events import lock_case
from apps.cases.models import Case, Track
from apps.core.problems import Conflict
from apps.recordings.models import Kind, Recording
from ml.errors import BadInputError
from ml.segmentation.segments import Segment


def lock_draft(draft: Draft) -> Draft:
    """The draft as it is now, with changes to it and to its footage held off until this transaction ends."""
    lock_case(draft.case)
    draft.refresh_from_db()
    return draft


@transaction.atomic
def open_draft(case: Case, track: Track, member: Member) -> Draft:
    """The track's one draft. While that holds no unapproved work, it is a copy of the current timeline."""
    case = lock_case(case)
    if track.procedure_id != case.procedure_id:
        raise BadInputError("This track belongs to another procedure than the case's.")
    if not case.duration:
        raise BadInputError("This case has no recording to put the labels on. Add that first.")
    draft, is_new = Draft.objects.get_or_create(case=case, track=track, defaults={"anchor": watched_kind(case)})
    if not draft.has_changes:
        current = Timeline.objects.current().filter(case=case, track=track).first()
        if is_new or current is None or current.pk != draft.timeline_id:
            _copy(draft, current, member, unless_same=not is_new)
    return draft


@transaction.atomic
def start_again(draft: Draft, timeline: Timeline | None, member: Member) -> None:
    """From a timeline, or from nothing. What the draft held stays in its revisions."""
    lock_draft(draft)
    if timeline and (timeline.case_id, timeline.track_id) != (draft.case_id, draft.track_id):
        raise BadInputError("That timeline belongs to another case or track.")
    if timeline and not Timeline.objects.filter(pk=timeline.pk).exists():
        raise Conflict("A newer analysis has just replaced that timeline. Choose again.")
    draft.has_changes = not (timeline and timeline.is_current)
    _copy(draft, timeline, member)


def _copy(draft: Draft, timeline: Timeline | None, member: Member, *, unless_same: bool = False) -> None:
    rows = timeline.segments.values_list("start", "end", "label", "confidence") if timeline else []
    is_unchecked = timeline is not None and not timeline.approved
    after = [
        Segment(start, end, one.label, one.confidence if is_unchecked else None)
        for one, start, end in moved_ranges(with_label_ids(rows), [])
    ]
    before = draft_segments(draft)
    draft.timeline, draft.anchor = timeline, watched_kind(draft.case)
    if unless_same and before == after:
        draft.save()
    else:
        note = timeline.source_name if timeline else ""
        revise(draft, before, after, action=Revision.Action.COPY, author=member, note=note)


@transaction.atomic
def restore_revision(draft: Draft, number: int, member: Member) -> None:
    """As a new revision, so that nothing since is lost."""
    lock_draft(draft).has_changes = True
    after = segments_at(draft, number)
    revise(draft, draft_segments(draft), after, action=Revision.Action.RESTORE, author=member, note=str(number))


@transaction.atomic
def approve_draft(draft: Draft, seen: int, member: Member) -> None:
    """Makes it the current timeline, approved. `seen` is the revision that the member vouches for."""
    lock_draft(draft)
    if draft.revisions.filter(number__gt=seen).exclude(action=Revision.Action.APPROVE).exists():
        raise Conflict("Someone has just changed this timeline. Look at their changes, then approve again.")
    if is_approved(draft):
        return
    before = draft_segments(draft)
    after = [replace(one, confidence=None) for one in before]
    names = {str(label): name for label, name in draft.track.labels.values_list("pk", "name")}
    named = [replace(one, label=names[one.label]) for one in after]
    made = authorship(member, Source.PERSON, approved=True)
    draft.timeline = add_timeline(draft.case, draft.track, named, anchor=draft.anchor, **made)
    draft.has_changes = False
    revise(draft, before, after, action=Revision.Action.APPROVE, author=member)


def is_approved(draft: Draft) -> bool:
    """Whether it is the same as the current timeline, and that is approved."""
    if draft.has_changes or draft.timeline_id is None:
        return False
    return Timeline.objects.filter(pk=draft.timeline_id, is_current=True, approved_at__isnull=False).exists()


@dataclass(frozen=True)
class Backlog:
    approved: int
    remaining: int
    next_case: Case | None


def backlog(draft: Draft, member: Member) -> Backlog:
    """The procedure's cases with and without an approved timeline on this track, and the oldest that is next."""
    timelines = Timeline.objects.current().filter(track=draft.track_id, approved_at__isnull=False)
    cases = Case.objects.visible_to(member).filter(procedure=draft.track.procedure_id, duration__gt=0)
    unlabelled = cases.exclude(pk__in=timelines.values("case"))
    recordings = Recording.objects.ready().filter(case=OuterRef("pk"))
    is_shown = Exists(recordings.filter(kind=Kind.KINEMATICS)) | Exists(recordings.watchable_by(member))
    following = unlabelled.filter(is_shown).exclude(pk=draft.case_id).order_by("created_at").first()
    return Backlog(timelines.count(), unlabelled.count(), following)
