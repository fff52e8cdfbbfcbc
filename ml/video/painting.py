"""Paints over parts of a playback copy's pictures, and encodes them to stand among its untouched ones."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import av
import numpy as np
from av.video.frame import PictureType, VideoFrame
from av.video.reformatter import ColorRange

from ml.video.areas import WHOLE, Area
from ml.video.h264 import SEI, kind_of, split_at_start_codes
from ml.video.source import VideoSource
from ml.video.transcode import ENCODER, KEY_FRAME_SECONDS
from ml.video.views import View

Encoded = tuple[int, list[bytes]]
"""A picture's timestamp and its NAL units."""

# Compression smears an edge over its block, and scaling and shared colour samples carry it further.
MARGIN_SHARE = 0.01  # of the long side
MARGIN_PIXELS = 4
_BLOCK = 8
_OWN_SETS = "sps-id=31:scenecut=0"  # an id that other encoders leave free, so both kinds of picture keep their own
_GREY = 128


class Painter:
    def __init__(self, source: VideoSource, first: VideoFrame, view: View) -> None:
        self._time_base = source.time_base
        self._rate = Fraction(1 / source.frame_seconds).limit_denominator(1001)
        self._first = first
        self._view = view
        self._black = 0 if first.color_range == ColorRange.JPEG else 16

    def paint(self, frame: VideoFrame, areas: Iterable[Area]) -> VideoFrame:
        """A copy, since the decoder predicts later pictures from the frame. The areas are of the upright picture."""
        width, height, form = self._first.width, self._first.height, self._first.format.name
        planes = np.array(frame.reformat(width, height, form).to_ndarray(), np.uint8)
        shade, colour = planes[:height], planes[height:].reshape(2, height // 2, width // 2)
        margin = MARGIN_SHARE * max(width, height) + MARGIN_PIXELS
        for area in areas:
            rows, columns = self._view.as_coded(area).pixels(width, height, margin, _BLOCK)
            shade[rows, columns] = self._black
            colour[:, rows.start // 2 : rows.stop // 2, columns.start // 2 : columns.stop // 2] = _GREY
        painted = VideoFrame.from_numpy_buffer(planes, form)
        painted.pts = frame.pts
        return painted

    def black_loop(self) -> list[list[bytes]]:
        """Two groups of black pictures that may be repeated for any length of time."""
        frame = self.paint(self._first, [WHOLE])
        step = max(1, round(1 / self._rate / self._time_base))

        def frames() -> Iterator[VideoFrame]:
            for index in range(2 * min(max(1, round(self._rate * KEY_FRAME_SECONDS)), 30)):
                frame.pts = index * step
                yield frame

        return [units for _, units in self.encode(frames())]

    def encode(self, frames: Iterable[VideoFrame]) -> Iterator[Encoded]:
        """The first picture depends on none before it, and none is reordered."""
        encoder = av.CodecContext.create("libx264", "w")
        first = self._first
        encoder.width, encoder.height, encoder.pix_fmt = first.width, first.height, first.format.name
        encoder.time_base, encoder.framerate = self._time_base, self._rate
        encoder.color_range, encoder.colorspace = first.color_range, first.colorspace
        encoder.color_primaries, encoder.color_trc = first.color_primaries, first.color_trc
        encoder.options = ENCODER | {"bf": "0", "x264-params": _OWN_SETS}
        encoder.thread_type = "FRAME"
        for frame in self._with_key_frames(frames):
            for packet in encoder.encode(frame):
                yield packet.pts or 0, [unit for unit in split_at_start_codes(bytes(packet)) if kind_of(unit) != SEI]

    def _with_key_frames(self, frames: Iterable[VideoFrame]) -> Iterator[VideoFrame | None]:
        next_key = 0.0
        for frame in frames:
            time = float((frame.pts or 0) * self._time_base)
            frame.time_base = self._time_base
            frame.pict_type = PictureType.I if time >= next_key else PictureType.NONE
            next_key = time + KEY_FRAME_SECONDS if time >= next_key else next_key
            yield frame
        yield None
