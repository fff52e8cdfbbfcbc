"""The placed sightings of all cameras as one table, in order of time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.room.clock import frame_interval
from ml.room.placing import Places, Singles, place
from ml.room.scene import View
from ml.room.viewpoints import Viewpoint

STEADY = 0.3  # seconds within which one camera repeats its errors, so that more frames say no more


@dataclass(frozen=True)
class Observations:
    frame_time: Floats  # (frames,), on the room's clock and ascending: the frames of all cameras
    frame_camera: Indices  # (frames,)
    interval: Floats  # (cameras,), seconds between frames
    frame: Indices  # (n,), ascending
    row: Indices  # (n,), in the camera's sightings
    places: Places
    confidence: Singles  # (n,), the score as a share of its camera's median, since detectors differ in scale

    def __len__(self) -> int:
        return len(self.frame)

    def __getitem__(self, rows: slice | Indices | Mask) -> "Observations":
        taken = self.frame[rows], self.row[rows], self.places[rows], self.confidence[rows]
        return replace(self, frame=taken[0], row=taken[1], places=taken[2], confidence=taken[3])

    @property
    def time(self) -> Floats:
        return self.frame_time[self.frame]

    @property
    def camera(self) -> Indices:
        return self.frame_camera[self.frame]

    @property
    def seconds(self) -> Floats:
        """The time that each stands for."""
        return self.interval[self.camera]

    @property
    def weight(self) -> Floats:
        """The share of an independent measurement that each is."""
        return np.minimum(self.interval / STEADY, 1)[self.camera]

    def batches(self, size: int) -> list[slice]:
        """Slices of about this many rows that split no frame."""
        starts = np.unique(np.searchsorted(self.frame, self.frame[::size])).tolist()
        return [slice(start, stop) for start, stop in zip(starts, [*starts[1:], len(self)], strict=False)]


def observe(views: Sequence[View], viewpoints: Sequence[Viewpoint]) -> Observations:
    """Each camera's sightings are written straight to their rows, since copies would take much memory."""
    times = [view.sightings.frame_times + view.offset for view in views]
    counts = [len(time) for time in times]
    frame_order = np.argsort(np.concatenate(times), kind="stable")
    numbers = np.split(np.argsort(frame_order), np.cumsum(counts)[:-1])
    places = [place(view.sightings, viewpoint) for view, viewpoint in zip(views, viewpoints, strict=True)]
    rows = [np.flatnonzero(found.placed) for found in places]
    frames = [number[view.sightings.frame[row]] for number, view, row in zip(numbers, views, rows, strict=True)]
    frame = np.sort(np.concatenate(frames))
    seen = Observations(
        frame_time=np.concatenate(times)[frame_order],
        frame_camera=np.repeat(np.arange(len(views)), counts)[frame_order],
        interval=np.array([frame_interval(view) for view in views]),
        frame=frame,
        row=np.empty_like(frame),
        places=Places.blank(len(frame)),
        confidence=np.empty(len(frame), np.float32),
    )
    camera = seen.camera
    for index, (view, row) in enumerate(zip(views, rows, strict=True)):
        own = camera == index
        seen.row[own], seen.places[own] = row, places.pop(0)[row]
        seen.confidence[own] = _relative(view.sightings.score[row].astype(np.float32))
    return seen


def _relative(score: Singles) -> Singles:
    # Weighted by score, so that a file that keeps a detector's every faint guess has the same scale.
    if not score.any():
        return np.ones_like(score)
    return np.asarray(score / np.quantile(score, 0.5, weights=score, method="inverted_cdf"))
