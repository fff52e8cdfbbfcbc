"""The points on a standing person's vertical axis, how high each is, and where a sighting shows them."""

from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.room import sightings as coco
from ml.room.calibration import Calibration
from ml.room.sightings import Sightings

SOLE, ANKLES, KNEES, HIPS, SHOULDERS, HEAD, CROWN = range(7)
# In metres, for someone 1.70 m tall. The sole and the crown are the ends of a box.
HEIGHT = np.array([0.0, 0.10, 0.49, 0.90, 1.38, 1.57, 1.70])
RISE = np.array([0.04, 0.04, 0.05, 0.05, 0.04, 0.05, 0.05])  # how far each strays up and down, as people move...
SWAY = np.array([0.12, 0.09, 0.10, 0.06, 0.08, 0.13, 0.12])  # ...and off the axis
LOPSIDED = 0.13  # more sway, where only the left or the right joint is seen
BODY_WIDTH = 0.53  # of a box
HEAD_WIDTH = 0.25
WIDTH_SPREAD = 0.28  # as a share; twice that for a box that is cut off, or that holds only some joints
BORDER = 0.01  # the share of the picture, at each edge, in which a point may be where the picture cut the body off

_JOINTS = {ANKLES: coco.ANKLES, KNEES: coco.KNEES, HIPS: coco.HIPS, SHOULDERS: coco.SHOULDERS, HEAD: [0, 1, 2, 3, 4]}
_MEMBERS = np.array([[joint in _JOINTS.get(mark, ()) for mark in range(7)] for joint in range(17)], dtype=np.float32)
_BOXES_AROUND_JOINTS = ("openpose", "coco")


@dataclass(frozen=True)
class Landmarks:
    """In pixels, without lens distortion."""

    pixels: Floats  # (n, 7, 2)
    seen: Mask  # (n, 7)
    sway: Floats  # (n, 7), metres
    centre: Floats  # (n, 2), of the box
    width: Floats  # (n,), of the body across its axis
    true_width: Floats  # (n,), metres
    width_spread: Floats  # (n,), as a share
    cut_at_side: Mask  # (n,)


def find_landmarks(
    sightings: Sightings, rows: slice | Indices, calibration: Calibration, zenith: Floats | None = None
) -> Landmarks:
    """`zenith` is the homogeneous pixel at which upright lines meet. Without it, they are upright in the picture."""
    box = sightings.box[rows].astype(np.float64)
    size = np.array(sightings.image_size, dtype=np.float64)
    cut = np.hstack([box[:, :2] < BORDER * size, box[:, 2:] > (1 - BORDER) * size])
    pixels = np.zeros((len(box), 7, 2))
    count = np.zeros((len(box), 7))
    if sightings.joints is not None:
        pixels, count = _joint_means(sightings, rows, size)
    seen = count > 0
    sway = SWAY + np.where((count == 1) & (np.arange(7) != HEAD), LOPSIDED, 0)

    centre, half = (box[:, :2] + box[:, 2:]) / 2, np.maximum(box[:, 2:] - box[:, :2], 1) / 2
    axis = _box_axis(centre, half, zenith)
    pixels[:, CROWN], pixels[:, SOLE] = centre + axis, centre - axis
    has_body = seen[:, ANKLES:HEAD].any(axis=1)
    whole_boxes = sightings.joints is None or sightings.source not in _BOXES_AROUND_JOINTS
    by_box = ~has_body & whole_boxes
    upright = axis[:, 1] < 0
    seen[:, CROWN] = by_box & ~np.where(upright, cut[:, 1], cut[:, 3])
    seen[:, SOLE] = by_box & ~np.where(upright, cut[:, 3], cut[:, 1])
    cut_at_side = cut[:, 0] | cut[:, 2]
    sway[:, [SOLE, CROWN]] += LOPSIDED * cut_at_side[:, None]

    width = 2 * np.maximum(half[:, 0] - 0.6 * np.abs(axis[:, 0]), 0.4 * half[:, 0])
    pixels = np.where(seen[:, :, None], pixels, centre[:, None])
    pixels = calibration.undistort(pixels)
    seen &= np.isfinite(pixels[:, :, 0])
    true_width = np.where(has_body | by_box, BODY_WIDTH, HEAD_WIDTH)
    spread = WIDTH_SPREAD * (1 + (cut_at_side | (not whole_boxes)))
    centre = calibration.undistort(centre)
    return Landmarks(np.nan_to_num(pixels), seen, sway, centre, width, true_width, spread, cut_at_side)


def _box_axis(centre: Floats, half: Floats, zenith: Floats | None) -> Floats:
    """From the centre of each box to the crown. A body that leans runs towards the box's corner."""
    up = np.tile([0.0, -1.0], (len(centre), 1)) if zenith is None else zenith[:2] - centre * zenith[2]
    up /= np.linalg.norm(up, axis=1, keepdims=True) + 1e-12
    to_side, to_top = (half / (np.abs(up) + 1e-9)).T
    reach = np.where(np.abs(up[:, 1]) > 0.7, to_top, np.minimum(0.7 * to_side, to_top))
    return np.asarray(np.clip(up * reach[:, None], -half, half))


def _joint_means(sightings: Sightings, rows: slice | Indices, size: Floats) -> tuple[Floats, Floats]:
    assert sightings.joints is not None
    x, y, confidence = np.moveaxis(sightings.joints[rows], 2, 0)
    # YOLO guesses hidden joints, and says how likely each is to be visible. The others score a peak that they found.
    usable = confidence >= (0.5 if sightings.source == "yolo" else 0.25)
    usable &= (np.abs(x / size[0] - 0.5) < 0.5 - BORDER / 2) & (np.abs(y / size[1] - 0.5) < 0.5 - BORDER / 2)
    count = usable.astype(np.float32) @ _MEMBERS
    sums = np.stack([np.where(usable, x, 0) @ _MEMBERS, np.where(usable, y, 0) @ _MEMBERS], axis=2)
    return (sums / np.maximum(count, 1)[:, :, None]).astype(np.float64), count.astype(np.float64)
