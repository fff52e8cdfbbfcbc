"""What the readers of detections files share: their limits, and the way from a file's rows to sightings."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ml.errors import BadInputError
from ml.room.sightings import Sightings, Source, Values

MOST_MEGABYTES = 4000
MOST_ROWS = 5_000_000  # 12 people for 4 hours at 25 frames a second
MOST_FRAMES = 5_000_000
MOST_HOURS = 48
MOST_IN_FRAME = 300
FORMATS = "AlphaPose, OpenPose, COCO keypoints or MOTChallenge"

_ALPHAPOSE_SURE = 3.0  # its score is the sum of the box's, the joints' mean and 1.25 times the best joint's
_STEADY = 10  # frames with people that must keep to a stride, before it counts as the detector's


@dataclass(frozen=True)
class Rows:
    """A file's people, in any order."""

    source: Source
    number: NDArray[np.int64]  # (n,), of each one's frame; the format's first is 0
    box: Values  # (n, 4): left, top, right and bottom; NaN where it is unknown
    score: Values  # (n,), on the detector's scale; NaN where it is unknown
    joints: Values | None = None
    listed: NDArray[np.int64] | None = None  # the numbers of all frames, if the file also names the empty ones


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise BadInputError(f"There are over {MOST_ROWS:,} detections, which is the limit. Split them into parts.")


def check_bytes(size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise BadInputError(f"The detections take over {MOST_MEGABYTES:,} MB, which is the limit. Split them up.")


def to_sightings(rows: Rows, fps: float, image_size: tuple[int, int]) -> Sightings:
    frames = _analysed_frames(rows, fps)
    kept = np.flatnonzero((rows.box[:, 2:] > rows.box[:, :2]).all(axis=1) & np.isfinite(rows.box).all(axis=1))
    if len(rows.box) and not len(kept):
        raise BadInputError("No detection has a box with a width and a height, or joints that would give one.")
    kept = kept[np.argsort(rows.number[kept], kind="stable")]
    frame = np.searchsorted(frames, rows.number[kept])
    if np.bincount(frame).max(initial=0) > MOST_IN_FRAME:
        raise BadInputError(f"One frame has over {MOST_IN_FRAME} people, which is the limit. Check the frame numbers.")
    box = rows.box[kept].astype(np.float32)
    _check_boxes(box, image_size)
    raw = _filled(rows.score[kept]).astype(np.float32)
    joints = None if rows.joints is None else rows.joints[kept]
    return Sightings(
        frames / fps, frame, box, _unit_scores(raw, rows.source), joints, None, image_size, rows.source, raw
    )


def _analysed_frames(rows: Rows, fps: float) -> NDArray[np.int64]:
    """Most formats leave out the empty frames. A detector that ran on every fifth frame did not see the others."""
    named = np.unique(rows.number if rows.listed is None else rows.listed)
    if not len(named):
        raise BadInputError("The file holds no detections.")
    if named[-1] / fps > MOST_HOURS * 3600 or named[-1] > MOST_FRAMES:
        raise BadInputError(
            f"Frame {named[-1]:,} is past the limit of {MOST_HOURS} hours or {MOST_FRAMES:,} frames. "
            "Frames must be numbered from the start of the recording, and not by ids or timestamps."
        )
    if rows.listed is not None:
        return named
    stride = int(np.gcd.reduce(np.diff(named))) if len(named) >= _STEADY else 1
    return np.arange(named[0] % stride, named[-1] + 1, stride)


def _check_boxes(box: Values, size: tuple[int, int]) -> None:
    if not len(box):
        return
    if np.median(box[:, 3] - box[:, 1]) <= 1:
        raise BadInputError("The detections seem to be in shares of the picture. They must be in pixels.")
    outside = (np.abs((box[:, :2] + box[:, 2:]) / 2 / size - 0.5) > 0.55).any(axis=1)
    if outside.mean() > 0.1:
        right, bottom = np.quantile(box[:, 2:], 0.99, axis=0)
        raise BadInputError(
            f"{outside.mean():.0%} of the detections lie outside a picture of {size[0]} by {size[1]} pixels: they "
            f"reach to {right:.0f} and {bottom:.0f}. Check the picture's size, and that boxes are left, top, width "
            "and height."
        )


def _filled(score: Values) -> NDArray[Any]:
    known = np.isfinite(score)
    return np.where(known, score, np.median(score[known]) if known.any() else 1.0)


def _unit_scores(raw: Values, source: Source) -> Values:
    if source == "alphapose":
        return (raw / np.float32(_ALPHAPOSE_SURE)).clip(0, 1)
    if raw.min(initial=0) < 0:  # a classifier's margins or logits
        return np.asarray((1 + np.tanh(raw / 2)) / 2)
    return np.asarray(raw / raw.max(initial=1))  # percentages, or any other scale
