"""From each step's probabilities to a timeline that doesn't flicker."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ml.segmentation.recipes import Recipe
from ml.segmentation.sequences import Floats, Indices, Values, run_starts

LOOK = 128  # steps searched at once for the next change online; it affects only the speed
UNSEEN_COUNT = 0.1  # keeps a change that training never showed possible, given enough evidence


def learn_surprise(timelines: Sequence[Indices], classes: int) -> Floats:
    """(from, to): minus the log of the chance that one class is followed by another."""
    counts = np.full((classes, classes), UNSEEN_COUNT)
    for timeline in timelines:
        order = timeline[run_starts(timeline)]
        np.add.at(counts, (order[:-1], order[1:]), 1)
    surprise: Floats = -np.log(counts / counts.sum(axis=1, keepdims=True))
    return surprise


def decode(
    evidence: Values, surprise: Floats, recipe: Recipe, *, stride: int, online: bool, current: int | None = None
) -> Indices:
    """The class of each step, from log-probabilities, (steps, classes). Online, it goes on from the `current` one."""
    costs = recipe.switch_cost + recipe.surprise_cost * surprise
    np.fill_diagonal(costs, 0)
    evidence = evidence.copy()
    evidence[:, -1] -= recipe.idle_cost
    if online:
        return decode_online(evidence, costs, current)
    # The costs weigh against one reading by a network, and `stride` steps pass between two.
    pooled = np.add.reduceat(evidence, np.arange(0, len(evidence), stride))
    return decode_offline(pooled, stride * costs).repeat(stride)[: len(evidence)]


def decode_offline(evidence: Values, costs: Floats) -> Indices:
    """Viterbi: the path with the most `evidence`, (steps, classes) in nats, less the costs of its changes."""
    totals = evidence.astype(np.float64)  # of the best path into each class at each step
    for earlier, later in pairwise(totals):
        later += np.maximum.reduce(earlier[:, None] - costs)
    arrival_costs = list(costs.T)
    path = [totals[-1].argmax()]
    for earlier in totals[-2::-1]:
        path.append((earlier - arrival_costs[path[-1]]).argmax())
    return np.array(path[::-1], dtype=np.int64)


def decode_online(evidence: Values, costs: Floats, current: int | None = None) -> Indices:
    """Hysteresis: keep the current class until another leads it by the cost of that change.

    No step is ever revised. The networks already gather evidence over time; gathering it again here would
    only make every change late.
    """
    path = np.empty(len(evidence), dtype=np.int64)
    if current is None:
        current = int(evidence[0].argmax())
    step = 0
    while step < len(evidence):
        block = evidence[step : step + LOOK]
        surplus = block - block[:, current, None] - costs[current]
        path[step : step + LOOK] = current
        changes = np.flatnonzero(surplus.max(axis=1) > 0)
        if len(changes):
            step += changes[0]
            path[step] = current = int(surplus[changes[0]].argmax())
            step += 1
        else:
            step += LOOK
    return path
