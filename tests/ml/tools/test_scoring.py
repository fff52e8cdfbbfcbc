from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from ml.tools.detections import Detections
from ml.tools.labelled import Dataset, LabelledImage
from ml.tools.scoring import score_detections

# isort: split
from ultralytics.engine.validator import BaseValidator
from ultralytics.utils.metrics import DetMetrics, box_iou

LABELS = ["Grasper", "Hook", "Clipper"]
BOX = np.float32([[0.1, 0.1, 0.3, 0.3]])


def detections(labels, label, box, score):
    return Detections(labels, np.zeros(len(label)), np.int64(label), np.float32(box), np.float32(score))


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_ultralytics_validator(seed):
    random = np.random.default_rng(seed)
    metrics = DetMetrics(dict(enumerate(LABELS)))
    validator = SimpleNamespace(iouv=torch.linspace(0.5, 0.95, 10))
    images, found = [], []
    for index in range(40):
        box = np.float32(np.tile(random.uniform(0, 0.3, (3, 2)), 2) + np.array([0, 0, 0.3, 0.3]))
        label = random.integers(3, size=3)
        source = random.integers(3, size=random.integers(8))
        guess = np.where(random.random(len(source)) < 0.8, label[source], 0)
        near = box[source] + random.normal(0, 0.04, (len(source), 4))
        images.append(LabelledImage(Path(), "v1", label, box))
        found.append(each := detections(LABELS, guess, near, np.sort(random.random(len(source)))[::-1]))
        overlaps = box_iou(torch.tensor(box), torch.tensor(each.box))
        hits = BaseValidator.match_predictions(validator, torch.tensor(guess), torch.tensor(label), overlaps)
        truth = {"target_cls": label, "target_img": np.unique(label), "im_name": str(index)}
        metrics.update_stats({"tp": hits.numpy(), "conf": each.score, "pred_cls": guess} | truth)
    metrics.process()
    scores = score_detections(found, Dataset(LABELS, images))
    assert 0.1 < scores.map50 < 0.9
    assert scores.map50 == pytest.approx(metrics.box.map50)
    assert list(scores.by_label.values()) == pytest.approx(metrics.box.ap50)


def test_labels_are_matched_by_name_and_one_that_is_never_found_scores_nothing():
    images = [LabelledImage(Path(), "v1", np.array([label]), BOX) for label in (0, 1)]
    found = [detections(["hook", "Bag"], [label], BOX, [0.9]) for label in (1, 0)]
    scores = score_detections(found, Dataset(LABELS, images))
    assert scores.by_label == pytest.approx({"Grasper": 0, "Hook": 1}, abs=0.006)
    assert scores.map50 == pytest.approx(0.5, abs=0.006)
