"""Where a track's labels are used, and moving the segments of one that is merged into another."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.dispatch import receiver

from apps.accounts.models import Member
from apps.annotations.models import Segment
from apps.cases.events import label_merged, needed_labels
from apps.cases.models import Case, Procedure


@dataclass(frozen=True)
class LabelUse:
    id: UUID
    cases: int


@receiver(label_merged)
def move_segments(old: UUID, new: UUID, **_: Any) -> None:
    """Edges stay where they are: two throws that follow each other are still two throws."""
    Segment.objects.filter(label=old).update(label=new)


def labels_in_use(procedure: Procedure, member: Member) -> list[LabelUse]:
    """Those that segments, revisions or models hold, each with the number of the member's cases that have it."""
    cases = Case.objects.visible_to(member)
    segments = Segment.objects.filter(label__track__procedure=procedure, timeline__case__in=cases)
    counts = dict(segments.order_by().values_list("label").annotate(Count("timeline__case", distinct=True)))
    needed = {label for track in procedure.tracks.all() for label in needed_labels(track)}
    return [LabelUse(label, counts.get(label, 0)) for label in sorted(needed | counts.keys())]
