"""One person's values of each measure, case by case, beside their reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from apps.progress import trends
from apps.progress.bands import Band, Reference, Topic
from apps.progress.entries import Entry, Step
from apps.progress.means import COUNT, role_choices
from ml.kinematics.comparison import MARGIN_OF_MEDIAN, SIDES
from ml.kinematics.measures import MEASURES, Measure


@dataclass(frozen=True, slots=True)
class History:
    step: Step
    topic: Topic
    entries: Sequence[Entry]  # oldest first, and never empty
    values: Sequence[float]
    band: Band | None

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES.get((self.topic.role, self.entries[-1].dominant_hand), ())

    def standing(self) -> trends.Standing | None:
        if self.band is None:
            return None
        recent = self._lower_is_better(trends.RECENT_CASES)
        return trends.standing_of(recent, self._worst_usual(self.band), self.band.margin)

    def trend(self) -> trends.Trend:
        least = max(self.topic.measure.least_difference, MARGIN_OF_MEDIAN * abs(self.values[-1]))
        return trends.trend_of(self._lower_is_better(trends.MAX_CASES), self.band.margin if self.band else least)

    def is_stuck(self) -> bool:
        if self.band is None:
            return False
        recent = self._lower_is_better(trends.RECENT_CASES)
        return trends.is_stuck(recent, self._worst_usual(self.band), self.band.margin)

    def urgency(self) -> float:
        """How far the latest value is past the worse end of the band, in its widths, by the weights of advice."""
        if self.band is None:
            return 0
        excess = self._lower_is_better(1)[0] - self._worst_usual(self.band)
        return self.topic.measure.weight * excess / max(self.band.high - self.band.low, 2 * self.band.margin)

    def _lower_is_better(self, latest: int) -> Sequence[float]:
        values = self.values[-latest:]
        return [-value for value in values] if self.topic.measure.higher_is_better else values

    def _worst_usual(self, band: Band) -> float:
        return -band.low if self.topic.measure.higher_is_better else band.high


def histories_of(own: Sequence[Entry], steps: Sequence[Step], reference: Reference) -> Iterator[History]:
    instruments = next((entry.instruments for entry in reversed(own) if entry.instruments), 0)
    for step in steps:
        if entries := [entry for entry in own if step.id in entry.by_label]:
            for measure in MEASURES:
                yield from _of_measure(entries, step, measure, instruments, reference)


def _of_measure(
    entries: Sequence[Entry], step: Step, measure: Measure, instruments: int, reference: Reference
) -> list[History]:
    """Each hand on its own where the reference allows it, and else their sum, as advice has it."""
    without_band: list[History] = []
    for roles in role_choices(measure):
        topics = (Topic(step.id, measure.metric, role, instruments) for role in roles)
        found = [history for topic in topics if (history := _history(entries, step, topic, reference))]
        if any(history.band for history in found):
            return found
        without_band = without_band or found
    return without_band


def _history(entries: Sequence[Entry], step: Step, topic: Topic, reference: Reference) -> History | None:
    key, scale = topic.key(entries[0].dominant_hand), topic.measure.scale
    having = [entry for entry in entries if key in entry.by_label[step.id]]
    if not having:
        return None
    occurrences = int(having[-1].by_label[step.id].get(key + COUNT, 1))
    values = [scale * entry.by_label[step.id][key] for entry in having]
    return History(step, topic, having, values, reference.band(topic, occurrences))
