"""Reads one row of a manifest as kinematics."""

from dataclasses import replace

from ml.errors import BadInputError, naming
from ml.kinematics.layout import Layout
from ml.kinematics.motion import Motion
from ml.kinematics.reading import read_motion_and_origin
from ml.segmentation.labels import read_labels
from ml.segmentation.manifest import Entry
from ml.segmentation.segments import Segment

_OVERRUN_SECONDS = 2.0  # labels made on the video may run a little longer than the motion
_OVERRUN_SHARE = 0.1
_SAME_CLOCK_SECONDS = 0.25


def read_entry(entry: Entry, layout: Layout) -> tuple[Motion, list[Segment]]:
    """An entry's motion, and its labels on the same clock."""
    with naming(entry.recording):
        motion, origin = read_motion_and_origin(entry.recording, layout)
    with naming(entry.labels):
        return motion, _fit_labels(read_labels(entry.labels), origin, motion.duration, entry.recording.name)


def _fit_labels(segments: list[Segment], origin: float, duration: float, recording: str) -> list[Segment]:
    """Labels count from the recording's first row or on its own clock, whichever puts them on the recording."""
    first, last = segments[0].start, segments[-1].end
    margin = max(_OVERRUN_SECONDS, _OVERRUN_SHARE * duration)
    shifts = [0.0] if abs(origin) <= _SAME_CLOCK_SECONDS else [0.0, origin]
    fitting = [
        shift
        for shift in shifts
        if -_SAME_CLOCK_SECONDS <= first - shift < duration and last - shift <= duration + margin
    ]
    if not fitting:
        raise BadInputError(
            f"The labels run from {first:,.1f} to {last:,.1f} s, but {recording} lasts {duration:,.1f} s. "
            "Labels are in seconds from the recording's first row."
        )
    if len(fitting) > 1:
        raise BadInputError(
            f"The times in {recording} start at {origin:,.2f} s, and the labels could count from its first row or "
            "on its clock. Make both files count from 0 at that row."
        )
    (shift,) = fitting
    cut = [replace(each, start=max(each.start - shift, 0.0), end=min(each.end - shift, duration)) for each in segments]
    return [segment for segment in cut if segment.start < segment.end]
