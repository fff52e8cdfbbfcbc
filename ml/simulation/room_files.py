"""A simulated room's detections, as files that a hospital might upload."""

from pathlib import Path

import msgspec
import numpy as np

from ml.room.sightings import JOINTS, Sightings

BEST_SCORE = 3.25  # on AlphaPose's scale


def write_alphapose(sightings: Sightings, path: Path) -> None:
    assert sightings.joints is not None
    keypoints = sightings.joints.reshape(-1, 3 * JOINTS).astype(np.float64).round(2).tolist()
    boxes = np.hstack([sightings.box[:, :2], sightings.box[:, 2:] - sightings.box[:, :2]]).astype(np.float64)
    scores = (sightings.score.astype(np.float64) * BEST_SCORE).round(2).tolist()
    people = [
        {"image_id": f"{frame}.jpg", "category_id": 1, "keypoints": points, "score": score, "box": box}
        for frame, points, score, box in zip(
            sightings.frame.tolist(), keypoints, scores, boxes.round(1).tolist(), strict=True
        )
    ]
    path.write_bytes(msgspec.json.encode(people))
