"""What an edit does to a list of segments. The browser's `edits.ts` follows the same rules.

An edit says what its author saw as well as what they want, so it can be applied to segments that someone else has
changed since. Segments are in order and without overlaps, and their labels are ids.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from apps.annotations.spans import Move, moved_pieces, moved_time
from ml.segmentation.segments import Segment


@dataclass(frozen=True)
class Stroke:
    """[start, end) had the label `was`, and gets `label`. None is "no activity"."""

    start: float
    end: float
    was: str | None
    label: str | None
    confidence: float | None = None


@dataclass(frozen=True)
class Edit:
    """Strokes come first, and leave an edge at each of their ends. Then edges are added and removed."""

    strokes: Sequence[Stroke] = field(default_factory=list)
    splits: Sequence[float] = field(default_factory=list)
    joins: Sequence[float] = field(default_factory=list)

    @property
    def times(self) -> list[float]:
        return [*(time for one in self.strokes for time in (one.start, one.end)), *self.splits, *self.joins]

    def moved(self, moves: Sequence[Move]) -> "Edit":
        """The same edit of the same footage, after that has moved."""
        strokes = [
            replace(stroke, start=start, end=end)
            for stroke in self.strokes
            for start, end in moved_pieces(stroke.start, stroke.end, moves)
        ]
        splits, joins = ([moved_time(time, moves) for time in times] for times in (self.splits, self.joins))
        return Edit(strokes, splits, joins)

    def relabelled(self, labels: Mapping[str, str]) -> "Edit":
        def now(label: str | None) -> str | None:
            return label and labels.get(label, label)

        return replace(self, strokes=[replace(one, was=now(one.was), label=now(one.label)) for one in self.strokes])


def apply_edit(segments: Sequence[Segment], edit: Edit) -> tuple[list[Segment], list[Stroke]]:
    """The new segments, and the parts of strokes that were left out because someone else's label got there first."""
    result = list(segments)
    lost = [part for stroke in edit.strokes for part in _paint(result, stroke)]
    for time in edit.splits:
        _split(result, time)
    for time in edit.joins:
        _join(result, time)
    return result, lost


def _paint(segments: list[Segment], stroke: Stroke) -> list[Stroke]:
    lost = []
    agreed = []
    for start, end, found in list(_pieces(segments, stroke.start, stroke.end)):
        label = found.label if found else None
        is_models = found is not None and found.confidence is not None
        if label == stroke.was or (is_models and stroke.was != stroke.label):
            _split(segments, start)
            _split(segments, end)
            painted = [Segment(start, end, stroke.label, stroke.confidence)] if stroke.label else []
            segments[_index(segments, start) : _index(segments, end)] = painted
        elif label == stroke.label:
            agreed += [time for time in (start, end) if stroke.start < time < stroke.end]
        elif stroke.was != stroke.label:
            lost.append(replace(stroke, start=start, end=end))
    for time in agreed:
        _join(segments, time)
    return lost


def _index(segments: Sequence[Segment], time: float) -> int:
    """Of the segment that holds `time`, or else of the next."""
    return bisect_right(segments, time, key=attrgetter("end"))


def _pieces(segments: Sequence[Segment], start: float, end: float) -> Iterator[tuple[float, float, Segment | None]]:
    """The segments and gaps of a range, cut to it."""
    while start < end:
        index = _index(segments, start)
        following = segments[index] if index < len(segments) else None
        if following and following.start <= start:
            stop, found = min(following.end, end), following
        else:
            stop, found = min(following.start, end) if following else end, None
        yield start, stop, found
        start = stop


def _split(segments: list[Segment], time: float) -> None:
    index = _index(segments, time)
    if index < len(segments) and segments[index].start < time:
        segments[index : index + 1] = [replace(segments[index], end=time), replace(segments[index], start=time)]


def _join(segments: list[Segment], time: float) -> None:
    index = _index(segments, time)
    if 0 < index < len(segments):
        left, right = segments[index - 1 : index + 1]
        if left.end == time == right.start and left.label == right.label:
            confidence = left.confidence if left.confidence == right.confidence else None
            segments[index - 1 : index + 1] = [replace(left, end=right.end, confidence=confidence)]
