"""Rules for ranges of case time."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Protocol, TypeVar

from django.db.models import QuerySet

from apps.annotations.models import OperatorRange, Segment
from apps.cases.models import Case
from apps.recordings.models import Kind
from ml.errors import BadInputError

Move = tuple[float, float, float]  # start, end, shift
Stored = TypeVar("Stored", Segment, OperatorRange)


class Ranged(Protocol):
    @property
    def start(self) -> float: ...
    @property
    def end(self) -> float: ...


def check_ranges(ranges: Iterable[Ranged]) -> None:
    ordered = sorted(ranges, key=lambda one: one.start)
    for one in ordered:
        if one.end <= one.start:
            raise BadInputError(f"The range from {one.start:g} s to {one.end:g} s must end after it starts.")
    for earlier, later in pairwise(ordered):
        if later.start < earlier.end:
            raise BadInputError(f"The ranges that start at {earlier.start:g} s and {later.start:g} s overlap.")


def watched_kind(case: Case) -> Kind:
    """What a person looks at when they mark times in this case."""
    return Kind.VIDEO if case.recordings.filter(kind=Kind.VIDEO).exists() else Kind.KINEMATICS


def move_spans(spans: QuerySet[Stored], moves: Sequence[Move]) -> None:
    """Keeps each span on its footage, splitting one that lies on two parts that move apart."""
    moved = []
    for span in spans:
        for start, end in moved_pieces(span.start, span.end, moves):
            piece = copy.copy(span)
            piece.pk, piece.start, piece.end = None, start, end
            moved.append(piece)
    spans.delete()
    spans.bulk_create(moved)


def moved_pieces(start: float, end: float, moves: Sequence[Move]) -> Iterator[tuple[float, float]]:
    cuts = sorted({start, end} | {edge for move in moves for edge in move[:2] if start < edge < end})
    pieces: list[tuple[float, float, float]] = []
    for low, high in pairwise(cuts):
        shift = next((shift for first, last, shift in moves if first <= low < last), 0.0)
        joined = pieces and abs(pieces[-1][2] - shift) < 1e-9
        pieces.append((pieces.pop()[0] if joined else low, high, shift))
    return ((low + shift, high + shift) for low, high, shift in pieces)
