"""The one pass over a video. This thread decodes and writes, while others measure batches of frames."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.kinematics.spans import count_within
from ml.progress import Progress, ignore_progress
from ml.tools.detections import Detections
from ml.video.areas import Area
from ml.video.batches import measure_batches
from ml.video.borders import find_area
from ml.video.flow import Flow
from ml.video.frames import Frame, FrameReader, read_view
from ml.video.sampling import DEFAULT, Sampling
from ml.video.scans import Scan, write_index
from ml.video.signal_loss import Look, compare_pictures, find_loss, judge_look

if TYPE_CHECKING:
    from ml.tools.detector import Detector

_PICTURE_QUALITY = 85
_FLOW_QUALITY = 95

# What is kept in memory of each frame, until the index is written.
_RECORD = np.dtype(
    [
        *((name, np.float64) for name in ("time", "look", "motion", "change", "moved")),
        ("rows", np.int64),  # how many samples it stands for
        ("covered", np.int64, 2),  # from and to which sample it lies in no hole
        ("sizes", np.int64, 2),  # bytes of its picture and of its flow
    ]
)


@dataclass(frozen=True)
class _Batch:
    jpegs: bytes
    records: NDArray[np.void]
    detections: Detections | None  # at the times of the frames, in shares of the kept picture


def scan_video(
    source: Path,
    target: Path,
    *,
    sampling: Sampling = DEFAULT,
    detector: "Detector | None" = None,
    progress: Progress = ignore_progress,
) -> Scan:
    """Writes the scan to `target`, which a failure leaves as it was."""
    source, target = Path(source), Path(target).absolute()
    view = read_view(source)
    view = view.cropped(find_area(source, view))
    views = [view.stretched(sampling.width, sampling.height), *([view.fitted(detector.size)] if detector else [])]
    reader = FrameReader(source, sampling.rate, views, progress)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".scanning-") as folder:
        draft = Path(folder, "scan")
        with draft.open("wb") as file:
            records, found = _write_pictures(reader, sampling, detector, file)
            frame_of, usable, motion, change, places = _spread(records)
            boxes = _place_boxes(found, records["time"], frame_of, usable, sampling, view.area) if found else None
            about = reader.duration, reader.partial, view.area, view.width / view.height
            scan = Scan(target, sampling, *about, usable, motion, change, places, boxes)
            write_index(scan, file)
        progress(1.0)
        draft.replace(target)
    return scan


def _write_pictures(
    reader: FrameReader, sampling: Sampling, detector: "Detector | None", file: BinaryIO
) -> tuple[NDArray[np.void], list[Detections]]:
    records, found = [], []
    for batch in measure_batches(reader, lambda before, frames: _measure(before, frames, sampling, detector)):
        file.write(batch.jpegs)
        records.append(batch.records)
        if batch.detections is not None:
            found.append(batch.detections)
    return np.concatenate(records), found


def _measure(before: Frame | None, frames: list[Frame], sampling: Sampling, detector: "Detector | None") -> _Batch:
    flow = Flow(sampling)
    jpegs, records = [], []
    for frame in frames:
        look, grey = judge_look(frame.pictures[0]), _grey(frame)
        field, motion, change, moved = flow.none(), 0.0, 0.0, 0.0
        if before is not None:
            grey_before = _grey(before)
            change, moved = compare_pictures(grey_before, grey)
            if change and look != Look.BLANK and before.covered.stop == frame.covered.start:
                field, motion = flow.between(grey_before, grey, frame.time - before.time)
        picture, stacked = encode_picture(frame.pictures[0]), encode_flow(field)
        jpegs += [picture, stacked]
        covered, sizes = (frame.covered.start, frame.covered.stop), (len(picture), len(stacked))
        records.append((frame.time, look, motion, change, moved, len(frame.rows), covered, sizes))
        before = frame
    table = np.array(records, _RECORD)
    boxes = detector.detect(np.stack([frame.pictures[1] for frame in frames]), table["time"]) if detector else None
    return _Batch(b"".join(jpegs), table, boxes)


def _grey(frame: Frame) -> NDArray[np.uint8]:
    return np.asarray(cv2.cvtColor(frame.pictures[0], cv2.COLOR_RGB2GRAY), np.uint8)


def encode_picture(picture: NDArray[np.uint8]) -> bytes:
    return _encode(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), _PICTURE_QUALITY)


def encode_flow(flow: NDArray[np.uint8]) -> bytes:
    """Its channels go one below the other, as one grey picture."""
    return _encode(flow.transpose(2, 0, 1).reshape(-1, flow.shape[1]), _FLOW_QUALITY)


def _encode(pixels: cv2.typing.MatLike, quality: int) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _spread(
    records: NDArray[np.void],
) -> tuple[NDArray[np.int64], NDArray[np.bool_], NDArray[np.float64], NDArray[np.float64], NDArray[np.int64]]:
    """From frames to samples: each one's frame, and the scan's `usable`, `motion`, `change` and `places`."""
    lost = find_loss(records["time"], records["look"], records["change"], records["moved"])
    live = ~lost & ~np.r_[False, lost[:-1]]  # the picture's return is no motion
    frame_of = np.repeat(np.arange(len(records)), records["rows"])
    rows = np.arange(len(frame_of))
    first, stop = records["covered"][frame_of].T
    usable = ~lost[frame_of] & (first <= rows) & (rows < stop)
    motion = (records["motion"] * live)[frame_of] * usable
    change = records["change"][frame_of] * (np.diff(frame_of, prepend=0) > 0)
    bounds = np.r_[0, np.cumsum(records["sizes"])]
    return frame_of, usable, motion, change, bounds[2 * frame_of[:, None] + np.arange(3)]


def _place_boxes(
    found: list[Detections],
    frame_time: NDArray[np.float64],
    frame_of: NDArray[np.int64],
    usable: NDArray[np.bool_],
    sampling: Sampling,
    area: Area,
) -> Detections:
    """Gives each usable sample its frame's boxes, in shares of the shown frame."""
    time, label, box, score = (
        np.concatenate([getattr(part, name) for part in found]) for name in ("time", "label", "box", "score")
    )
    first = np.searchsorted(time, frame_time, side="left")[frame_of]
    counts = (np.searchsorted(time, frame_time, side="right")[frame_of] - first) * usable
    rows = np.repeat(np.arange(len(frame_of)), counts)
    chosen = first[rows] + count_within(counts)
    shown = box[chosen] * np.tile([area.width, area.height], 2) + np.tile([area.left, area.top], 2)
    return Detections(found[0].labels, rows / sampling.rate, label[chosen], shown.astype(np.float32), score[chosen])
