"""Who was really there, and whether someone unseen was hidden or had left."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.kinematics.spans import count_within
from ml.room.clock import Clock
from ml.room.looks import track_means
from ml.room.observations import Observations
from ml.room.paths import Paths, renumber
from ml.room.viewpoints import Viewpoint

PLAUSIBLE = 0.55  # the mean confidence that a track needs...
CONFIDENT = 0.7  # ...and if only one camera sees it
CONFIRMED = 0.15  # the share of its sightings, from other cameras, that makes it more than one
GLANCE = 0.8  # seconds over which the velocity at a track's end is taken
WALKING = 0.3  # metres a second
EXIT_REACH = 0.9  # metres from the edge of the floor that people use, within which they can walk off it
BLINK = 2.0  # seconds; nobody leaves and returns in less
LONGEST_HIDDEN_WALK = 20.0  # seconds
SAME_SPOT = 1.0  # metres


@dataclass(frozen=True)
class Floor:
    """The part of the floor on which people were seen, and the cameras that look at it."""

    sides: Floats  # (sides, 3): the outward normal and the offset of each side of its convex outline
    area: float  # m²
    viewpoints: Sequence[Viewpoint]

    @staticmethod
    def under(paths: Paths, viewpoints: Sequence[Viewpoint]) -> "Floor":
        cells = np.unique((paths.knots[:, :2] @ [10, 10j]).round()) / 10
        corners = (cells[:, None] + [0.05, -0.05, 0.05j, -0.05j]).ravel()
        outline = ConvexHull(np.column_stack([corners.real, corners.imag]))
        return Floor(outline.equations, max(float(outline.volume), 10), viewpoints)

    def is_left(self, position: Floats, velocity: Floats) -> Mask:
        """Whether someone who vanishes like this walks off the floor, or out of every picture."""
        speed = np.linalg.norm(velocity, axis=1)
        ahead = position + velocity * (EXIT_REACH / np.maximum(speed, 1e-9))[:, None]
        outside = (ahead @ self.sides[:, :2].T + self.sides[:, 2] > 0).any(axis=1)
        in_sight = np.any([viewpoint.sees(ahead) for viewpoint in self.viewpoints], axis=0)
        return np.asarray((speed > WALKING) & (outside | ~in_sight))


def heading(paths: Paths, track: Indices, time: Floats, direction: int) -> tuple[Floats, Floats]:
    """The position at each time, and the velocity with which it is reached, forwards (1) or backwards (-1) in time."""
    before = np.clip(time - direction * GLANCE, paths.start[track], paths.end[track])
    position = paths.at(track, time)[:, :2]
    return position, (position - paths.at(track, before)[:, :2]) / np.maximum(np.abs(time - before), GLANCE / 2)[
        :, None
    ]


def drop_false(seen: Observations, track: Indices, least_seconds: float) -> Indices:
    """Drops tracks seen for too short a time, in all cameras together, or by one camera that is unsure of them."""
    count, cameras = track.max(initial=-1) + 1, len(seen.interval)
    confidence, seconds = track_means(track, seen.confidence[:, None], seen.seconds, count)
    by_camera = np.bincount((track + 1) * cameras + seen.camera, seen.seconds, (count + 1) * cameras)
    confirmed = by_camera.reshape(-1, cameras)[1:].max(axis=1) < (1 - CONFIRMED) * seconds
    real = (seconds * np.minimum(confidence[:, 0], 1) >= least_seconds) & (
        confidence[:, 0] >= np.where(confirmed, PLAUSIBLE, CONFIDENT)
    )
    return renumber(np.where(np.append(real, False)[track], track, -1))


def stays(seen: Observations, track: Indices, paths: Paths, floor: Floor, clock: Clock) -> tuple[Indices, Indices]:
    """The track and the moment of each time that someone is in the room, seen or hidden."""
    order = np.argsort(track, kind="stable")[np.count_nonzero(track < 0) :]
    track, time = track[order], seen.time[order]
    same = track[1:] == track[:-1]
    gaps = np.flatnonzero(same & (np.diff(time) > max(BLINK, 1.5 * clock.step)))
    lost, found = heading(paths, track[gaps], time[gaps], 1), heading(paths, track[gaps], time[gaps + 1], -1)
    stayed_put = np.linalg.norm(found[0] - lost[0], axis=1) < SAME_SPOT
    brief = time[gaps + 1] - time[gaps] < LONGEST_HIDDEN_WALK
    same[gaps] = (stayed_put | brief) & ~floor.is_left(*lost) & ~floor.is_left(*found)
    first, last = np.flatnonzero(np.append(True, ~same)), np.flatnonzero(np.append(~same, True))
    begin = clock.moment(time[first])
    lengths = clock.moment(time[last]) - begin + 1
    person, moment = np.repeat(track[first], lengths), np.repeat(begin, lengths) + count_within(lengths)
    recorded = clock.covered.contains(clock.time(moment) + clock.step / 2 - 1e-6)
    return person[recorded], moment[recorded]
