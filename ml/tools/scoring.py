"""Scores a detector on labelled images, with Ultralytics' average precision."""

import ml.runtime.offline  # noqa: F401

# isort: split
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from ultralytics.utils.metrics import ap_per_class, box_iou

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.tools.card import DetectorScores
from ml.tools.detections import Detections
from ml.tools.detector import Detector
from ml.tools.labelled import Dataset, Indices, LabelledImage
from ml.tools.pictures import load_picture

LEAST_SCORE = 0.001
LEAST_OVERLAP = 0.5


def evaluate_detector(detector: Detector, dataset: Dataset, progress: Progress = ignore_progress) -> DetectorScores:
    """Labels are matched by name. One that the detector lacks scores 0."""
    if not (_renumbered(detector.card.labels, dataset.labels) >= 0).any():
        raise BadInputError(
            f"The detector finds {', '.join(detector.card.labels)}, and the dataset has none of these: "
            f"its labels are {', '.join(dataset.labels)}."
        )
    found = []
    for image in dataset.images:
        found.append(detect_in_image(detector, image))
        progress(len(found) / len(dataset.images))
    return score_detections(found, dataset)


def detect_in_image(detector: Detector, image: LabelledImage) -> Detections:
    """As a scan does it, within the border. The boxes are shares of the whole image."""
    picture = load_picture(image, detector.size)
    found = detector.detect(picture.pixels[None], [0.0], least_score=LEAST_SCORE)
    area = picture.area
    box = found.box * np.tile([area.width, area.height], 2) + np.tile([area.left, area.top], 2)
    return Detections(found.labels, found.time, found.label, box.astype(np.float32), found.score)


def score_detections(found: Sequence[Detections], dataset: Dataset) -> DetectorScores:
    """`found` has the boxes of each of the dataset's images, best first."""
    if not dataset.box_counts().any():
        raise BadInputError("The images to score on have no boxes.")
    number = _renumbered(found[0].labels, dataset.labels)
    hits = [_hits(each, number[each.label], image) for each, image in zip(found, dataset.images, strict=True)]
    *_, precisions, labels = ap_per_class(
        np.concatenate(hits)[:, None],
        np.concatenate([each.score for each in found]),
        np.concatenate([number[each.label] for each in found]),
        np.concatenate([image.label for image in dataset.images]),
    )[:7]
    by_label = {dataset.labels[label]: float(value) for label, value in zip(labels, precisions[:, 0], strict=True)}
    return DetectorScores(float(precisions.mean()), by_label)


def _renumbered(labels: list[str], among: list[str]) -> Indices:
    """Each label's place among the others, or -1."""
    places = {name.casefold(): index for index, name in enumerate(among)}
    return np.array([places.get(name.casefold(), -1) for name in labels])


def _hits(found: Detections, label: Indices, image: LabelledImage) -> NDArray[np.bool_]:
    """Each true box goes to the best detection that overlaps it enough."""
    overlaps = box_iou(torch.from_numpy(found.box), torch.from_numpy(image.box)).numpy()
    overlaps *= label[:, None] == image.label
    hits = np.zeros(len(label), bool)
    for index, overlap in enumerate(overlaps):
        if overlap.max(initial=0) >= LEAST_OVERLAP:
            hits[index] = True
            overlaps[:, overlap.argmax()] = 0
    return hits
