"""Finds the true floor and the true scale of heights, in which a calibration is loosest.

A floor 13 cm too high puts someone who is 4 m from a low camera half a metre too near it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ml.room.clock import stretches
from ml.room.observations import observe
from ml.room.overlap import find_witnesses
from ml.room.placing import Places, place
from ml.room.scene import View
from ml.room.viewpoints import Viewpoint

SECONDS = 120.0  # of the recording, that are looked at
MEASURED = 0.07  # the uncertainty of a stature that counts as measured
LARGEST_STRETCH = 1.35
RISES = np.arange(-6, 7) * 0.05  # metres from z = 0 up to the floor
AGREED = 0.35  # a pair of cameras that agrees less has some other fault, and says nothing of the floor
TRUST = 0.3  # the share by which agreement must grow, for each metre of rise


def level(views: Sequence[View], viewpoints: Sequence[Viewpoint]) -> list[Viewpoint]:
    times = [view.sightings.time + view.offset for view in views]
    chosen = np.split(stretches(np.concatenate(times), SECONDS), np.cumsum([len(time) for time in times])[:-1])
    samples = [replace(view, sightings=view.sightings.take(rows)) for view, rows in zip(views, chosen, strict=True)]
    levelled = _to_usual_stature(samples, viewpoints)
    rise = _floor_height(samples, levelled)
    return _to_usual_stature(samples, [viewpoint.above(rise) for viewpoint in levelled]) if rise else levelled


def _to_usual_stature(views: Sequence[View], viewpoints: Sequence[Viewpoint]) -> list[Viewpoint]:
    stretch, levelled = 1.0, list(viewpoints)
    for _ in range(2):
        places = Places.joined([place(view.sightings, at) for view, at in zip(views, levelled, strict=True)])
        measured = places.stature[places.placed & (places.variance[:, 2] < MEASURED**2)]
        if len(measured) > max(0.05 * len(places.stature), 10):
            # More people seem short than tall: they sit, stoop or are partly hidden.
            stretch = float(np.clip(stretch * (1 + np.quantile(measured, 0.6)), 1 / LARGEST_STRETCH, LARGEST_STRETCH))
            levelled = [viewpoint.lowered(stretch) for viewpoint in viewpoints]
    return levelled


def _floor_height(views: Sequence[View], viewpoints: Sequence[Viewpoint]) -> float:
    """The one at which the cameras agree best. A higher floor brings everyone nearer to each camera, in proportion."""
    if len(views) < 2:
        return 0
    seen = observe(views, viewpoints)
    centres = np.array([viewpoint.centre for viewpoint in viewpoints], np.float32)
    centre = centres[seen.camera]
    rises = RISES[centres[:, 2].min() > 2 * RISES]
    scores = []
    for rise in rises:
        position = seen.places.position + (centre[:, :2] - seen.places.position) * rise / centre[:, 2:]
        witnesses = find_witnesses(
            replace(seen, places=replace(seen.places, position=position.astype(np.float32))), viewpoints
        )
        pairs = np.array([first.agreement(second.sample) for first, second in combinations(witnesses, 2)])
        scores.append(pairs[pairs > AGREED].sum() * (1 - TRUST * abs(rise)))
    return float(rises[np.argmax(scores)]) if max(scores) > 0 else 0
