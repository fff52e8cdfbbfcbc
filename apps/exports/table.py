"""A case as one long table, with a row for each segment and each figure."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from apps.feedback.advising import PersonalFeedback
from ml.kinematics.performance import Metrics


class Row(NamedTuple):
    kind: str
    name: str
    value: float | None
    status: str = ""
    group: str = ""  # the track, stream or rubric
    label: str = ""
    start: float | None = None
    end: float | None = None
    person: str = ""
    side: str = ""


HEADER = ("case", "external_id", "simulated", *Row._fields)


def table_rows(export: dict[str, Any]) -> Iterator[tuple[object, ...]]:
    """From what `gather` gave."""
    case = export["case"]
    return ((case["id"], case["external_id"], case["simulated"], *row) for row in _rows(export))


def _rows(export: dict[str, Any]) -> Iterator[Row]:
    yield Row("case", "duration_s", export["case"]["duration"])
    for timeline in export["timelines"]:
        for one in timeline.segments:
            place = timeline.track_name, one.label, one.start, one.end
            yield Row("segment", "confidence", one.confidence, timeline.status, *place)
    for one in export["operators"]:
        seconds = one["end"] - one["start"]
        yield Row("operator", "duration_s", seconds, start=one["start"], end=one["end"], person=one["person_name"])
    for personal in export["feedback"].people:
        yield from _personal_rows(personal, export["feedback_status"])
    for tool in export["tools"]:
        yield Row("tool", "in_view_s", tool.seconds_in_view, tool.status, tool.stream, tool.label, side=tool.side or "")
    for one in export["tremor"]:
        for name in ("rms_m", "band_rms_m"):
            yield Row("tremor", name, getattr(one, name), group=one.stream, person=one.person_name or "", side=one.side)
    for rating in export["ratings"]:
        for item, score in rating["scores"].items():
            yield Row("rating", item, score, "", rating["rubric"], rating["source_name"], person=rating["person_name"])


def _personal_rows(personal: PersonalFeedback, status: str) -> Iterator[Row]:
    person = personal.person.name if personal.person else ""
    for name, value, side in _figures(personal.performance.whole):
        yield Row("metric", name, value, status, person=person, side=side)
    for one in personal.performance.occurrences:
        for name, value, side in _figures(one.metrics):
            yield Row("metric", name, value, status, "", one.label, one.start, one.end, person, side)


def _figures(metrics: Metrics) -> Iterator[tuple[str, float, str]]:
    for side, holder in (("", metrics), *metrics.hands.items()):
        yield from ((name, value, side) for name, value in vars(holder).items() if isinstance(value, int | float))
