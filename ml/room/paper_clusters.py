"""The room-tracking paper's DBSCAN-like clustering of trajectories (its section 3.3)."""

from collections import defaultdict, deque
from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.room.paper_options import PaperOptions
from ml.room.sightings import Values


@dataclass(frozen=True)
class Trajectory:
    camera: int
    rows: Indices  # in its camera's sightings
    time: Floats  # on the room's clock
    position: Floats  # (rows, 2)
    histograms: Values | None  # of all its camera's sightings

    def at(self, time: Floats) -> Floats:
        return np.column_stack([np.interp(time, self.time, axis) for axis in self.position.T])


@dataclass(frozen=True)
class _Comparison:
    """Of two trajectories of different cameras, over the time that they share."""

    other: int
    distance: float
    similarity: float  # 1 without video
    frames: int


def cluster(trajectories: list[Trajectory], core_seconds: float, options: PaperOptions) -> Indices:
    """The person of each trajectory. Noise that shares no time with a cluster that has room for it starts its own."""
    clusters = _Clusters(trajectories)
    seconds = clusters.end - clusters.start
    longest_first = np.argsort(-seconds, kind="stable").tolist()
    for core in longest_first:
        if seconds[core] <= core_seconds or clusters.label[core] >= 0:
            continue
        clusters.label[core] = core
        queue = deque([core])
        while queue:
            for near in sorted(clusters.compare(queue.popleft()), key=lambda comparison: comparison.distance):
                alike = near.distance < options.max_distance and near.similarity > options.min_similarity
                if alike and clusters.label[near.other] < 0 and clusters.has_room(core, near.other):
                    clusters.label[near.other] = core
                    if seconds[near.other] > core_seconds:
                        queue.append(near.other)
    for noise in longest_first:
        if clusters.label[noise] < 0:
            clusters.label[noise] = _likeliest(clusters, noise, options)
    return np.asarray(np.unique(clusters.label, return_inverse=True)[1])


def _likeliest(clusters: "_Clusters", noise: int, options: PaperOptions) -> int:
    """The paper gives no rule, so distance in units of T22 and dissimilarity count alike."""
    by_cluster: dict[int, list[_Comparison]] = {}
    for near in clusters.compare(noise, only_labelled=True):
        by_cluster.setdefault(int(clusters.label[near.other]), []).append(near)
    best, least = noise, np.inf
    for label, comparisons in by_cluster.items():
        means = [(near.distance, near.similarity) for near in comparisons]
        distance, similarity = np.average(means, axis=0, weights=[near.frames for near in comparisons])
        if distance < options.max_distance and clusters.has_room(label, noise):
            cost = distance / options.max_distance - similarity
            if cost < least:
                best, least = label, cost
    return best


class _Clusters:
    def __init__(self, trajectories: list[Trajectory]) -> None:
        self.trajectories = trajectories
        self.camera = np.array([trajectory.camera for trajectory in trajectories])
        self.start, self.end = np.reshape([trajectory.time[[0, -1]] for trajectory in trajectories], (-1, 2)).T
        self.label = np.full(len(trajectories), -1)
        self.by_minute: dict[int, list[int]] = defaultdict(list)
        for index in range(len(trajectories)):
            for minute in self._minutes(index):
                self.by_minute[minute].append(index)

    def has_room(self, label: int, index: int) -> bool:
        """One person is in one camera's frame only once."""
        others = self._concurrent(index)
        return not ((self.label[others] == label) & (self.camera[others] == self.camera[index])).any()

    def compare(self, index: int, *, only_labelled: bool = False) -> list[_Comparison]:
        others = self._concurrent(index)
        others = others[(self.camera[others] != self.camera[index]) & ((self.label[others] >= 0) == only_labelled)]
        return [_compare(self.trajectories[index], self.trajectories[other], other) for other in others.tolist()]

    def _concurrent(self, index: int) -> Indices:
        near = np.unique(np.concatenate([self.by_minute[minute] for minute in self._minutes(index)]))
        during = (self.start[near] <= self.end[index] + 1e-6) & (self.end[near] >= self.start[index] - 1e-6)
        return np.asarray(near[during])

    def _minutes(self, index: int) -> range:
        return range(int((self.start[index] - 1e-6) // 60), int((self.end[index] + 1e-6) // 60) + 1)


def _compare(first: Trajectory, second: Trajectory, other: int) -> _Comparison:
    if first.time[-1] - first.time[0] > second.time[-1] - second.time[0]:
        first, second = second, first
    shared = np.flatnonzero((first.time >= second.time[0] - 1e-6) & (first.time <= second.time[-1] + 1e-6))
    time = first.time[shared]
    distance = float(np.linalg.norm(first.position[shared] - second.at(time), axis=1).mean())
    similarity = 1.0
    if first.histograms is not None and second.histograms is not None:
        partner = np.searchsorted(second.time, time - 1e-6)
        similarity = _correlation(first.histograms[first.rows[shared]], second.histograms[second.rows[partner]])
    return _Comparison(other, distance, similarity, len(shared))


def _correlation(first: Values, second: Values) -> float:
    """The mean over the rows, of those that have colours."""
    first, second = (rows - rows.mean(axis=1, keepdims=True, dtype=np.float64) for rows in (first, second))
    scale = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return float(np.mean((first * second).sum(axis=1)[scale > 0] / scale[scale > 0])) if scale.any() else 1.0
