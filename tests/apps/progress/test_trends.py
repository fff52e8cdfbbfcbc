import numpy as np
import pytest
from scipy import stats

from apps.progress.peers import Peers, summarize
from apps.progress.trends import chance_of_fall, fitted_fall, standing_of, trend_of


def test_the_test_and_the_line_are_scipys():
    random = np.random.default_rng(1)
    for count in (4, 5, 6, 11, 30):
        values = (random.normal(size=count) - np.arange(count) / 5).tolist()
        exact = stats.kendalltau(range(count), values, method="exact", alternative="less")
        assert chance_of_fall(values) == pytest.approx(exact.pvalue)
        assert fitted_fall(values) == pytest.approx(-stats.theilslopes(values).slope * (count - 1))


def test_a_trend_needs_four_cases_an_unlikely_order_and_a_real_change():
    assert trend_of([9.1, 7, 5], 1) == "too few"
    assert trend_of([9.1, 8, 6, 5], 1) == "better"
    assert trend_of([5, 6, 8, 9.1], 1) == "worse"
    assert trend_of([9.1, 6, 8, 5], 1) == "unclear"
    assert trend_of([5.3, 5.2, 5.1, 5], 1) == "unclear"
    assert trend_of([9, 5, 5, 5, 5, 5], 1) == "unclear"


@pytest.mark.parametrize("count", [4, 6, 20])
def test_noise_is_seldom_called_a_gain(count):
    runs = np.random.default_rng(count).normal(10, 3, (1000, count)).tolist()
    assert np.mean([trend_of(run, 1) == "better" for run in runs]) < 0.06


def test_stuck_is_outside_in_every_recent_case_with_no_gain():
    def standing(*values):
        return standing_of(values, worst_usual=5, margin=1)

    assert standing(9, 9.2, 8.9, 9.1) == "stuck"
    assert standing(20, 15, 12, 9, 9.2, 8.9, 9.1, 9, 9) == "stuck"  # an old gain is no excuse
    assert standing(9, 9.2, 9.1) == "outside"
    assert standing(9, 5, 9.2, 9.1) == "outside"
    assert standing(14, 10, 11, 9) == "outside"  # perhaps a gain, so not called stuck
    assert standing(14, 12, 10, 9) == "improving"
    assert standing(9, 9, 9, 5.9) == "meets"


def test_the_peers_figure_is_too_coarse_to_give_one_person_away():
    others = [6.1, 7.3, 8.2, 9.4]
    assert summarize(others) is None
    # Even to someone who knows the other four, the fifth may be anything.
    assert {summarize([*others, fifth]) for fifth in np.linspace(6, 1000, 500)} == {Peers(8, 5)}
    assert summarize([*others, 7, 8, 9]) == Peers(8, 5)
    assert summarize([*others, 7, 8, 9] * 2) == Peers(8, 10)
