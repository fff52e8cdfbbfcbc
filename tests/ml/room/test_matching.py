import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from ml.room.matching import best_pairs


@pytest.mark.parametrize(("size", "density"), [(1, 1), (6, 0.8), (40, 0.2), (1500, 0.0015)])
def test_the_total_gain_is_the_hungarian_methods(size, density):
    rng = np.random.default_rng(size)
    table = rng.integers(-2, 9, (size, size + 3)) * (rng.random((size, size + 3)) < density)
    left, right = np.nonzero(table)
    chosen = best_pairs(left, right, table[left, right].astype(float))
    assert len(set(left[chosen])) == len(set(right[chosen])) == len(chosen)
    best = table.clip(min=0)
    assert table[left[chosen], right[chosen]].sum() == best[linear_sum_assignment(best, maximize=True)].sum()
