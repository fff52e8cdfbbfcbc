"""Rules for ranges of case time."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Protocol, TypeVar

from django.db.models import QuerySet

from apps.annotations.models import Span
from apps.cases.models import Case
from apps.recordings.models import Kind
from ml.errors import BadInputError

Move = tuple[float, float, float]  # start, end, shift
Stored = TypeVar("Stored", bound=Span)
R = TypeVar("R", bound="Ranged")
DECIMALS = 6  # of a moved time, so that footage which moves back leaves its labels as they were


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
    """Keeps each span on its footage. They are those of one timeline, or otherwise have no overlaps."""
    moved = []
    for span, start, end in moved_ranges(spans, moves):
        piece = copy.copy(span)
        piece.pk, piece.start, piece.end = None, start, end
        moved.append(piece)
    spans.delete()
    spans.bulk_create(moved)


def moved_ranges(ranges: Iterable[R], moves: Sequence[Move]) -> Iterator[tuple[R, float, float]]:
    """Each range's new place, in order. One on two parts that move apart is split, and overlaps are cut."""
    pieces = [(one, *piece) for one in ranges for piece in moved_pieces(one.start, one.end, moves)]
    reached = -math.inf
    for one, start, end in sorted(pieces, key=itemgetter(1)):
        if end > max(start, reached):
            yield one, max(start, reached), end
            reached = end


def moved_time(time: float, moves: Sequence[Move]) -> float:
    return round(time + _shift_at(time, moves), DECIMALS)


def moved_pieces(start: float, end: float, moves: Sequence[Move]) -> Iterator[tuple[float, float]]:
    cuts = sorted({start, end} | {edge for move in moves for edge in move[:2] if start < edge < end})
    pieces: list[tuple[float, float, float]] = []
    for low, high in pairwise(cuts):
        shift = _shift_at(low, moves)
        joined = pieces and abs(pieces[-1][2] - shift) < 1e-9
        pieces.append((pieces.pop()[0] if joined else low, high, shift))
    return ((round(low + shift, DECIMALS), round(high + shift, DECIMALS)) for low, high, shift in pieces)


def _shift_at(time: float, moves: Sequence[Move]) -> float:
    return next((shift for first, last, shift in moves if first <= time < last), 0.0)
