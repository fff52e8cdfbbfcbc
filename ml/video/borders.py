"""Finds the picture inside a video's dark or grey border."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from ml.video.areas import WHOLE, Area
from ml.video.flow import Pixels
from ml.video.frames import FrameReader
from ml.video.signal_loss import Look, judge_look
from ml.video.source import Packet, VideoSource, open_video
from ml.video.views import Converter, View

_PLACES = 16  # spread evenly over the video
_ENOUGH = 3  # pictures; with fewer key frames that show something, the first seconds are decoded as well
_FIRST_SECONDS = 120
_LONGEST_GROUP = 600  # packets that are searched for a key frame
_SIZE = 320  # the long side of the pictures that are compared
_NOISE = 10  # levels by which a border's pixels may differ from its colour
_LIGHTEST = 160  # level of a grey border
_TEXT = 7  # pixels; anything thinner in the border is writing or a symbol
_SMALLEST_SIDE = 0.25  # share of the frame
_ROUND = 0.72  # a circle fills 79% of its box, and a lit patch in a dark scene seldom does
_STEADY = 0.7  # share of all that is ever shown that one picture must show: a border stays where it is
_THINNEST = 0.01  # share of the frame; a thinner border stays


def find_area(path: Path, view: View) -> Area:
    """The box around all that any of several places in the video shows. In doubt, the whole frame."""
    small = view.fitted(_SIZE)
    pictures = [picture for picture in _key_frames(path, small) if judge_look(picture) == Look.SCENE]
    if len(pictures) < _ENOUGH:
        start = takewhile(lambda frame: frame.time < _FIRST_SECONDS, FrameReader(path, 0.5, [small]))
        scenes = (frame.pictures[0] for frame in start if judge_look(frame.pictures[0]) == Look.SCENE)
        pictures += islice(scenes, _PLACES // 2)
    return area_within_border(np.stack(pictures)) if pictures else WHOLE


def area_within_border(pictures: Pixels) -> Area:
    """`pictures`: (pictures, height, width, 3)."""
    height, width = pictures.shape[1:3]
    colour = _border_colour(pictures)
    if colour is None:
        return WHOLE
    masks = [_differs(picture, colour) & _differs(picture, np.zeros(3)) for picture in pictures]
    shown = np.max(masks, axis=0)
    if max(map(np.count_nonzero, masks)) < _STEADY * np.count_nonzero(shown):
        return WHOLE
    solid = cv2.morphologyEx(shown, cv2.MORPH_OPEN, np.ones((_TEXT, _TEXT), np.uint8))
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    largest = max(map(cv2.contourArea, outlines), default=0)
    if not largest:
        return WHOLE
    hull = cv2.convexHull(np.concatenate([outline for outline in outlines if cv2.contourArea(outline) > largest / 8]))
    left, top, across, down = cv2.boundingRect(hull)
    if min(across / width, down / height) < _SMALLEST_SIDE or cv2.contourArea(hull) < _ROUND * across * down:
        return WHOLE
    margins = np.array([left / width, top / height, 1 - (left + across) / width, 1 - (top + down) / height])
    margins[margins < _THINNEST] = 0
    return Area(*margins[:2].tolist(), *(1 - margins[2:]).tolist())


def _differs(picture: Pixels, colour: NDArray[np.float64]) -> Pixels:
    return ~np.asarray(cv2.inRange(picture, colour - _NOISE, colour + _NOISE), np.uint8)


def _border_colour(pictures: Pixels) -> NDArray[np.float64] | None:
    """That of the darkest corner which is grey or black, and the same in most pictures."""
    corners = pictures[:, [1, 1, -2, -2], [1, -2, 1, -2]]  # (pictures, 4, 3)
    usual = np.median(corners, axis=0)
    steady = (np.abs(corners - usual).max(axis=2) <= _NOISE / 2).mean(axis=0) > 0.5
    grey = (np.ptp(usual, axis=1) <= 1.5 * _NOISE) & (usual.max(axis=1) <= _LIGHTEST)
    return min(usual[steady & grey], key=np.sum, default=None)


def _key_frames(path: Path, view: View) -> Iterator[Pixels]:
    converter = Converter(view)
    with open_video(path) as source:
        decoder = source.stream.codec_context
        for key in _seek_keys(source) if source.duration and source.has_stamps else _read_keys(source):
            decoder.flush_buffers()
            with suppress(av.FFmpegError):
                for frame in (decoder.decode(key) + decoder.decode(None))[:1]:
                    yield converter.pixels(frame)


def _seek_keys(source: VideoSource) -> Iterator[Packet]:
    container = source.container
    seen = set()
    for place in range(_PLACES):
        with suppress(av.FFmpegError):  # a damaged place, or one past the end of a cut-off file
            container.seek((container.start_time or 0) + (container.duration or 0) * place // _PLACES)
            key = next((packet for packet in islice(source.packets(), _LONGEST_GROUP) if packet.is_keyframe), None)
            if key is not None and (key.pos, key.pts) not in seen:
                seen.add((key.pos, key.pts))
                yield key


def _read_keys(source: VideoSource) -> Iterator[Packet]:
    """For a file that states no length, and so cannot be sought by time."""
    next_place = 0
    for packet in source.packets():
        if packet.is_keyframe and (packet.pos or 0) >= next_place:
            next_place = (packet.pos or 0) + source.size // _PLACES
            yield packet
