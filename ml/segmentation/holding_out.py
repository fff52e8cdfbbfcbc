"""Which labelled cases a trial run of the training leaves out, so that they can score it."""

from collections.abc import Hashable, Mapping, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

from ml.segmentation.card import HeldOutBy

SHARE = 0.25  # of the cases

Case = TypeVar("Case", bound=Hashable)


@dataclass(frozen=True)
class Split(Generic[Case]):
    by: HeldOutBy
    held_out: list[Case]
    taught: list[Case]


def split_cases(performers: Mapping[Case, Set[str]]) -> Split[Case] | None:
    """`performers` has each case's, and the cases that should be held out come first. None for a single case.

    Whole performers are left out where at least half of the cases are known to be by others.
    """
    cases = list(performers)
    if len(cases) < 2:
        return None
    wanted = max(1, round(SHARE * len(cases)))
    split = None
    chosen: frozenset[str] = frozenset()
    for team in dict.fromkeys(frozenset(own) for own in performers.values() if own):
        left_out = chosen | team
        taught = [case for case, own in performers.items() if own and left_out.isdisjoint(own)]
        if 2 * len(taught) >= len(cases):
            chosen = left_out
            split = Split("performers", [case for case, own in performers.items() if own and own <= chosen], taught)
            if len(split.held_out) >= wanted:
                break
    return split or Split("cases", cases[:wanted], cases[wanted:])
