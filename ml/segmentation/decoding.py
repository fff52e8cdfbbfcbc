"""From each step's probabilities to a timeline that doesn't flicker."""

from collections.abc import Sequence

import numpy as np

from ml.segmentation.recipes import Recipe
from ml.segmentation.sequences import Floats, Indices, Values, run_starts

UNSEEN_COUNT = 0.1  # keeps a change that training never showed possible, given enough evidence


def learn_surprise(timelines: Sequence[Indices], classes: int) -> Floats:
    """(from, to): minus the log of the chance that one class is followed by another."""
    counts = np.full((classes, classes), UNSEEN_COUNT)
    for timeline in timelines:
        order = timeline[run_starts(timeline)]
        np.add.at(counts, (order[:-1], order[1:]), 1)
    surprise: Floats = -np.log(counts / counts.sum(axis=1, keepdims=True))
    return surprise


def change_costs(surprise: Floats, recipe: Recipe) -> Floats:
    costs = recipe.switch_cost + recipe.surprise_cost * surprise
    np.fill_diagonal(costs, 0)
    return costs


def decode_offline(evidence: Values, costs: Floats) -> Indices:
    """Viterbi: the path with the most `evidence`, (steps, classes) in nats, less the costs of its changes."""
    steps, classes = evidence.shape
    arrival_costs = np.ascontiguousarray(costs.T)
    totals = np.empty((steps, classes))
    totals[0] = evidence[0]
    for step in range(1, steps):
        totals[step] = (totals[step - 1] - arrival_costs).max(axis=1) + evidence[step]
    path = np.empty(steps, dtype=np.int64)
    path[-1] = totals[-1].argmax()
    for step in range(steps - 2, -1, -1):
        path[step] = (totals[step] - arrival_costs[path[step + 1]]).argmax()
    return path


def decode_online(evidence: Values, costs: Floats) -> Indices:
    """Keep the current class until another's accumulated lead pays for the change (a CUSUM test).

    A usual change is taken almost at once, an odd one needs lasting evidence, and no step is ever revised.
    """
    path = np.empty(len(evidence), dtype=np.int64)
    current = int(evidence[0].argmax())
    lead = np.zeros(evidence.shape[1])
    for step, row in enumerate(evidence):
        lead = np.maximum(lead + row - row[current], 0)
        surplus = lead - costs[current]
        rival = int(surplus.argmax())
        if surplus[rival] > 0:
            current = rival
            lead[:] = 0
        path[step] = current
    return path
