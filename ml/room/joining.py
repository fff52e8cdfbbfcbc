"""Joins tracks over the whole recording: across the time that someone was hidden, or out of the room.

Each track's end may go on as one later track's start. The choice is made for all of them at once, by where and when
they are and by how alike they look. The surest joins come first, since a longer track is better known.
"""

from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices, Mask
from ml.kinematics.spans import count_within
from ml.room import walking
from ml.room.looks import LOOK_DRIFT, LOOK_SECONDS, Looks, mean_noise, same_person_odds, track_means
from ml.room.matching import best_pairs
from ml.room.observations import STEADY, Observations
from ml.room.paths import Paths, renumber
from ml.room.placing import STATURE_SPREAD
from ml.room.presence import Floor, heading

SURENESS = (9.0, 7.0, 5.0, 3.0, 1.5, 0.0)  # the log odds that a join needs, in each round
CANDIDATES = 60  # the later starts that each end is compared with
NEWCOMERS = 1 / 1200  # people a second who were never in the room before
LONG_GAP = 60.0  # seconds, past which one length of absence is as likely as another
END_NOISE = 0.1  # metres
SPOT = 0.5  # metres between where someone is lost and found, if they stay put or come back the way they went
INDOORS = 2.0  # log odds that a track goes on, if it doesn't end by walking off the floor
LOOK_LIMIT = 8.0  # log odds
STATURE_NOISE = 0.018
STATURE_LIMIT = 2.0  # log odds; people stoop and sit


@dataclass(frozen=True)
class _Ends:
    """The first or the last moment of each track."""

    time: Floats
    position: Floats
    velocity: Floats  # into the gap
    covariance: Floats  # (tracks, 2, 2)
    at_exit: Mask

    def __getitem__(self, rows: Indices) -> "_Ends":
        taken = self.time[rows], self.position[rows], self.velocity[rows], self.covariance[rows]
        return _Ends(*taken, self.at_exit[rows])


def join(seen: Observations, track: Indices, paths: Paths, floor: Floor, looks: Looks | None) -> Indices:
    count = len(paths)
    starts, ends = (_ends(seen, track, paths, floor, direction) for direction in (-1, 1))
    traits, seconds = _traits(seen, track, paths, looks)
    first, last, chain = np.arange(count), np.arange(count), np.arange(count)
    for sureness in SURENESS:
        before, after = _candidates(ends.time[last], starts.time[first])
        means, total = track_means(chain, traits, seconds, len(first))
        odds = _gap_odds(ends[last[before]], starts[first[after]], floor.area)
        odds += _likeness(means[before], total[before], means[after], total[after], looks)
        chosen = best_pairs(before, after, odds)
        chosen = chosen[odds[chosen] >= sureness]
        head = np.arange(len(first))
        head[after[chosen]] = before[chosen]
        while (head != head[head]).any():
            head = head[head]
        number, tails = renumber(head), np.setdiff1d(np.arange(len(first)), before[chosen])
        first, last, chain = first[np.unique(head)], last[tails[np.argsort(number[tails])]], number[chain]
    return np.asarray(np.append(chain, -1)[track])


def _candidates(ends: Floats, starts: Floats) -> tuple[Indices, Indices]:
    order = np.argsort(starts)
    first = np.searchsorted(starts[order], ends, side="right")
    counts = np.minimum(len(starts) - first, CANDIDATES)
    return np.repeat(np.arange(len(ends)), counts), order[np.repeat(first, counts) + count_within(counts)]


def _ends(seen: Observations, track: Indices, paths: Paths, floor: Floor, direction: int) -> _Ends:
    time = paths.end if direction > 0 else paths.start
    position, velocity = heading(paths, np.arange(len(paths)), time, direction)
    rows = np.flatnonzero((track >= 0) & (np.abs(seen.time - time[track]) < STEADY))
    near = seen[rows]
    axes = near.places.equations()[0][:, :2, :2]
    precision = near.weight[:, None] / np.column_stack([near.places.variance[:, 0], near.places.depth_variance])
    total = np.zeros((len(paths), 2, 2))
    np.add.at(total, track[rows], np.einsum("ne,nei,nej->nij", precision, axes, axes))
    covariance = np.linalg.inv(total) + END_NOISE**2 * np.eye(2)
    return _Ends(time, position, velocity, covariance, floor.is_left(position, velocity))


def _gap_odds(lost: _Ends, found: _Ends, area: float) -> Floats:
    """The log odds that whoever is found is the one who was lost, and not a newcomer, from the time and the place."""
    gap = found.time - lost.time
    apart, covariance = found.position - lost.position, lost.covariance + found.covariance
    # They walk on from each end, and meet in the middle.
    coast = walking.coasting(gap / 2)[:, None]
    spread = 2 * walking.wandering(gap / 2) + (0.3 * coast[:, 0]) ** 2
    walked = _density(apart + coast * (found.velocity - lost.velocity), covariance, spread)
    walked *= _pace_ratio(lost.velocity, -found.velocity, gap)
    waited = _density(apart, covariance, SPOT**2 * gap / (gap + 4))
    anywhere = np.linalg.norm(apart, axis=1) < 2 * gap + 1
    settled = gap / (gap + 5)
    place = (1 - settled) * walked + settled * (0.7 * waited + 0.3 * anywhere / area)
    timing = 0.2 / (np.minimum(gap, LONG_GAP) + 1) * (LONG_GAP / np.maximum(gap, LONG_GAP)) ** 0.1
    indoors = INDOORS / 2 * (2.0 - lost.at_exit - found.at_exit)
    return np.asarray(np.log(timing * place * area / NEWCOMERS + 1e-30) + indoors)


def _pace_ratio(before: Floats, after: Floats, gap: Floats) -> Floats:
    """How much likelier the velocity after a gap is, given the one before it."""
    kept = 0.9 * np.exp(-gap / walking.PERSISTENCE)  # neither is known exactly
    usual = np.broadcast_to(walking.SPEED**2 * np.eye(2), (len(gap), 2, 2))
    return _density(after - kept[:, None] * before, usual, -((kept * walking.SPEED) ** 2)) / _density(
        after, usual, 0 * gap
    )


def _density(error: Floats, covariance: Floats, spread: Floats) -> Floats:
    """Of Student's t on the floor, with `spread` added to each axis."""
    xx, xy, yy = covariance[:, 0, 0] + spread, covariance[:, 0, 1], covariance[:, 1, 1] + spread
    x, y = error.T
    determinant = xx * yy - xy**2
    distance = (yy * x * x - 2 * xy * x * y + xx * y * y) / determinant
    return np.asarray((1 + distance / walking.TAILS) ** (-walking.TAILS / 2 - 1) / (2 * np.pi * np.sqrt(determinant)))


def _traits(seen: Observations, track: Indices, paths: Paths, looks: Looks | None) -> tuple[Floats, Floats]:
    """Each track's mean stature and looks, (tracks, 1 + k), and the seconds for which cameras saw it."""
    stature = np.add.reduceat(paths.knots[:, 2], paths.offset[:-1]) / np.diff(paths.offset)
    features = np.empty((len(seen), 0)) if looks is None else looks.features
    means, seconds = track_means(track, features, np.minimum(seen.seconds, LOOK_SECONDS), len(paths))
    return np.column_stack([stature - np.median(stature), means]), seconds


def _likeness(
    first: Floats, first_seconds: Floats, second: Floats, second_seconds: Floats, looks: Looks | None
) -> Floats:
    """The log odds that two tracks' traits are one person's."""
    noises = mean_noise(first_seconds), mean_noise(second_seconds)

    def odds(columns: slice, unit: float, spread: Floats, limit: float) -> Floats:
        found = same_person_odds(first[:, columns] / unit, noises[0], second[:, columns] / unit, noises[1], spread)
        return np.asarray(limit * np.tanh(found / limit))

    unit = STATURE_NOISE / np.sqrt(LOOK_DRIFT)
    total = odds(slice(0, 1), unit, np.array([(STATURE_SPREAD / unit) ** 2]), STATURE_LIMIT)
    return total if looks is None else total + odds(slice(1, None), 1, looks.spread, LOOK_LIMIT)
