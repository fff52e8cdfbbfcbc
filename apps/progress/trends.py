"""What a run of cases supports saying. Values are oldest first, and lower is better."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations
from math import factorial
from statistics import median
from typing import Literal

import numpy as np

MIN_CASES = 4  # three fall in order by chance one time in six
MAX_CASES = 30  # the latest, for a trend
RECENT_CASES = 6
CHANCE = 0.05  # of each direction

Trend = Literal["better", "worse", "unclear", "too few"]
Standing = Literal["meets", "improving", "outside", "stuck"]


def trend_of(values: Sequence[float], margin: float) -> Trend:
    """A trend needs an order that is unlikely by chance, and a change of `margin`, both fitted and end to end."""
    if len(values) < MIN_CASES:
        return "too few"
    fall = values[0] - values[-1]
    if abs(fall) < margin:
        return "unclear"
    falling = values if fall > 0 else [-value for value in values]
    if chance_of_fall(falling) > CHANCE or fitted_fall(falling) < margin:
        return "unclear"
    return "better" if fall > 0 else "worse"


def standing_of(values: Sequence[float], worst_usual: float, margin: float) -> Standing:
    """`worst_usual` is the worse end of the reference's range."""
    recent = values[-RECENT_CASES:]
    if recent[-1] - worst_usual < margin:
        return "meets"
    if is_stuck(recent, worst_usual, margin):
        return "stuck"
    return "improving" if trend_of(recent, margin) == "better" else "outside"


def is_stuck(values: Sequence[float], worst_usual: float, margin: float) -> bool:
    """Every recent case is clearly past the reference, and the gain over them is not worth a word."""
    recent = values[-RECENT_CASES:]
    return len(recent) >= MIN_CASES and min(recent) - worst_usual >= margin and fitted_fall(recent) < margin / 2


def chance_of_fall(values: Sequence[float]) -> float:
    """Mann and Kendall's exact test: the share of all orders with so few rises. A tie counts as a rise."""
    rises = sum(later >= earlier for earlier, later in combinations(values, 2))
    return _shares_by_rises(len(values))[rises]


def fitted_fall(values: Sequence[float]) -> float:
    """From the first case to the last, along Theil and Sen's line, which one odd case hardly moves."""
    slopes = [(earlier - later) / (j - i) for (i, earlier), (j, later) in combinations(enumerate(values), 2)]
    return median(slopes) * (len(values) - 1)


@cache
def _shares_by_rises(count: int) -> list[float]:
    """A table, since SciPy's test takes longer for each run than the cohort can spend on it."""
    orders = np.ones(1)
    for placed in range(1, count + 1):
        orders = np.convolve(orders, np.ones(placed))
    return [total / factorial(count) for total in accumulate(orders.tolist())]
