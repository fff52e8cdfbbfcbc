"""Blanks a playback copy, encoding again only the groups of pictures that a mark touches.

A group runs from one IDR picture to the next. No picture is predicted across that border, so a group that is copied
holds nothing of one that is replaced. Other key frames give no such promise, and are never cut at.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, cycle, islice
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.progress import Progress, between, ignore_progress
from ml.video.decoding import first_frame
from ml.video.h264 import DELIMITER, IDR, PPS, SPS, Header, kind_of
from ml.video.marks import Mark
from ml.video.painting import Encoded, Painter
from ml.video.playback import Playback, make_playback, open_mp4
from ml.video.source import Packet, VideoSource, open_video
from ml.video.views import find_view

_INDEX = np.dtype([("pts", np.int64), ("dts", np.int64), ("duration", np.int64), ("is_idr", np.bool_)])
_PAINTING_COST = 100  # how many pictures are copied in the time that one is painted, for the progress


class _Work(IntEnum):
    COPY = 0
    PAINT = 1
    BLACK = 2  # all of it is private, so it need not be decoded


@dataclass(frozen=True)
class _Stretch:
    """Whole groups that get the same work. The arrays have a value for each picture."""

    work: _Work
    pts: NDArray[np.int64]  # rising
    dts: NDArray[np.int64]  # rising, and so never after the pts of the same rank
    duration: NDArray[np.int64]
    until: NDArray[np.int64]  # when the next picture takes over


def blanked_copy(original: Path, marks: Sequence[Mark], folder: Path, progress: Progress) -> tuple[Path, Playback]:
    """Makes an original's playback copy in the folder, with the marks blanked."""
    plain, path = folder / "plain.mp4", folder / "playback.mp4"
    share = 0.5 if marks else 1.0
    playback = make_playback(original, plain, between(progress, 0, share))
    if marks or playback.trimmed:
        blank_playback(plain, path, marks, between(progress, share, 1))
        plain.unlink()
    else:
        plain.rename(path)
    return path, playback


def blank_playback(source: Path, target: Path, marks: Sequence[Mark], progress: Progress = ignore_progress) -> None:
    """`source` is a playback copy. Every picture keeps its timestamp. A failure leaves no file."""
    with open_video(source) as video:
        first = first_frame(video)
        painter = Painter(video, first, find_view(video, first))
        header = Header.read(video.stream.codec_context.extradata or b"")
    with open_video(source) as video:
        stretches = _plan(_read_index(video, header, progress), float(video.time_base), marks)
    costs = [len(one.pts) * (_PAINTING_COST if one.work == _Work.PAINT else 1) for one in stretches]
    done, total = 0.0, sum(costs)

    try:
        with open_video(source) as video, open_mp4(target) as output:
            splicer = _Splicer(video, output, header, painter, marks)
            packets = video.packets()
            for stretch, cost in zip(stretches, costs, strict=True):
                for packet in splicer.replace(stretch, islice(packets, len(stretch.pts))):
                    output.mux_one(packet)
                    done += cost / len(stretch.pts)
                    progress(done / total)
            if splicer.read != sum(len(stretch.pts) for stretch in stretches):
                raise BadInputError("The playback copy could not be read to its end. Run the job again.")
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def _read_index(video: VideoSource, header: Header, progress: Progress) -> NDArray[np.void]:
    def describe(packet: Packet) -> tuple[int | None, int | None, int, bool]:
        is_idr = packet.is_keyframe and any(kind_of(unit) == IDR for unit in header.units(memoryview(packet)))
        return packet.pts, packet.dts, packet.duration or 0, is_idr

    index = np.fromiter(map(describe, video.packets(lambda _: progress(0))), _INDEX)
    if video.partial:
        raise BadInputError("The playback copy is damaged. Run the job that makes it again, and then this one.")
    return index


def _plan(index: NDArray[np.void], tick: float, marks: Sequence[Mark]) -> list[_Stretch]:
    pts = index["pts"]
    stamps = np.unique(pts)
    # At a variable frame rate, a picture from long before a mark may still be on the screen. The last one stays there.
    until = np.append(stamps, np.iinfo(np.int64).max)[np.searchsorted(stamps, pts, side="right")]
    touched = pts < 0  # what a trimmed file keeps from before its start, which nobody was shown
    hidden = np.zeros(len(pts), np.bool_)
    for mark in marks:
        own = mark.touches(pts * tick, until * tick)
        touched |= own
        hidden |= own & (mark.rectangle is None)
    firsts = np.union1d([0], np.flatnonzero(index["is_idr"]))
    work = np.logical_or.reduceat(touched, firsts).astype(int) + np.logical_and.reduceat(hidden, firsts)
    changes = np.flatnonzero(np.diff(work, prepend=-1))
    stretches = []
    for kind, rows in zip(work[changes], np.split(np.arange(len(pts)), firsts[changes][1:]), strict=True):
        shown = rows[np.argsort(pts[rows])]
        stretches.append(_Stretch(_Work(kind), pts[shown], index["dts"][rows], index["duration"][shown], until[shown]))
    return stretches


class _Splicer:
    """Both encoders' parameter sets go in the file's header, and each IDR picture repeats its own, since players
    differ in where they look."""

    def __init__(
        self, video: VideoSource, output: OutputContainer, header: Header, painter: Painter, marks: Sequence[Mark]
    ) -> None:
        self.read = 0  # packets
        self._video = video
        self._header = header
        self._painter = painter
        self._marks = marks
        self._black = painter.black_loop()
        own_sets = [unit for unit in self._black[0] if kind_of(unit) in (SPS, PPS)]
        self._copied_sets = [one for one in header.sets if one not in own_sets]
        self._stream = output.add_stream_from_template(video.stream)
        self._stream.time_base = video.time_base
        self._stream.codec_context.extradata = header.with_sets(own_sets)

    def replace(self, stretch: _Stretch, packets: Iterator[Packet]) -> Iterator[Packet]:
        packets = self._counted(packets)
        if stretch.work == _Work.COPY:
            yield from map(self._copy, packets)
            return
        if stretch.work == _Work.PAINT:
            pictures = self._painter.encode(self._paint(stretch, packets))
        else:
            pictures = self._blacken(stretch, packets)
        for pts, units in pictures:
            rank = np.searchsorted(stretch.pts, pts)
            packet = self._pack(units, pts, int(stretch.dts[rank]), int(stretch.duration[rank]))
            packet.is_keyframe = any(kind_of(unit) == IDR for unit in units)
            yield packet

    def _counted(self, packets: Iterator[Packet]) -> Iterator[Packet]:
        for packet in packets:
            self.read += 1
            yield packet

    def _copy(self, packet: Packet) -> Packet:
        units: list[bytes | memoryview] = list(self._header.units(memoryview(packet))) if packet.is_keyframe else []
        if units and not any(kind_of(unit) == SPS for unit in units):
            at = int(kind_of(units[0]) == DELIMITER)
            units[at:at] = self._copied_sets
            packet = self._pack(units, packet.pts, packet.dts, packet.duration or 0)
            packet.is_keyframe = True
        packet.stream = self._stream
        return packet

    def _blacken(self, stretch: _Stretch, packets: Iterator[Packet]) -> Iterator[Encoded]:
        loop = cycle(self._black)
        for pts, _ in zip(stretch.pts.tolist(), packets, strict=False):
            if pts >= 0:
                yield pts, next(loop)

    def _paint(self, stretch: _Stretch, packets: Iterator[Packet]) -> Iterator[VideoFrame]:
        tick = float(self._video.time_base)
        touching = [(mark.area, mark.touches(stretch.pts * tick, stretch.until * tick)) for mark in self._marks]
        touching = [(area, own) for area, own in touching if own.any()]
        last = -1
        for frame in self._decode(packets):
            if frame.pts is not None and frame.pts > last:  # only damage puts a picture out of its order
                last = frame.pts
                rank = np.searchsorted(stretch.pts, last)
                yield self._painter.paint(frame, [area for area, own in touching if own[rank]])

    def _decode(self, packets: Iterator[Packet]) -> Iterator[VideoFrame]:
        """With a decoder of its own, which cannot patch a damaged picture with one from another stretch."""
        decoder = av.CodecContext.create("h264", "r")
        decoder.extradata, decoder.thread_type = self._video.stream.codec_context.extradata, "AUTO"
        for packet in chain(packets, [None]):
            frames = []
            with suppress(av.error.InvalidDataError):
                frames = decoder.decode(packet)
            yield from frames

    def _pack(self, units: Sequence[bytes | memoryview], pts: int | None, dts: int | None, duration: int) -> Packet:
        packet = cast("Packet", av.Packet(self._header.join(units)))
        packet.stream, packet.time_base = self._stream, self._video.time_base
        packet.pts, packet.dts, packet.duration = pts, dts, duration
        return packet
