"""From a stream's next chunk to its current label.

Cleaning looks a little ahead. So each whole second of the stream is settled once, from the rows around it, when those
have all arrived, and nothing depends on where chunks were cut. The rest is labelled afresh for each answer, as if the
file ended there.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.clock import MAX_HOURS, MAX_SETBACK, seconds_since
from ml.kinematics.features import CENTRING, SETTLING, STRIDE, default_features
from ml.kinematics.motion import Floats
from ml.kinematics.online.chunks import Chunk, to_rows
from ml.kinematics.online.window import clean_rows, cut_steps, hold_channels, join_steps, steps_between
from ml.kinematics.refusals import explain_objection
from ml.kinematics.steps import LONG_BREAK, Steps
from ml.segmentation.following import Follower, Labelling
from ml.segmentation.segments import Segment
from ml.segmentation.stillness import LEAST_ACTIVITY, find_idle

BEHIND = 3  # seconds of rows before the one that is settled
AHEAD = 2  # and after it: enough to tell a long break from a short one, and a glitch from a movement
MOST_SECONDS = 30  # that one chunk has samples in
FASTEST_RATE = 2000  # samples a second

UNSEEN = "An instrument that the model needs is out of sight, or has sent too few samples."

State = Literal["recognized", "no_activity", "unseen", "unfamiliar"]


@dataclass(frozen=True)
class Memory:
    """What the settled seconds have left. Its size is bounded."""

    labelling: Labelling
    steps: Steps | None  # the latest: enough for the features' averages, and to time a standstill
    earlier: list[Floats]  # each hand's positions at the steps before those
    moved: float = 0.0  # seconds
    is_idle: bool = False


@dataclass(frozen=True)
class Tail:
    origin: float  # the sender's clock at the first sample
    settled: int  # seconds
    rows: Floats  # from BEHIND seconds before that


@dataclass(frozen=True)
class Answer:
    """Times are seconds from the stream's first sample."""

    time: float  # of the latest sample
    state: State
    label: str | None
    confidence: float | None
    message: str | None
    finished: list[Segment]  # those that became final with this chunk
    pending: list[Segment]  # all later ones, which may still change


def begin(model: Follower) -> Memory:
    return Memory(model.begin(STRIDE), None, [])


def hear(model: Follower, memory: Memory, tail: Tail | None, chunk: Chunk) -> tuple[Memory, Tail, Answer]:
    """Its arguments stay as they are, and `memory` is given back itself until another second is settled."""
    inputs = model.card.inputs
    tail = _append(tail, to_rows(chunk, inputs))
    rows, second = tail.rows, tail.settled
    latest = float(rows[-1, 0])
    finished = []
    while second + 1 + AHEAD <= latest:
        around = rows[: np.searchsorted(rows[:, 0], second + 1 + AHEAD)]
        motion = clean_rows(around, inputs)
        memory, over = _advance(model, memory, steps_between(motion, inputs, second, second + 1))
        if motion:
            hold_channels(around, motion, inputs, second + 1)
        finished += over
        second += 1
        rows = rows[np.searchsorted(rows[:, 0], second - BEHIND) :]
        second = max(second, math.floor(rows[0, 0]) - AHEAD)  # skips a pause

    now, pending = _advance(model, memory, steps_between(clean_rows(rows, inputs), inputs, second, math.inf))
    pending += [now.labelling.segment] if now.labelling.segment else []
    return memory, Tail(tail.origin, second, rows), _answer(now, latest, _rounded(finished), _rounded(pending))


def _append(tail: Tail | None, new: Floats) -> Tail:
    """As in a file, a sample that repeats a time or comes a little late is left out."""
    tail = tail or Tail(float(new[0, 0]), 0, new[:0])
    with np.errstate(over="ignore"):
        new[:, 0] = seconds_since(tail.origin, new[:, 0])
    if np.abs(new[:, 0]).max() > MAX_HOURS * 3600:
        raise BadInputError(f"A stream lasts up to {MAX_HOURS} hours. Check that its times are in seconds.")
    if len(np.unique(np.floor(new[:, 0]))) > MOST_SECONDS + 1:
        raise BadInputError(f"A chunk holds up to {MOST_SECONDS} s. Check that its times are in seconds.")
    rows = np.vstack([tail.rows, new])
    reached = np.maximum.accumulate(rows[:, 0])
    if (setback := (reached - rows[:, 0]).max()) > MAX_SETBACK:
        raise BadInputError(f"The time goes back by {setback:,.6g} s. If the clock was reset, open another stream.")
    rows = rows[np.diff(reached, prepend=-1) > 0]
    if (rows[FASTEST_RATE + 1 :, 0] - rows[: -FASTEST_RATE - 1, 0] < 1).any():
        raise BadInputError(f"A stream has up to {FASTEST_RATE:,} samples a second. Check its unit of time.")
    return replace(tail, rows=rows)


def _advance(model: Follower, memory: Memory, new: Steps | None) -> tuple[Memory, list[Segment]]:
    if new is None:
        return memory, []
    steps = join_steps(memory.steps, new) if memory.steps else new
    features = default_features(steps, online=True, earlier=memory.earlier)
    if features.values.shape[1] != model.card.channels:
        raise BadInputError("The model's card lists inputs that its weights were not trained on.")
    level, longest = model.stillness
    idle, is_new = find_idle(features, level, longest, online=True), steps.start >= new.start[0]
    labelling, over = model.label(memory.labelling, features.select(is_new & ~idle))
    seconds = steps.end - steps.start
    moved = memory.moved + float(seconds[is_new & (features.activity >= level)].sum())

    needed = int(np.searchsorted(np.cumsum(seconds[::-1]), longest + 1)) + SETTLING
    first = max(len(steps.start) - min(needed, CENTRING), 0)
    before = memory.earlier or [hand.position[:0] for hand in steps.hands]
    earlier = [
        np.vstack([old, hand.position[:first]])[-CENTRING:] for old, hand in zip(before, steps.hands, strict=True)
    ]
    return Memory(labelling, cut_steps(steps, slice(first, None)), earlier, moved, bool(idle[-1])), over


def _rounded(segments: list[Segment]) -> list[Segment]:
    return [replace(segment, confidence=round(segment.confidence or 0, 3)) for segment in segments]


def _answer(now: Memory, time: float, finished: list[Segment], pending: list[Segment]) -> Answer:
    answer = Answer(time, "no_activity", None, None, None, finished, pending)
    if now.steps is None or now.steps.end[-1] < time - LONG_BREAK:
        return replace(answer, state="unseen", message=UNSEEN)
    if objection := "still" if now.is_idle and now.moved < LEAST_ACTIVITY else now.labelling.objection:
        return replace(answer, state="unfamiliar", message=explain_objection(objection))
    if pending and pending[-1].end == now.steps.end[-1]:
        return replace(answer, state="recognized", label=pending[-1].label, confidence=pending[-1].confidence)
    return answer
