"""What a trainee may know of other trainees: one coarse figure for five or more of them.

There is no median, which is one person's value, and no exact mean or count, whose change from one day to the next
would give away whoever practised in between.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import copysign, floor, log10
from statistics import fmean, median

from apps.progress.bands import Topic
from apps.progress.entries import Entry

MIN_PEOPLE = 5
LATEST_CASES = 3
TRIMMED_SHARE = 0.2  # of the people, at each end
ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)  # times a power of ten


@dataclass(frozen=True)
class Peers:
    about: float
    at_least: int  # people, rounded down to a multiple of five


def peers_on(topic: Topic, people: Iterable[Sequence[Entry]]) -> Peers | None:
    """`people` has each one's entries, oldest first. A person counts once, and only if they have this very figure."""
    latest = ([value for _, value in islice(topic.read(reversed(entries)), LATEST_CASES)] for entries in people)
    return summarize([median(values) for values in latest if values])


def summarize(values: Sequence[float]) -> Peers | None:
    """Of one value for each person."""
    if len(values) < MIN_PEOPLE:
        return None
    trimmed = floor(TRIMMED_SHARE * len(values))
    middle = fmean(sorted(values)[trimmed:-trimmed])
    return Peers(_round_number(middle), len(values) // MIN_PEOPLE * MIN_PEOPLE)


def _round_number(value: float) -> float:
    if abs(value) < 1:
        return round(value * 5) / 5
    power = 10.0 ** floor(log10(abs(value)))
    return copysign(power * min(ROUND_NUMBERS, key=lambda number: abs(power * number - abs(value))), value)
