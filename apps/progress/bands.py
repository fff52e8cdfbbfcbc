"""The reference's range for one measure of one step, by the rules of advice."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import NamedTuple
from uuid import UUID

from apps.feedback.references import MAX_REFERENCES
from apps.progress.entries import Entry
from apps.progress.means import WHOLE, key_of
from ml.kinematics.comparison import MIN_CASES, Comparison, Role, usual_range
from ml.kinematics.measures import MEASURES, Measure

BY_METRIC = {measure.metric: measure for measure in MEASURES}


class Topic(NamedTuple):
    """One measure of one step, as it can be read from anyone's case."""

    step: str
    metric: str
    role: Role
    instruments: int

    @property
    def measure(self) -> Measure:
        return BY_METRIC[self.metric]

    def key(self, dominant_hand: str | None) -> str:
        return _key(self.metric, self.role, dominant_hand, self.instruments)

    def read(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, float]]:
        """The value, in the measure's unit, of each entry that has one."""
        scale = self.measure.scale
        for entry in entries:
            value = entry.by_label.get(self.step, {}).get(self.key(entry.dominant_hand))
            if value is not None:
                yield entry, scale * value


@cache
def _key(metric: str, role: Role, dominant_hand: str | None, instruments: int) -> str:
    return key_of(BY_METRIC[metric], role, dominant_hand, instruments)


@dataclass(frozen=True)
class Band:
    low: float
    typical: float
    high: float
    margin: float  # a smaller difference is not worth a word
    cases: int  # what it rests on
    people: int


class Reference:
    """The reference cases in which one person had no part."""

    def __init__(self, entries: Sequence[Entry], own_cases: Set[UUID]) -> None:
        others = [entry for entry in entries if entry.is_reference and entry.case not in own_cases]
        self._entries = others[-MAX_REFERENCES:]
        self._bands: dict[tuple[Topic, int], Band | None] = {}

    def band(self, topic: Topic, occurrences: int) -> Band | None:
        """Advice judges some counts over all of a case's `occurrences`. The band is always for one of them."""
        if (topic, occurrences) not in self._bands:
            self._bands[topic, occurrences] = self._band(topic, occurrences)
        return self._bands[topic, occurrences]

    def _band(self, topic: Topic, occurrences: int) -> Band | None:
        found = list(topic.read(self._entries))
        cases, people = len({entry.case for entry, _ in found}), len({entry.person for entry, _ in found})
        # Whole cases differ in how much was done, so advice compares none.
        if cases < MIN_CASES or topic.step == WHOLE:
            return None
        values = [occurrences * value for _, value in found]
        low, high = usual_range(values, topic.measure.least_difference)
        typical = median(values)
        margin = Comparison(topic.measure, "", topic.role, (), [], typical, low, typical, high, cases, people).margin
        return Band(low / occurrences, typical / occurrences, high / occurrences, margin / occurrences, cases, people)
