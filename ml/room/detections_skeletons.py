"""Turns the joints that detectors write into COCO's 17, and gives a box and a score where they wrote none."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ml.errors import BadInputError
from ml.room.sightings import JOINTS, Values

# By a skeleton's number of joints: where COCO's are in it.
_ORDERS = {
    18: [0, 15, 14, 17, 16, 5, 2, 6, 3, 7, 4, 11, 8, 12, 9, 13, 10],  # OpenPose's COCO model
    25: [0, 16, 15, 18, 17, 5, 2, 6, 3, 7, 4, 12, 9, 13, 10, 14, 11],  # OpenPose's BODY_25
    **{count: list(range(JOINTS)) for count in (JOINTS, 26, 133, 136)},  # Halpe and COCO-WholeBody begin with them
}
_FOUND = 0.1  # the confidence from which a joint counts towards the box
_MARGINS = np.array([-0.08, -0.09, 0.08, 0.05], np.float32)  # from the joints to the outline, in skeleton lengths
_ENOUGH = 6  # joints; fewer make a doubtful person, however sure each is


def to_coco(people: Sequence[Sequence[float]]) -> Values:
    """(people, 17, 3), from each one's run of x, y and confidence. Someone with no joints gets zeros."""
    joints = np.zeros((len(people), JOINTS, 3), np.float32)
    lengths = np.fromiter(map(len, people), np.int64, len(people))
    for length in np.unique(lengths[lengths > 0]).tolist():
        if length % 3 or length // 3 not in _ORDERS:
            raise BadInputError(
                f"A person has {length} numbers for their joints. There must be an x, a y and a confidence for each "
                "joint of COCO (17), OpenPose (18 or 25), Halpe (26 or 136) or COCO-WholeBody (133)."
            )
        alike = [values for values in people if len(values) == length]
        flat = np.fromiter(chain.from_iterable(alike), np.float64, len(alike) * length).clip(-1e9, 1e9)
        joints[lengths == length] = flat.reshape(len(alike), -1, 3)[:, _ORDERS[length // 3]]
    placed = (joints[..., 0] != 0) | (joints[..., 1] != 0)
    joints[..., 2] = joints[..., 2].clip(0, 1) * placed  # COCO's labels have 1 for hidden and 2 for visible
    return joints


def boxes_around(joints: Values) -> Values:
    """(people, 4). Empty or NaN with fewer than two joints."""
    found = joints[..., 2] >= _FOUND
    x, y = (np.where(found, joints[..., axis], np.nan) for axis in (0, 1))
    box = np.column_stack([extreme.reduce(values, axis=1) for extreme in (np.fmin, np.fmax) for values in (x, y)])
    return np.asarray(box + (box[:, 2:] - box[:, :2]).max(axis=1, keepdims=True) * _MARGINS)


def joint_scores(joints: Values) -> Values:
    """(people,): the mean confidence of the joints that were found, so that hidden legs cost nothing."""
    confidence = joints[..., 2]
    return np.asarray(confidence.sum(axis=1) / np.maximum(np.count_nonzero(confidence, axis=1), _ENOUGH))
