"""Sets one performance's numbers beside the reference's, for each maneuver and measure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import median, quantiles
from typing import Literal

from ml.kinematics.measures import MEASURES, OCCURRENCES, TIME, Measure
from ml.kinematics.performance import Occurrence, Performance

MIN_CASES = 3
MIN_TRACKED_FOR_TIME = 0.5
MIN_TRACKED_FOR_MOTION = 0.9
TAIL_SHARE = 0.1  # of the reference cases, left outside its range at each end
MIN_CASES_FOR_OUTLIERS = 5
OUTLIER_FENCE = 3.0  # interquartile ranges beyond a quartile: Tukey's "far out"
MIN_SHARE_OF_TRAVEL = 1 / 3  # for a hand to be scored
MARGIN_OF_RANGE = 0.1
MARGIN_OF_MEDIAN = 0.05

Role = Literal["dominant", "other", "both", "single", "none"]
# Where hands cannot be matched by dominance, their sum can still be compared.
HAND_ROLES: list[list[Role]] = [["dominant", "other"], ["both", "single"]]
NO_ROLE: list[list[Role]] = [["none"]]
SIDES: dict[tuple[Role, str | None], tuple[str, ...]] = {
    ("dominant", "left"): ("left",),
    ("dominant", "right"): ("right",),
    ("other", "left"): ("right",),
    ("other", "right"): ("left",),
    **{("both", hand): ("left", "right") for hand in ("left", "right", None)},
    **{("single", hand): ("single",) for hand in ("left", "right", None)},
}


@dataclass(frozen=True)
class Attempt:
    """One person's performance in one case."""

    performance: Performance
    dominant_hand: Literal["left", "right"] | None
    performer: str
    case: str


Reading = tuple[float, Occurrence]


@dataclass(frozen=True)
class Comparison:
    """One measure of one maneuver. Values are in the measure's unit."""

    measure: Measure
    label: str
    role: Role
    sides: tuple[str, ...]
    readings: list[Reading]  # the person's own, in the metric's unit
    value: float
    low: float
    typical: float
    high: float
    cases: int
    people: int

    @property
    def falls_short(self) -> bool:
        """Whether the value is clearly outside the reference's range, on the worse side."""
        return self.excess >= self.margin

    @property
    def shortfall(self) -> float:
        """How far the value is on the worse side of the reference's median, in half-widths of its range."""
        half_width = max((self.high - self.low) / 2, self.margin)
        return self._worse_by(self.typical) / half_width

    @property
    def margin(self) -> float:
        of_range = MARGIN_OF_RANGE * (self.high - self.low)
        return max(self.measure.least_difference, of_range, MARGIN_OF_MEDIAN * abs(self.typical))

    @property
    def excess(self) -> float:
        """How far the value is past the worse end of the range; negative where it is not."""
        return self._worse_by(self.low if self.measure.higher_is_better else self.high)

    def _worse_by(self, bound: float) -> float:
        return bound - self.value if self.measure.higher_is_better else self.value - bound


class Readings:
    """An attempt's occurrences that can be compared, by label."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.by_label: dict[str, list[Occurrence]] = defaultdict(list)
        self._counts: dict[str, int] = defaultdict(int)
        has_motion = bool(attempt.performance.whole.hands)
        for occurrence in attempt.performance.occurrences:
            self._counts[occurrence.label] += 1
            tracked = max((hand.tracked_share for hand in occurrence.metrics.hands.values()), default=0)
            if occurrence.complete and (tracked >= MIN_TRACKED_FOR_TIME or not has_motion):
                self.by_label[occurrence.label].append(occurrence)

    def of(self, measure: Measure, label: str, role: Role) -> list[Reading]:
        occurrences = self.by_label.get(label, [])
        if measure is TIME:
            return [(occurrence.metrics.duration_s, occurrence) for occurrence in occurrences]
        if measure is OCCURRENCES:
            # Counts compare only between whole cases. The shortest is the likeliest to be an extra one.
            if not self.attempt.performance.complete or len(occurrences) != self._counts[label]:
                return []
            return [(len(occurrences), min(occurrences, key=lambda one: one.metrics.duration_s))]
        if not measure.per_hand:
            return [
                (value, occurrence)
                for occurrence in occurrences
                if (value := getattr(occurrence.metrics, measure.metric)) is not None and self._all_tracked(occurrence)
            ]
        sides = SIDES.get((role, self.attempt.dominant_hand))
        if sides is None:
            return []
        values = (_of_hands(measure, occurrence, sides) for occurrence in occurrences)
        return [(value, one) for value, one in zip(values, occurrences, strict=True) if value is not None]

    def _all_tracked(self, occurrence: Occurrence) -> bool:
        hands = occurrence.metrics.hands
        tracked = sum(hand.tracked_share >= MIN_TRACKED_FOR_MOTION for hand in hands.values())
        return tracked == len(self.attempt.performance.whole.hands)


def compare(own: Readings, references: Sequence[Readings]) -> Iterator[Comparison]:
    """Every comparison that rests on enough reference cases."""
    for label in own.by_label:
        alike = [reference for reference in references if label in reference.by_label]
        for measure in (*MEASURES, OCCURRENCES):
            for roles in HAND_ROLES if measure.per_hand else NO_ROLE:
                found = [one for role in roles if (one := _compare(own, alike, measure, label, role))]
                if found:
                    yield from found
                    break


def _compare(
    own: Readings, references: Sequence[Readings], measure: Measure, label: str, role: Role
) -> Comparison | None:
    readings = own.of(measure, label, role)
    if not readings:
        return None
    scale = measure.scale * (len(readings) if measure.in_total else 1)
    instruments = len(own.attempt.performance.whole.hands)
    values = []
    attempts = []
    for reference in references:
        # With fewer instruments, all of them are still more often.
        if measure.metric == "pause_share" and len(reference.attempt.performance.whole.hands) != instruments:
            continue
        if theirs := reference.of(measure, label, role):
            values.append(scale * _mean(theirs))
            attempts.append(reference.attempt)
    cases = len({attempt.case for attempt in attempts})
    if cases < MIN_CASES:
        return None
    low, high = usual_range(values, measure.least_difference)
    return Comparison(
        measure,
        label,
        role,
        SIDES.get((role, own.attempt.dominant_hand), ()),
        readings,
        value=scale * _mean(readings),
        low=low,
        typical=median(values),
        high=high,
        cases=cases,
        people=len({attempt.performer for attempt in attempts}),
    )


def usual_range(values: list[float], least_spread: float) -> tuple[float, float]:
    """Leaves out the extremes, so that one reference case that went badly does not excuse everything."""
    values = sorted(values)
    tail = ceil(TAIL_SHARE * len(values)) - 1
    usual = values[tail : len(values) - tail]
    if len(values) >= MIN_CASES_FOR_OUTLIERS:
        lower, _, upper = quantiles(values, method="inclusive")
        reach = OUTLIER_FENCE * max(upper - lower, least_spread)
        usual = [value for value in usual if lower - reach <= value <= upper + reach]
    return usual[0], usual[-1]


def _of_hands(measure: Measure, occurrence: Occurrence, sides: tuple[str, ...]) -> float | None:
    total = 0.0
    for side in sides:
        hand = occurrence.metrics.hands.get(side)
        if hand is None or hand.tracked_share < MIN_TRACKED_FOR_MOTION:
            return None
        value = getattr(hand, measure.metric)
        if value is None:
            return None
        total += value
    if not measure.is_score:
        return total
    paths = {side: hand.path_length_m for side, hand in occurrence.metrics.hands.items()}
    working = sum(paths[side] for side in sides) >= MIN_SHARE_OF_TRAVEL * sum(paths.values())
    return total / len(sides) if working else None


def _mean(readings: list[Reading]) -> float:
    return sum(value for value, _ in readings) / len(readings)
