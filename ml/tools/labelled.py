"""Images with the boxes of their tools."""

from collections.abc import Collection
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
