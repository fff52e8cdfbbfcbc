"""The best one-to-one choice among many possible pairs."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices

BATCH = 1000  # pairs; the solver's time grows faster than its input
PRECISION = 1e4  # it can cycle on rounding errors, so it gets whole numbers


def best_pairs(left: Indices, right: Indices, gain: Floats) -> Indices:
    """The indices of the pairs with the greatest total gain that use no left or right twice. No pair may repeat."""
    useful = np.flatnonzero(gain > 0)
    if not len(useful):
        return useful
    left, right = (np.unique(side[useful], return_inverse=True)[1] for side in (left, right))
    gain = gain[useful]
    # A pair that is worth more than its best two rivals together is in every best choice.
    sure = gain > _best_rival(left, gain) + _best_rival(right, gain)
    rest = np.flatnonzero(~np.isin(left, left[sure]) & ~np.isin(right, right[sure]))
    chosen = [np.flatnonzero(sure)]
    for batch in _independent_batches(left[rest], right[rest]):
        pairs = rest[batch]
        chosen.append(pairs[_solve(left[pairs], right[pairs], gain[pairs])])
    return np.sort(useful[np.concatenate(chosen)])


def _best_rival(side: Indices, gain: Floats) -> Floats:
    """For each pair, the greatest gain of another pair with the same member."""
    best, second = np.zeros((2, side.max() + 1))
    np.maximum.at(best, side, gain)
    is_best = gain == best[side]
    np.maximum.at(second, side[~is_best], gain[~is_best])
    alone = np.bincount(side, is_best)[side] == 1
    return np.asarray(np.where(is_best & alone, second[side], best[side]))


def _independent_batches(left: Indices, right: Indices) -> list[Indices]:
    if not len(left):
        return []
    nodes = left.max() + right.max() + 2
    graph = csr_array((np.ones(len(left)), (left, right + left.max() + 1)), shape=(nodes, nodes))
    group = connected_components(graph, directed=False)[1][left]
    order = np.argsort(group, kind="stable")
    cuts = np.unique(np.searchsorted(group[order], group[order][::BATCH]))
    return [order[start:stop] for start, stop in pairwise([*cuts, len(order)])]


def _solve(left: Indices, right: Indices, gain: Floats) -> Indices:
    left, right = (np.unique(side, return_inverse=True)[1] for side in (left, right))
    rows, columns = left.max() + 1, right.max() + 1
    alone = np.arange(rows)  # each row has a column of its own, for staying unmatched
    weights = np.concatenate([np.ceil(gain * PRECISION) + 1, np.ones(rows)])
    graph = csr_array((weights, (np.concatenate([left, alone]), np.concatenate([right, columns + alone]))))
    partner = min_weight_full_bipartite_matching(graph, maximize=True)[1]
    return np.flatnonzero(partner[left] == right)
