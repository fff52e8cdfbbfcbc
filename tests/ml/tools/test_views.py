from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from ml.tools.labelled import Dataset, make_image
from ml.tools.recipes import Recipe
from ml.tools.views import Views

OUTLINE = np.array([[0.45, 0.45], [0.55, 0.55]])


@pytest.fixture
def spot(tmp_path):
    """A green ellipse that fills OUTLINE, on red."""
    pixels = np.full((300, 400, 3), (200, 40, 40), np.uint8)
    cv2.ellipse(pixels, (200, 150), (20, 15), 0, 0, 360, (40, 200, 40), cv2.FILLED)
    Image.fromarray(pixels).save(tmp_path / "spot.png")
    return Path(tmp_path / "spot.png")


def test_boxes_follow_their_tools_through_every_distortion(spot):
    views = Views(Dataset(["Hook"], [make_image(spot, "v1", [(0, OUTLINE)])]), Recipe(batch=60, mosaic=0.5))
    batch = views.draw(np.random.default_rng(0))
    assert len(batch.box) > 60
    for view, box in zip(batch.view, batch.box * (views.recipe.window * 2), strict=True):
        pixels = batch.pixels[view].astype(int)
        _, _, spots, _ = cv2.connectedComponentsWithStats(np.uint8(pixels[..., 1] > pixels[..., 0] + 20))
        edges = np.hstack([spots[1:, :2], spots[1:, :2] + spots[1:, 2:4]])
        assert np.abs(edges - box).max(axis=1).min() < 3


def test_a_rare_label_is_seen_more_often_than_its_share(spot):
    images = [make_image(spot, "v1", [(int(index == 0), OUTLINE)]) for index in range(100)]
    batch = Views(Dataset(["Hook", "Clipper"], images), Recipe(batch=200)).draw(np.random.default_rng(0))
    assert batch.label.mean() == pytest.approx(1 / (1 + 99**0.25), abs=0.08)
