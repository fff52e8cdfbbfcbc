"""The end of a history, as the cohort and a report show it."""

from dataclasses import dataclass
from uuid import UUID

from apps.progress.bands import Band
from apps.progress.histories import History
from apps.progress.trends import Standing
from apps.progress.wording import measure_name, quantity, span


@dataclass(frozen=True)
class KeyFigure:
    """A person's latest value of one measure in one step."""

    step: str
    metric: str
    name: str
    value: float  # in the unit that `text` gives, as is the band
    text: str
    reference_text: str | None
    band: Band | None
    standing: Standing | None
    case: UUID


def worst_of_each_step(histories: list[History]) -> list[KeyFigure]:
    worst = {
        one.step: one for one in sorted(histories, key=lambda one: (one.is_stuck(), one.urgency(), one.values[-1]))
    }
    return [_figure(history) for history in histories if worst[history.step] is history]


def _figure(history: History) -> KeyFigure:
    measure, band = history.topic.measure, history.band
    return KeyFigure(
        step=history.step.id,
        metric=measure.metric,
        name=measure_name(history),
        value=history.values[-1],
        text=quantity(measure, history.values[-1]),
        reference_text=span(measure, band.low, band.high) if band else None,
        band=band,
        standing=history.standing(),
        case=history.entries[-1].case,
    )
