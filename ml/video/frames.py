"""Reads a video's frames at a steady rate, by their timestamps."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from ml.progress import Progress, ignore_progress
from ml.video.decoding import first_frame, timed_frames
from ml.video.source import open_video
from ml.video.views import Converter, View, find_view

_HOLE = 0.5  # seconds from the nearest frame at which a sample has no picture, unless the video is that slow
_TIE = 1e-6  # seconds; of two frames that are equally near, the earlier one is taken


@dataclass(frozen=True)
class Frame:
    time: float  # seconds, on the clock of the playback copy
    rows: range  # the samples, at row / rate, that it is nearest to: several if the video is slower than the rate
    covered: range  # those of them that do not lie in a hole in the timestamps
    pictures: list[NDArray[np.uint8]]  # for each view, (height, width, 3) RGB


def read_view(path: Path) -> View:
    """The whole picture as it is shown. Crop and size it for a `FrameReader`."""
    with open_video(path) as source:
        return find_view(source, first_frame(source))


class FrameReader:
    """Iterates over the frames that are nearest to the samples. After that, `duration` and `partial` are known."""

    def __init__(self, path: Path, rate: float, views: list[View], progress: Progress = ignore_progress) -> None:
        self.duration = 0.0  # seconds
        self.partial = False
        self._path = path
        self._rate = rate
        self._converters = [Converter(view) for view in views]
        self._progress = progress

    def __iter__(self) -> Generator[Frame, None, None]:
        with open_video(self._path) as source:
            reach = max(_HOLE, 2 * source.frame_seconds, 2 / float(source.stream.average_rate or math.inf))
            held: tuple[float, VideoFrame] | None = None
            row = 0
            for time, frame in timed_frames(source, self._progress, self._has_sample):
                if held is not None and (stop := self._rows_before((held[0] + time) / 2 + _TIE)) > row:
                    yield self._convert(*held, range(row, stop), reach)
                    row = stop
                held = time, frame
            if held is not None:
                self.duration = held[0] + source.frame_seconds
                # Containers round timestamps to a millisecond, which must not add a sample.
                if (stop := max(1, self._rows_before(self.duration - 0.001))) > row:
                    yield self._convert(*held, range(row, stop), reach)
            self.partial = source.partial

    def _rows_before(self, time: float) -> int:
        return math.ceil(time * self._rate)

    def _has_sample(self, start: float, end: float) -> bool:
        return self._rows_before(start) < self._rows_before(end + 2 * _TIE)

    def _convert(self, time: float, frame: VideoFrame, rows: range, reach: float) -> Frame:
        first, stop = self._rows_before(time - reach), self._rows_before(time + reach)
        pictures = [converter.pixels(frame) for converter in self._converters]
        return Frame(time, rows, range(max(first, rows.start), min(stop, rows.stop)), pictures)
