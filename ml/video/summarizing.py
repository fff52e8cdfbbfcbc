"""Sums up a stream's scans: key frames, activity and the use of tools. The web process may import this."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats, Motion
from ml.kinematics.runs import find_runs
from ml.tools.sides import LEFT, NEITHER, RIGHT
from ml.tools.tracking import track_tools
from ml.tools.travel import travel_steps
from ml.video.key_frames import KeyFrames, choose_key_frames
from ml.video.scans import Part
from ml.video.summary import Activity, Box, BoxFrame, Span, ToolSide, ToolUse, VideoSummary

Mask = NDArray[np.bool_]

HEAT_CELLS = (18, 32)  # rows and columns
MOST_ACTIVITY_VALUES = 3600
SHORTEST_ABSENCE = 2.0  # seconds; a tool that is back sooner was only hidden
BUSIEST = 0.25  # share of the time around which the key moments lie
DENSITY_SECONDS = 5.0  # before and after a sample, in which key frames count towards its density
LEAD_IN = 1.0  # seconds shown before and after a key moment
_SIDES: dict[int, ToolSide | None] = {LEFT: "left", RIGHT: "right", NEITHER: None}


def summarize(parts: Sequence[Part], motion: Motion | None = None, key_frames: KeyFrames | None = None) -> VideoSummary:
    """`key_frames` replace the default choice, which is a tenth of the samples by Adaptive 1."""
    parts = sorted(parts, key=lambda part: part.offset)
    key_frames = key_frames or choose_key_frames(parts, motion)
    duration = max((part.offset + part.scan.duration for part in parts), default=0.0)
    return VideoSummary(
        duration=duration,
        key_frames=key_frames.times.round(3).tolist(),
        key_frame_basis=key_frames.basis,
        key_moments=_key_moments(parts, key_frames.times),
        activity=_activity(parts, duration),
        signal_loss=_joined(span for part in parts for span in _spans(part, ~part.scan.usable)),
        tools=_tool_use(parts) if any(part.scan.detections for part in parts) else None,
    )


def boxes_between(parts: Sequence[Part], start: float, end: float) -> list[BoxFrame]:
    """Every sample in [start, end) that a detector has seen, with or without boxes."""
    frames: list[BoxFrame] = []
    for part in parts:
        time = part.offset + part.scan.time
        first, stop = np.searchsorted(time, [start, end]).tolist()
        tracks = track_tools(part.scan) if first < stop else None
        if tracks is None:
            continue
        by_row = {row: BoxFrame(round(float(time[row]), 3), []) for row in range(first, stop)}
        for index in np.flatnonzero((first <= tracks.row) & (tracks.row < stop)):
            numbers = [round(float(number), 4) for number in (*tracks.box[index], tracks.score[index])]
            box = Box(tracks.labels[tracks.label[index]], _SIDES[tracks.side[index]], *numbers)
            by_row[tracks.row[index]].boxes.append(box)
        frames += by_row.values()
    return sorted(frames, key=lambda frame: frame.time)


def _activity(parts: Sequence[Part], duration: float) -> Activity:
    step = max(1, math.ceil(duration / MOST_ACTIVITY_VALUES))
    steps = max(0, math.ceil(duration / step))
    sums, counts = np.zeros(steps), np.zeros(steps)
    for part in parts:
        index = ((part.offset + part.scan.time + 1e-6) // step).astype(np.int64)
        kept = part.scan.usable & (index >= 0) & (index < steps)
        sums += np.bincount(index[kept], part.scan.motion[kept], steps)
        counts += np.bincount(index[kept], minlength=steps)
    pairs = zip(sums.tolist(), counts.tolist(), strict=True)
    return Activity(float(step), [round(total / count, 5) if count else None for total, count in pairs])


def _key_moments(parts: Sequence[Part], key_frames: Floats) -> list[Span]:
    if not len(key_frames):
        return []
    densities = [_density(part.offset + part.scan.time, key_frames) for part in parts]
    shown = np.concatenate([density[part.scan.usable] for part, density in zip(parts, densities, strict=True)])
    least = np.quantile(shown, 1 - BUSIEST)
    moments = []
    for part, density in zip(parts, densities, strict=True):
        busy = part.scan.time[(density >= least) & (density > 0) & part.scan.usable]
        near = _count_near(part.scan.time, busy, LEAD_IN) > 0
        moments += _spans(part, _bridged(part, near & part.scan.usable, LEAD_IN))
    return _joined(moments)


def _density(time: Floats, key_frames: Floats) -> Floats:
    """Near key frames count more than far ones."""
    counts = [_count_near(time, key_frames, reach) for reach in np.linspace(0.1, DENSITY_SECONDS, 8)]
    return np.asarray(np.sum(counts, axis=0), np.float64)


def _count_near(time: Floats, events: Floats, reach: float) -> NDArray[np.intp]:
    return np.searchsorted(events, time + reach, side="right") - np.searchsorted(events, time - reach)


def _tool_use(parts: Sequence[Part]) -> list[ToolUse]:
    """In order of first appearance."""
    spans: dict[tuple[str, int], list[Span]] = defaultdict(list)
    travel: dict[tuple[str, int], float] = defaultdict(float)
    heat: dict[tuple[str, int], Floats] = defaultdict(lambda: np.zeros(HEAT_CELLS))
    for part in parts:
        tracks = track_tools(part.scan)
        if tracks is None:
            continue
        steps = travel_steps(tracks)
        across, down = ((tracks.box[:, :2] + tracks.box[:, 2:]) / 2).T
        for label, side in set(zip(tracks.label.tolist(), tracks.side.tolist(), strict=True)):
            tool = tracks.labels[label], side
            own = (tracks.label == label) & (tracks.side == side)
            seen = np.bincount(tracks.row[own], minlength=len(part.scan.usable)) > 0
            spans[tool] += _spans(part, _bridged(part, seen, SHORTEST_ABSENCE))
            travel[tool] += float(steps[own].sum())
            heat[tool] += np.histogram2d(down[own], across[own], HEAT_CELLS, [(0, 1)] * 2)[0] / part.scan.sampling.rate
    uses = []
    for tool in sorted(spans, key=lambda tool: (spans[tool][0].start, tool)):
        joined = _joined(spans[tool])
        seconds = round(sum(span.end - span.start for span in joined), 3)
        cells = heat[tool].round(2).tolist()
        uses.append(ToolUse(tool[0], _SIDES[tool[1]], joined, seconds, round(travel[tool], 3), cells))
    return uses


def _bridged(part: Part, mask: Mask, seconds: float) -> Mask:
    """With its gaps of less than `seconds` filled, except those that hold signal loss."""
    starts, stops = find_runs(mask)
    lost = np.cumsum(~part.scan.usable)
    is_short = (starts[1:] - stops[:-1] < seconds * part.scan.sampling.rate) & (
        lost[starts[1:]] == lost[stops[:-1] - 1]
    )
    filled = mask.copy()
    for first, stop in zip(stops[:-1][is_short], starts[1:][is_short], strict=True):
        filled[first:stop] = True
    return filled


def _spans(part: Part, mask: Mask) -> list[Span]:
    edges = np.r_[np.minimum(part.scan.time, part.scan.duration), part.scan.duration]
    starts, ends = ((part.offset + edges[rows]).round(3).tolist() for rows in find_runs(mask))
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _joined(spans: Iterable[Span]) -> list[Span]:
    """Makes one of those that touch or overlap, as at the seam between two parts."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start <= joined[-1].end + 0.002:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined
