"""Puts a comparison into plain words."""

from dataclasses import dataclass

from ml.kinematics.comparison import Comparison
from ml.kinematics.measures import TIME


@dataclass(frozen=True)
class Finding:
    """One difference from the reference, or one match with it, in words and in numbers."""

    title: str
    text: str
    tip: str
    metric: str
    label: str | None  # the maneuver
    unit: str  # of the three numbers below, as the text gives them
    value: float
    reference_low: float
    reference_high: float
    start: float  # the moment to play, in seconds on the case clock
    end: float
    cases: int  # what this comparison rests on
    people: int
    weak: bool  # the measure went with human ratings only faintly, or not at all


def describe(comparison: Comparison, *, as_praise: bool = False) -> Finding:
    """The moment is the occurrence that shows it best: the worst one for a problem, the best for praise."""
    measure = comparison.measure
    pick = max if measure.higher_is_better == as_praise else min
    extreme, moment = pick(comparison.readings, key=lambda reading: reading[0])
    several = len(comparison.readings) > 1
    label = comparison.label[:1].upper() + comparison.label[1:]
    reference = _range(comparison)
    text = ((as_praise and measure.praise_text) or measure.text).format(
        Label=label,
        label=f"“{comparison.label}”",
        hand=_hand(comparison.sides),
        value=_quantity(comparison, comparison.value),
        range=reference,
        does="does not" if reference == "0 times" else f"does so {reference}",
        in_goes=f" in {len(comparison.readings)} goes" if several else "",
        on_average=" on average" if several else "",
    )
    if measure is TIME and not as_praise and extreme >= comparison.value + comparison.margin:
        text += f" The longest took {_quantity(comparison, extreme)}."
    return Finding(
        title=f"{label}: {measure.praise if as_praise else measure.problem}",
        text=text,
        tip=measure.keep if as_praise else measure.tip,
        metric=measure.metric,
        label=comparison.label,
        unit=measure.unit,
        value=comparison.value,
        reference_low=comparison.low,
        reference_high=comparison.high,
        start=moment.start,
        end=moment.end,
        cases=comparison.cases,
        people=comparison.people,
        weak=not measure.may_lead,
    )


def _hand(sides: tuple[str, ...]) -> str:
    if sides == ("single",):
        return "your instrument"
    return f"your {sides[0]} hand" if len(sides) == 1 else "your two hands"


def _number(comparison: Comparison, value: float) -> str:
    decimals = comparison.measure.decimals
    # A tenth is noise beside a large value, unless the verdict hangs on it.
    if decimals == 1 and value >= 10 and abs(comparison.excess) >= 1:
        decimals = 0
    text = f"{value:,.{decimals}f}"
    return text.removesuffix(".0").replace("-", "\N{MINUS SIGN}")


def _quantity(comparison: Comparison, value: float) -> str:
    number = _number(comparison, value)
    unit = comparison.measure.unit
    if unit == "times" and number in ("1", "2"):
        return "once" if number == "1" else "twice"
    return number + _suffix(unit)


def _range(comparison: Comparison) -> str:
    low = _number(comparison, comparison.low)
    high = _number(comparison, comparison.high)
    if low == high:
        return _quantity(comparison, comparison.high)
    return f"{low} to {high}{_suffix(comparison.measure.unit)}"


def _suffix(unit: str) -> str:
    return unit if unit in ("", "%", "°") else f" {unit}"
