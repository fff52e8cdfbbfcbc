from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.segmentation.decoding import decode_offline, decode_online, learn_surprise
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Features, to_segments

seeds = st.integers(0, 10_000)


def problem(seed, steps, most_cost=3):
    random = np.random.default_rng(seed)
    costs = random.uniform(0, most_cost, (3, 3)) * (1 - np.eye(3))
    return np.log(random.dirichlet([0.5] * 3, steps)).astype(np.float32), costs


@given(seeds, st.integers(1, 5))
def test_offline_decoding_finds_the_best_of_all_paths(seed, steps):
    evidence, costs = problem(seed, steps)

    def worth(path):
        return evidence[range(steps), path].sum() - sum(costs[change] for change in pairwise(path))

    best = max(worth(path) for path in product(range(3), repeat=steps))
    assert worth(decode_offline(evidence, costs)) == pytest.approx(best, abs=1e-4)


@given(seeds, st.integers(1, 600), st.sampled_from([3, 100]))
def test_online_decoding_never_revises_the_past(seed, cut, most_cost):
    evidence, costs = problem(seed, 600, most_cost)
    assert (decode_online(evidence[:cut], costs) == decode_online(evidence, costs)[:cut]).all()


def test_online_decoding_holds_a_class_until_another_leads_it_by_the_cost():
    leads = [-1] * 3 + [1] * 200 + [2, 1, -1, -2, 0]  # of the second class, against a cost of 1.5
    evidence = np.column_stack([np.zeros(len(leads)), leads]).astype(np.float32)
    assert decode_online(evidence, 1.5 * (1 - np.eye(2))).tolist() == [0] * 203 + [1, 1, 1, 0, 0]


def test_a_change_that_training_showed_is_less_surprising_than_one_it_did_not():
    chance = np.exp(-learn_surprise([np.array([0, 0, 1, 1, 1, 2])] * 20, 3))
    assert chance[0, 1] > 0.98
    assert 0 < chance[0, 2] < 0.01


def test_segments_stop_at_breaks_leave_out_no_activity_and_carry_their_mean_probability():
    start = np.array([0.0, 1, 10, 11, 12])
    features = Features(start, start + 1, np.zeros((5, 1), np.float32), np.ones(5))
    chance = np.array([0.9, 0.7, 0.6, 0.1, 0.5], np.float32)
    segments = to_segments(features, np.array([0, 0, 0, 1, 0]), np.column_stack([chance, 1 - chance]), ["a"])
    assert segments == [Segment(0, 2, "a", 0.8), Segment(10, 11, "a", 0.6), Segment(12, 13, "a", 0.5)]
