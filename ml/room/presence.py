"""Who was really there, and whether someone unseen was hidden or had left."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.kinematics.spans import count_within
from ml.room.clock import Clock
from ml.room.cutting import cut_before
from ml.room.looks import track_means
from ml.room.observations import Observations
from ml.room.paths import Paths, by_track, renumber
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
FIXTURE_SECONDS = 4.0  # and frames, in which a person would stir
FIXTURE_FRAMES = 10
STIR = 0.03  # metres across the line of sight, on average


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


def drop_brief(seen: Observations, track: Indices, least_seconds: float) -> Indices:
    """Drops tracks that were seen for too short a time, in all cameras together. A faint sighting counts for less."""
    return _keep(track, np.bincount(track + 1, seen.seconds * np.minimum(seen.confidence, 1))[1:] >= least_seconds)


def drop_false(seen: Observations, track: Indices, least_seconds: float) -> Indices:
    """Drops tracks that are brief, or of which the detector was unsure."""
    track = drop_brief(seen, track, least_seconds)
    confidence, _ = track_means(track, seen.confidence[:, None], seen.seconds, track.max(initial=-1) + 1)
    return _keep(track, confidence[:, 0] >= np.where(_confirmed(seen, track), PLAUSIBLE, CONFIDENT))


def drop_fixtures(seen: Observations, track: Indices, viewpoints: Sequence[Viewpoint]) -> Indices:
    """Drops what never moves, and is a person to one camera but not to two others that look at it: a hanging gown."""
    count = track.max(initial=-1) + 1
    middle, seconds = track_means(track, seen.places.position, seen.seconds, count)
    frames = np.bincount(track + 1, minlength=count + 1)[1:]
    suspect = ~_confirmed(seen, track) & (seconds > FIXTURE_SECONDS) & (frames > FIXTURE_FRAMES)
    recording = [viewpoint for camera, viewpoint in enumerate(viewpoints) if (seen.frame_camera == camera).any()]
    suspect &= np.sum([viewpoint.sees(middle) for viewpoint in recording], axis=0) >= 3
    rows = np.flatnonzero(np.append(suspect, False)[track])
    (x, y), outward = (seen.places.position[rows] - middle[track[rows]]).T, seen.places.outward[rows]
    stirred = np.bincount(track[rows], np.abs(x * outward[:, 1] - y * outward[:, 0]), count)
    return _keep(track, ~suspect | (stirred > STIR * frames))


def _confirmed(seen: Observations, track: Indices) -> Mask:
    """Whether more than one camera sees each track."""
    count, cameras = track.max(initial=-1) + 2, len(seen.interval)
    seconds = np.bincount((track + 1) * cameras + seen.camera, seen.seconds, count * cameras).reshape(-1, cameras)[1:]
    return np.asarray(seconds.max(axis=1) < (1 - CONFIRMED) * seconds.sum(axis=1))


def _keep(track: Indices, kept: Mask) -> Indices:
    return renumber(np.where(np.append(kept, False)[track], track, -1))


def find_visits(seen: Observations, track: Indices, paths: Paths, floor: Floor, clock: Clock) -> Indices:
    """Cuts each track where the person was out of the room."""
    order = by_track(track)
    own, time = track[order], seen.time[order]
    gaps = np.flatnonzero((own[1:] == own[:-1]) & (np.diff(time) > max(BLINK, 1.5 * clock.step)))
    returns = np.zeros(len(order), bool)
    returns[gaps + 1] = ~_was_hidden(paths, floor, own[gaps], time[gaps], time[gaps + 1])
    return cut_before(track, order, returns)


def moments_inside(visits: Paths, visitor: Indices, floor: Floor, clock: Clock) -> tuple[Indices, Indices]:
    """The visit and the moment of each time that someone is in the room, seen or hidden. A person's are in order."""
    every = np.arange(len(visits))
    first, last = np.diff(visitor, prepend=-1) != 0, np.diff(visitor, append=-1) != 0

    def extended(time: Floats, limit: float, outermost: Mask, direction: int) -> Indices:
        """Someone who is hidden as the recording starts or ends has not come in or gone out."""
        hidden = outermost & ~floor.is_left(*heading(visits, every, time, direction))
        short = direction * (limit - time)
        return clock.moment(np.where(hidden & (short > 0) & (short < 2 * BLINK), limit, time))

    begin = extended(visits.start, clock.covered.start[0], first, -1)
    lengths = extended(visits.end, clock.covered.end[-1] - clock.step, last, 1) - begin + 1
    visit, moment = np.repeat(every, lengths), np.repeat(begin, lengths) + count_within(lengths)
    recorded = clock.is_covered(moment)
    return visit[recorded], moment[recorded]


def _was_hidden(paths: Paths, floor: Floor, track: Indices, start: Floats, end: Floats) -> Mask:
    """Whether each gap was spent in the room."""
    lost, found = heading(paths, track, start, 1), heading(paths, track, end, -1)
    stood = np.minimum(np.linalg.norm(lost[1], axis=1), np.linalg.norm(found[1], axis=1)) < WALKING
    stayed_put = stood & (np.linalg.norm(found[0] - lost[0], axis=1) < SAME_SPOT)
    brief = end - start < LONGEST_HIDDEN_WALK
    return np.asarray((stayed_put | brief) & ~floor.is_left(*lost) & ~floor.is_left(*found))
