"""Blanks a scan, with no new pass over its video. A private range becomes signal loss."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ml.progress import Progress, ignore_progress
from ml.tools.detections import Detections
from ml.video.areas import Area
from ml.video.flow import Flow
from ml.video.marks import Mark
from ml.video.scanning import encode_flow, encode_picture
from ml.video.scans import Scan, write_index

Mask = NDArray[np.bool_]

_PICTURE_MARGIN = 0.025  # share of the width, which covers the playback copy's margin and the blur of shrinking
_FLOW_MARGIN = 0.06  # flow is found in patches, which carry motion past an edge


def blank_scan(scan: Scan, target: Path, marks: Sequence[Mark], progress: Progress = ignore_progress) -> Scan:
    """Samples that show the same frame share its bytes, so the work is done frame by frame."""
    _, firsts, frame_of = np.unique(scan.places[:, 0], return_index=True, return_inverse=True)
    touched = _touched_frames(scan, firsts, marks)
    is_range = np.array([mark.rectangle is None for mark in marks], np.bool_)
    hidden = np.asarray(touched[is_range].any(axis=0))
    without_flow = _and_next(hidden)
    areas = [mark.area.within(scan.area) for mark in marks]
    in_picture = touched & ~is_range[:, None]
    in_flow = _and_next(in_picture)
    sampling = scan.sampling
    still = Flow(sampling).none()
    black, no_flow = encode_picture(np.zeros((sampling.height, sampling.width, 3), np.uint8)), encode_flow(still)

    sizes = []
    with scan.path.open("rb") as source, target.open("wb") as file:
        for frame, (row, (start, middle, end)) in enumerate(zip(firsts, scan.places[firsts].tolist(), strict=True)):
            progress(frame / len(firsts))
            source.seek(start)
            picture, flow = source.read(middle - start), source.read(end - middle)
            if hidden[frame]:
                picture = black
            elif own := [areas[index] for index in np.flatnonzero(in_picture[:, frame])]:
                picture = encode_picture(_painted(scan.pictures([row])[0], own, _PICTURE_MARGIN, 0))
            if without_flow[frame]:
                flow = no_flow
            elif own := [areas[index] for index in np.flatnonzero(in_flow[:, frame])]:
                flow = encode_flow(_painted(scan.flows([row])[0], own, _FLOW_MARGIN, int(still[0, 0, 0])))
            sizes += [file.write(picture), file.write(flow)]
        live = ~without_flow[frame_of]
        blanked = replace(
            scan,
            path=target,
            usable=scan.usable & ~hidden[frame_of],
            motion=scan.motion * live,
            change=scan.change * live,
            places=np.r_[0, np.cumsum(sizes)][2 * frame_of[:, None] + np.arange(3)],
            detections=_boxes_left(scan, marks, touched, frame_of),
        )
        write_index(blanked, file)
    return blanked


def _touched_frames(scan: Scan, firsts: NDArray[np.intp], marks: Sequence[Mark]) -> Mask:
    """(marks, frames). A frame's own time lies within a step of its samples, and it is played until the next one's."""
    step = 1 / scan.sampling.rate
    time = scan.time[firsts]
    shown_until = np.append(time[2:], [np.inf, np.inf])[: len(time)]
    touched = [mark.touches(time - step, shown_until) for mark in marks]
    return np.array(touched, np.bool_).reshape(len(marks), len(firsts))


def _and_next(frames: Mask) -> Mask:
    """A frame's flow is measured from the frame before, and so shows that one's outlines too."""
    wider = frames.copy()
    wider[..., 1:] |= frames[..., :-1]
    return wider


def _painted(pixels: NDArray[np.uint8], areas: list[Area], margin: float, level: int) -> NDArray[np.uint8]:
    height, width = pixels.shape[:2]
    for area in areas:
        pixels[area.pixels(width, height, margin * width)] = level
    return pixels


def _boxes_left(scan: Scan, marks: Sequence[Mark], touched: Mask, frame_of: NDArray[np.intp]) -> Detections | None:
    """Without those whose centre is hidden."""
    found = scan.detections
    if found is None:
        return None
    frames = frame_of[np.round(found.time * scan.sampling.rate).astype(np.int64)]
    across, down = ((found.box[:, :2] + found.box[:, 2:]) / 2).clip(0, 1).T
    kept = np.ones(len(frames), np.bool_)
    for mark, own in zip(marks, touched, strict=True):
        left, top, right, bottom = mark.area
        kept &= ~(own[frames] & (left <= across) & (across <= right) & (top <= down) & (down <= bottom))
    return Detections(found.labels, found.time[kept], found.label[kept], found.box[kept], found.score[kept])
