"""A case's tracks with people's edits applied, and making and undoing those."""

from dataclasses import dataclass
from functools import cache, lru_cache
from uuid import UUID

import msgspec
from django.db import transaction

from apps.accounts.models import Member
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.core.files import StoredFile
from apps.core.fingerprints import fingerprint
from apps.core.problems import Conflict
from apps.tracking.models import TrackEdit, Tracking
from ml.errors import BadInputError
from ml.room.edits.anchors import AnchoredEdit, anchor_edit, carry_over
from ml.room.edits.evidence import EvidenceFile
from ml.room.edits.roster import Edit, Roster
from ml.room.tracks import load_tracks

MAX_EDITS = 500
STALE = "The tracks have changed since you loaded them, so people may have other numbers. Look again, and retry."
UNFIT = "The room was tracked again, and this edit no longer fits, so it is not applied. {}"


@dataclass(frozen=True)
class ShownEdit:
    id: UUID
    description: str
    problem: str | None


@dataclass(frozen=True, eq=False)
class Edited:
    version: str
    tracking: Tracking
    evidence: EvidenceFile
    roster: Roster
    edits: list[ShownEdit]


def edited_tracks(case: Case) -> Edited | None:
    tracking = Tracking.objects.filter(case=case).first()
    if tracking is None:
        return None
    ids = tuple(case.track_edits.values_list("pk", flat=True))
    return _replay(tracking, _version(tracking.tracks, ids), ids)


def _version(tracks: str | None, ids: tuple[UUID, ...]) -> str:
    return fingerprint(tracks, ids)[:16]


@lru_cache(maxsize=2)  # a stored name never gets other contents, and an edit never changes
def _replay(tracking: Tracking, version: str, ids: tuple[UUID, ...]) -> Edited:
    evidence_file = EvidenceFile(StoredFile(tracking.evidence))
    roster = Roster(load_tracks(StoredFile(tracking.tracks), with_boxes=False), evidence_file.seen())
    evidence = cache(evidence_file.between)
    shown = []
    for row in TrackEdit.objects.filter(pk__in=ids):
        anchored = msgspec.json.decode(row.anchored, type=AnchoredEdit)
        try:
            edit = anchored.edit if row.made_on == tracking.tracks else carry_over(anchored, roster, evidence())
            description = roster.describe(edit) if edit else f"{row.description}, as the new tracks have it too"
            roster = roster.apply(edit) if edit else roster
            shown.append(ShownEdit(row.pk, description, None))
        except BadInputError as error:
            shown.append(ShownEdit(row.pk, row.description, UNFIT.format(error)))
    return Edited(version, tracking, evidence_file, roster, shown)


def add_edit(case: Case, member: Member, version: str, edit: Edit) -> None:
    edited = _as_seen(case, version)
    if len(edited.edits) >= MAX_EDITS:
        raise BadInputError(f"A case may have up to {MAX_EDITS} edits of its tracks.")
    edited.roster.apply(edit)
    anchored = anchor_edit(edit, edited.roster, edited.evidence.between())
    with transaction.atomic():
        _lock_unchanged(case, version)
        last = case.track_edits.last()
        case.track_edits.create(
            number=last.number + 1 if last else 1,
            author=member,
            made_on=edited.tracking.tracks,
            description=edited.roster.describe(edit),
            anchored=msgspec.json.encode(anchored),
        )


def undo_edit(case: Case, version: str, edit: UUID | None = None) -> None:
    """The last edit, or one that is not applied: later ones may rest on any other."""
    edits = _as_seen(case, version).edits
    if not edits:
        raise BadInputError("There is no edit to undo.")
    if edit not in (None, edits[-1].id, *(one.id for one in edits if one.problem)):
        raise BadInputError("Only the last edit can be undone, or one that is no longer applied.")
    with transaction.atomic():
        _lock_unchanged(case, version)
        case.track_edits.filter(pk=edit or edits[-1].id).delete()


def _as_seen(case: Case, version: str) -> Edited:
    edited = edited_tracks(case)
    if edited is None or edited.version != version:
        raise Conflict(STALE)
    return edited


def _lock_unchanged(case: Case, version: str) -> None:
    tracks = Tracking.objects.filter(case=lock_case(case)).values_list("tracks", flat=True).first()
    if _version(tracks, tuple(case.track_edits.values_list("pk", flat=True))) != version:
        raise Conflict(STALE)
