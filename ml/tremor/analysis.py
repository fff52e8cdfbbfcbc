"""A file's tremor, from reading it to its models."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ml.errors import UnsuitableRecordingError
from ml.kinematics.layout import Layout
from ml.kinematics.motion import Side
from ml.kinematics.reading import read_motion
from ml.kinematics.spans import Spans
from ml.tremor.generalising import score_model
from ml.tremor.modelling import model_tremor
from ml.tremor.preparation import Prepared, prepare
from ml.tremor.resampling import resample_motion
from ml.tremor.results import TOO_SHORT, Modelling, Score, Steadiness, TremorModel
from ml.tremor.steadiness import measure_steadiness


@dataclass(frozen=True)
class HandTremor:
    steadiness: Steadiness
    modelling: Modelling | None
    why_not_modelled: str | None
    saved_score: Score | None


def read_prepared(
    path: Path, layout: Layout, chosen: tuple[float, float] | None = None
) -> tuple[float, dict[Side, Prepared]]:
    """The file's duration, and each hand that can be measured. A `chosen` range is taken whole."""
    motion = resample_motion(read_motion(path, layout))
    ranges = None if chosen is None else Spans.of([chosen])
    hands = {}
    for side, hand in motion.hands.items():
        with suppress(UnsuitableRecordingError):
            hands[side] = prepare(hand, ranges, trim=chosen is None)
    if not hands:
        raise UnsuitableRecordingError(TOO_SHORT)
    return motion.duration, hands


def analyse_hand(
    prepared: Prepared,
    second: Prepared | None,
    saved: TremorModel | None,
    *,
    moving: bool | None,
    order: int,
    sweep: bool,
) -> HandTremor:
    """A recording that is too short for models still has its steadiness."""
    steadiness = measure_steadiness(prepared, moving=moving)
    saved_score = None if saved is None else score_model(saved, prepared)
    try:
        return HandTremor(steadiness, model_tremor(prepared, second, order=order, sweep=sweep), None, saved_score)
    except UnsuitableRecordingError as error:
        return HandTremor(steadiness, None, str(error), saved_score)
