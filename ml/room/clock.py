"""The room's clock: when its cameras recorded, and the even moments at which tracks are given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.kinematics.spans import Spans
from ml.room.scene import View

LONE_FRAME = 0.2  # seconds for which a recording of one frame lasts
STRETCH = 30.0  # seconds
PAUSE = 2.0  # seconds without a frame, beyond the usual interval, in which a camera was not recording


@dataclass(frozen=True)
class Clock:
    start: float  # seconds, of moment 0
    step: float  # the fastest camera's interval
    covered: Spans

    def moment(self, time: Floats) -> Indices:
        """The nearest to each time."""
        return np.rint((time - self.start) / self.step).astype(np.intp)

    def is_covered(self, moment: Indices) -> Mask:
        """Whether any camera recorded within half a step of each."""
        time, half = self.time(moment), self.step / 2
        return self.covered.contains(time + half * 1.001) | self.covered.contains(time + half * 0.001)

    def time(self, moment: Indices) -> Floats:
        return self.start + moment * self.step


def frame_interval(view: View) -> float:
    """The usual time from one frame to the next. It is a mean, since timestamps are rounded and rates vary."""
    intervals = np.diff(view.sightings.frame_times)
    intervals = intervals[intervals > 0]
    if not len(intervals):
        return LONE_FRAME
    usual = np.median(intervals)
    return float(intervals[np.abs(intervals - usual) <= 0.6 * usual].mean() if len(intervals) > 2 else usual)


def recorded_spans(view: View) -> Spans:
    times, interval = view.sightings.frame_times + view.offset, frame_interval(view)
    pauses = np.diff(times, prepend=-np.inf, append=np.inf) > 1.6 * interval + PAUSE
    return Spans(times[pauses[:-1]], times[pauses[1:]] + interval)


def stretches(time: Floats, seconds: float) -> Mask:
    """Which times are in some stretches, evenly spread, that together last at most about this long."""
    stretch = (time // STRETCH).astype(np.intp)
    used = np.unique(stretch)
    return np.isin(stretch, used[:: int(len(used) * STRETCH / (seconds + STRETCH)) + 1])


def room_clock(views: Sequence[View]) -> Clock:
    recorded = [view for view in views if len(view.sightings.frame_times)]
    if not recorded:
        raise BadInputError("No camera has any frame to track people in.")
    spans = [recorded_spans(view) for view in recorded]
    covered = Spans(np.concatenate([span.start for span in spans]), np.concatenate([span.end for span in spans]))
    fastest = min(recorded, key=lambda view: round(frame_interval(view), 4))
    step = round(frame_interval(fastest), 9)
    first = float(fastest.sightings.frame_times[0] + fastest.offset)
    return Clock(first - step * np.floor((first - covered.start.min()) / step + 1e-6), step, covered.merged())
