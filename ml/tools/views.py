"""Training batches: random views of the labelled tools.

A view is a small window near one tool, rather than a whole frame, which is mostly tissue. So a CPU sees more tools in
its time, and the choice of the tool balances the labels and the videos.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.tools.labelled import Boxes, Dataset, Indices
from ml.tools.pictures import Pixels, load_picture
from ml.tools.recipes import Recipe
from ml.tools.sides import LEFT, RIGHT, named_side

CACHE_BYTES = 512 * 2**20
STORED = 1.4  # times the detector's size, so that a view that zooms in is still sharp
ANYWHERE = 0.15  # share of the views that ignore where the tools are
LEAST_VISIBLE = 0.3  # share of a box's area that a view must show, for the tool to count
MOST_ZOOM = 1.45  # in or out
MOST_TURN = 0.45  # radians
UPSIDE_DOWN = 0.15  # share of the views
_SMALLEST_SIDE = 3  # pixels


@dataclass(frozen=True)
class Batch:
    pixels: Pixels  # (views, height, width, 3), RGB
    view: Indices  # (boxes,)
    label: Indices  # (boxes,)
    box: Boxes  # as shares of a view


class Views:
    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self._images = dataset.images
        self.recipe = recipe
        self._targets, self._chances = _targets(dataset)
        # In a mirror, a “left grasper” would be the right one.
        self._mirrored = 0 if any(named_side(label) in (LEFT, RIGHT) for label in dataset.labels) else 0.5
        jpeg_bytes = (STORED * recipe.size) ** 2 / 3
        self._stored = lru_cache(int(CACHE_BYTES / jpeg_bytes))(self._store)

    def draw(self, random: np.random.Generator, strength: float = 1.0) -> Batch:
        """`strength` scales every distortion: at 0, views are as upright and true in colour as the images."""
        width, height = self.recipe.window
        pixels = np.zeros((self.recipe.batch, height, width, 3), np.uint8)
        views, labels, boxes = [], [], []
        for view, canvas in enumerate(pixels):
            is_mosaic = random.random() < self.recipe.mosaic * strength
            edges = [0, round(width * random.uniform(0.35, 0.65)), width] if is_mosaic else [0, width]
            for left, right in pairwise(edges):
                label, box = self._paint(canvas[:, left:right], random, strength)
                views.append(np.full(len(label), view))
                labels.append(label)
                boxes.append((box + np.array([left, 0] * 2)) / ([width, height] * 2))
        return Batch(pixels, np.concatenate(views), np.concatenate(labels), np.concatenate(boxes, dtype=np.float32))

    def _store(self, index: int) -> tuple[Pixels, Boxes]:
        picture = load_picture(self._images[index], round(STORED * self.recipe.size))
        return cv2.imencode(".jpg", picture.pixels, [cv2.IMWRITE_JPEG_QUALITY, 95])[1], picture.box

    def _paint(self, canvas: Pixels, random: np.random.Generator, strength: float) -> tuple[Indices, Boxes]:
        """Fills `canvas` with one view, and gives its boxes in pixels."""
        index, target = self._targets[np.searchsorted(self._chances, random.random())]
        jpeg, shares = self._stored(int(index))
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        extent, window = np.array(pixels.shape[1::-1]), np.array(canvas.shape[1::-1])
        box = shares * np.tile(extent, 2)
        linear = _distortion(random, strength, self._mirrored) * self.recipe.size / extent.max()
        if target < 0 or random.random() < ANYWHERE:
            source, goal = extent * random.uniform(0.2, 0.8, 2), window / 2
        else:
            source, goal = box[target].reshape(2, 2).mean(0), window * random.uniform(0.2, 0.8, 2)
        shift = goal - linear @ source
        warped = cv2.warpAffine(pixels, np.column_stack([linear, shift]), window.tolist())
        canvas[:] = cv2.transform(warped, _colour_change(random, strength))
        moved = move_boxes(box, linear, shift)
        shown = moved.clip(0, np.tile(window, 2))
        sides, whole = shown[:, 2:] - shown[:, :2], moved[:, 2:] - moved[:, :2]
        kept = (sides.prod(1) > LEAST_VISIBLE * whole.prod(1)) & (sides.min(1) >= _SMALLEST_SIDE)
        return self._images[index].label[kept], shown[kept]


def move_boxes(box: NDArray[np.floating], linear: NDArray[np.floating], shift: NDArray[np.floating]) -> Boxes:
    """Each box is taken for the ellipse inside it: the box around its turned corners would be far too loose."""
    centre = (box[:, :2] + box[:, 2:]) / 2 @ linear.T + shift
    half = np.sqrt(((box[:, 2:] - box[:, :2]) / 2) ** 2 @ (linear**2).T)
    return np.hstack([centre - half, centre + half], dtype=np.float32)


def _targets(dataset: Dataset) -> tuple[Indices, NDArray[np.float64]]:
    """(targets, 2): an image and one of its boxes, or -1 where it has none; and their cumulative chances."""
    rows = [
        (index, target, (label, image.video))
        for index, image in enumerate(dataset.images)
        for target, label in list(enumerate(image.label.tolist())) or [(-1, -1)]
    ]
    in_video = Counter(kind for _, _, kind in rows)
    # Frames of one video are near copies, so a label's weight is shared among videos by the root of their counts.
    roots: dict[int, float] = {}
    for (label, _), count in in_video.items():
        roots[label] = roots.get(label, 0) + math.sqrt(count)
    weights = np.cumsum([1 / math.sqrt(in_video[kind] * roots[kind[0]]) for _, _, kind in rows])
    return np.array([row[:2] for row in rows]), weights / weights[-1]


def _distortion(random: np.random.Generator, strength: float, mirrored: float) -> NDArray[np.float64]:
    """(2, 2): a zoom, a stretch, a turn and perhaps a mirror."""
    zoom, stretch, angle = strength * random.uniform(-1, 1, 3) * [math.log(MOST_ZOOM), 0.15, MOST_TURN]
    mirror = np.where(random.random(2) < [mirrored, UPSIDE_DOWN * strength], -1, 1)
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    return np.asarray(turn * np.exp([zoom + stretch, zoom - stretch]) * mirror)


def _colour_change(random: np.random.Generator, strength: float) -> NDArray[np.float64]:
    """(3, 4): another saturation, white balance, brightness and black level, as one matrix."""
    saturation, brightness, black = strength * random.uniform(-1, 1, 3) * [0.6, 0.4, 15]
    grey = np.full((3, 3), 1 / 3)
    gains = np.exp(brightness + strength * random.uniform(-0.12, 0.12, (3, 1)))
    return np.column_stack([gains * (grey + (1 + saturation) * (np.eye(3) - grey)), np.full(3, black)])
