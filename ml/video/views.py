"""How a stream's pictures are meant to be shown, and the FFmpeg filters that make them so."""

from dataclasses import dataclass
from fractions import Fraction

import av
import av.filter
import numpy as np
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from ml.video.areas import WHOLE, Area
from ml.video.source import VideoSource


@dataclass(frozen=True)
class View:
    width: int
    height: int
    turns: tuple[str, ...]  # FFmpeg filters that set the pictures upright
    area: Area = WHOLE  # the part of the upright picture that fills the view

    def cropped(self, area: Area) -> "View":
        """Of a view of the whole picture."""
        return View(round(self.width * area.width), round(self.height * area.height), self.turns, area)

    def fitted(self, long_side: int) -> "View":
        scale = long_side / max(self.width, self.height)
        return self.stretched(max(2, round(self.width * scale)), max(2, round(self.height * scale)))

    def stretched(self, width: int, height: int) -> "View":
        return View(width, height, self.turns, self.area)

    def as_coded(self, shown: Area) -> Area:
        """Where a part of the upright picture lies in the picture as it is decoded."""
        left, top, right, bottom = shown
        if "vflip" in self.turns:
            top, bottom = 1 - bottom, 1 - top
        if "hflip" in self.turns:
            left, right = 1 - right, 1 - left
        return Area(top, left, bottom, right) if "transpose" in self.turns else Area(left, top, right, bottom)


def find_view(source: VideoSource, frame: VideoFrame) -> View:
    """The whole picture, upright and in square pixels."""
    turns = _find_turns(frame)
    width = round(frame.width * (source.stream.sample_aspect_ratio or 1))
    return View(frame.height, width, turns) if "transpose" in turns else View(width, frame.height, turns)


def _find_turns(frame: VideoFrame) -> tuple[str, ...]:
    side_data = frame.side_data.get("DISPLAYMATRIX")
    if side_data is None:
        return ()
    a, b, _, c, d = np.frombuffer(bytes(side_data), np.int32)[:5].tolist()  # x' = ax + cy and y' = bx + dy
    sideways = abs(b) > abs(a)
    across, down = (c, b) if sideways else (a, d)
    turns = {"transpose": sideways, "hflip": across < 0, "vflip": down < 0}
    return tuple(turn for turn, needed in turns.items() if needed)


class Converter:
    """Turns, crops and scales pictures to one view, even if their size or format changes midway."""

    def __init__(self, view: View, pixel_format: str = "rgb24", scaling: str = "flags=area", threads: int = 1) -> None:
        """`scaling` holds options of FFmpeg's scale filter. With 0 `threads`, it chooses."""
        self._view = view
        self._format = pixel_format
        self._scaling = scaling
        self._threads = threads
        self._form: tuple[int, int, str, bool] | None = None
        self._graph = av.filter.Graph()

    def convert(self, frame: VideoFrame) -> VideoFrame:
        form = (frame.width, frame.height, frame.format.name, bool(frame.interlaced_frame))
        if form != self._form:
            self._form, self._graph = form, self._build(frame)
        self._graph.vpush(frame)
        return self._graph.vpull()

    def pixels(self, frame: VideoFrame) -> NDArray[np.uint8]:
        return np.array(self.convert(frame).to_ndarray(), np.uint8)

    def _build(self, frame: VideoFrame) -> av.filter.Graph:
        view, area = self._view, self._view.area
        crop = f"iw*{area.width}:ih*{area.height}:iw*{area.left}:ih*{area.top}"
        graph = av.filter.Graph()
        graph.threads = self._threads
        graph.link_nodes(
            graph.add_buffer(width=frame.width, height=frame.height, format=frame.format, time_base=Fraction(1)),
            *([graph.add("field", "top")] if frame.interlaced_frame else []),  # one field shows no comb
            *(graph.add(turn) for turn in view.turns),
            *([graph.add("crop", crop)] if area != WHOLE else []),
            graph.add("scale", f"{view.width}:{view.height}:{self._scaling}"),
            graph.add("format", self._format),
            graph.add("setsar", "1"),
            graph.add("buffersink"),
        ).configure()
        return graph
