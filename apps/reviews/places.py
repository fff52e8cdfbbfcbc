"""Where on a case's clock a comment or an assessment lies."""

from collections.abc import Sequence

from apps.annotations.spans import Move, moved_pieces
from apps.cases.models import Case
from apps.reviews.models import Pinned
from ml.errors import BadInputError

SLACK = 0.1  # seconds, since an address rounds its times


def check_place(case: Case, start: float, end: float | None) -> None:
    if end is not None and end <= start:
        raise BadInputError(f"The range from {start:g} s to {end:g} s must end after it starts.")
    if max(start, end or 0) > case.duration + SLACK:
        raise BadInputError(f"This case's recordings end at {case.duration:g} s, before {max(start, end or 0):g} s.")


def move_with_footage(row: Pinned, moves: Sequence[Move]) -> None:
    """A range on two parts that move apart grows to cover both."""
    start = row.start
    if start is None:
        return
    if row.end is None:
        latest_first = sorted(moves, reverse=True)  # where two parts meet, the moment is the later one's
        row.start = start + next((shift for first, last, shift in latest_first if first <= start <= last), 0)
    else:
        starts, ends = zip(*moved_pieces(start, row.end, moves), strict=True)
        row.start, row.end = min(starts), max(ends)
