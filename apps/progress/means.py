"""Boils a measurement down to the means that advice compares. They are kept by label id, so a rename loses none."""

from collections.abc import Iterable
from statistics import fmean
from uuid import UUID

import msgspec

from apps.cases.models import Case, Track
from apps.feedback.models import Measurement
from apps.feedback.tracks import advised_tracks, phase_track
from apps.progress.models import Means
from ml.kinematics.comparison import HAND_ROLES, NO_ROLE, SIDES, Attempt, Readings, Role
from ml.kinematics.measures import MEASURES, TIME, Measure
from ml.kinematics.metrics import COMPLETE_SHARE
from ml.kinematics.performance import Occurrence, Performance

ByLabel = dict[str, dict[str, float]]
"""By label id, then by `key_of`, in the metric's unit."""

WHOLE = "whole"  # in place of a label's id
COUNT = "#"  # after a key: how many occurrences its mean is of


def role_choices(measure: Measure) -> list[list[Role]]:
    return HAND_ROLES if measure.per_hand else NO_ROLE


def key_of(measure: Measure, role: Role, dominant_hand: str | None, instruments: int) -> str:
    """Names sides and not roles, so that it holds when a person's dominant hand is set later."""
    if measure.per_hand:
        return " ".join((measure.metric, *SIDES.get((role, dominant_hand), ())))
    # With fewer instruments, all of them are still more often.
    return f"{measure.metric} {instruments}" if measure.metric == "pause_share" else measure.metric


def means_of(procedure: UUID | None, measurements: Iterable[Measurement]) -> list[Means]:
    case = Case(procedure_id=procedure)
    advised, phases = advised_tracks(case)[0], phase_track(case)
    advised_ids = _label_ids(advised)
    phase_ids = _label_ids(phases if phases and phases.kind == Track.Kind.PHASE else None)
    rows = []
    for measurement in measurements:
        performance = msgspec.json.decode(measurement.performance, type=Performance)
        by_label = _by_label(performance, advised_ids)
        # A phase's time is its total, as on the case page.
        for label_id in phase_ids.values():
            by_label.get(label_id, {}).pop(TIME.metric, None)
        totals = _by_label(msgspec.json.decode(measurement.phases, type=Performance), phase_ids)
        by_label |= {label_id: by_label.get(label_id, {}) | total for label_id, total in totals.items()}
        if performance.whole.duration_s >= COMPLETE_SHARE * measurement.case.duration:
            whole = Performance(performance.whole, [Occurrence(WHOLE, 0, measurement.case.duration, performance.whole)])
            by_label |= _by_label(whole, {WHOLE: WHOLE})
        instruments = len(performance.whole.hands)
        rows.append(Means(measurement=measurement, instruments=instruments, by_label=msgspec.json.encode(by_label)))
    return rows


def _label_ids(track: Track | None) -> dict[str, str]:
    return {label.name: str(label.pk) for label in track.labels.all()} if track else {}


def _by_label(performance: Performance, ids: dict[str, str]) -> ByLabel:
    readings = Readings(Attempt(performance, "right", performer="", case=""))
    return {ids[label]: _means(readings, label) for label in readings.by_label if label in ids}


def _means(readings: Readings, label: str) -> dict[str, float]:
    attempt = readings.attempt
    means: dict[str, float] = {}
    for measure in MEASURES:
        for role in (role for roles in role_choices(measure) for role in roles):
            if values := [value for value, _ in readings.of(measure, label, role)]:
                key = key_of(measure, role, attempt.dominant_hand, len(attempt.performance.whole.hands))
                means[key] = fmean(values)
                if measure.in_total:
                    means[key + COUNT] = len(values)
    return means
