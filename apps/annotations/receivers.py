"""Labels stay on their footage when it moves."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from apps.annotations.models import Segment
from apps.annotations.spans import Move, move_spans
from apps.cases.events import footage_moved
from apps.cases.models import Case


@receiver(footage_moved)
def follow_footage(case: Case, kind: str, moves: Sequence[Move], **_: Any) -> None:
    move_spans(Segment.objects.filter(timeline__case=case, timeline__anchor=kind), moves)
    move_spans(case.operator_ranges.filter(anchor=kind), moves)
