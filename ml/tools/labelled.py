"""Images with the boxes of their tools."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[np.float32]  # (boxes, 4): left, top, right and bottom
Indices = NDArray[np.int64]

MOST_LABELS = 200


@dataclass(frozen=True)
class LabelledImage:
    path: Path  # an image, or a LabelMe file that holds one
    video: str
    label: Indices  # (boxes,), into the dataset's labels
    box: Boxes  # as shares of the image


@dataclass(frozen=True)
class Dataset:
    labels: list[str]
    images: list[LabelledImage]

    @property
    def videos(self) -> list[str]:
        return sorted({image.video for image in self.images})

    def only(self, videos: Collection[str]) -> "Dataset":
        return replace(self, images=[image for image in self.images if image.video in videos])

    def without(self, videos: Collection[str]) -> "Dataset":
        return self.only(set(self.videos) - set(videos))

    def box_counts(self) -> Indices:
        """(labels,)"""
        labels = np.concatenate([np.empty(0, np.int64), *(image.label for image in self.images)])
        return np.bincount(labels, minlength=len(self.labels))


def make_image(path: Path, video: str, outlines: Iterable[tuple[int, NDArray[np.float64]]]) -> LabelledImage:
    """From each tool's label and (points, 2) shares of the image. A box counts once, and only if it has an area."""
    rows = [(label, *points.min(0).clip(0, 1), *points.max(0).clip(0, 1)) for label, points in outlines]
    table = np.array(list(dict.fromkeys(rows))).reshape(-1, 5)
    table = table[(table[:, 3:] > table[:, 1:3]).all(1)]
    return LabelledImage(path, video, table[:, 0].astype(np.int64), table[:, 1:].astype(np.float32))
