"""Labels steps as they come, as model.py does a whole file's. Nothing here imports torch."""

from dataclasses import dataclass, fields, replace

import numpy as np
import safetensors.numpy
from scipy.special import log_softmax

from ml.errors import BadInputError
from ml.segmentation.card import Card
from ml.segmentation.decoding import decode
from ml.segmentation.familiarity import Familiarity, Objection
from ml.segmentation.habits import Habits, dissent
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Features, Floats, Values, to_segments
from ml.segmentation.stepping import Recurrence, SteppedNetworks

JUDGED = 600  # the latest readings, by which a stream is familiar or not


@dataclass(frozen=True)
class Labelling:
    """All that later labels depend on. Its size is bounded."""

    recurrence: Recurrence
    readings: Values  # (readings, channels), standardised: every `stride`-th step, for the guards
    notes: Floats  # (readings, 3): the seconds that each stands for, its activity and the networks' dissent
    current: int | None = None  # the latest step's class
    segment: Segment | None = None  # the latest, which may go on
    segment_steps: int = 0
    objection: Objection | None = None


class Follower:
    """An online model of the default recipe, from weights that `load_model` has accepted before."""

    def __init__(self, card: Card, saved: bytes) -> None:
        if not card.online or card.recipe == "paper" or card.settings.architecture != "convolutional_lstm":
            raise BadInputError("A stream needs an online model of the default recipe.")
        weights = safetensors.numpy.load(saved)
        self.card = card
        self.mean, self.scale = weights["mean"], weights["scale"]
        self.surprise = weights["surprise"].astype(np.float64)
        self.stillness: list[float] = weights["stillness"].tolist()
        self.networks = SteppedNetworks(card.settings, weights)
        self.familiarity = Familiarity(*(weights[f"familiarity.{field.name}"] for field in fields(Familiarity)))
        self.habits = Habits(*(weights[f"habits.{field.name}"] for field in fields(Habits)))

    def begin(self, stride: int) -> Labelling:
        return Labelling(self.networks.blank(stride), np.empty((0, self.card.channels), np.float32), np.empty((0, 3)))

    def label(self, past: Labelling, active: Features) -> tuple[Labelling, list[Segment]]:
        """Goes on with steps that are not idle. Also gives the segments that are now over."""
        if not len(active.values):
            return past, []
        active = replace(active, values=(active.values - self.mean) / self.scale)
        recurrence, logits = self.networks.read(past.recurrence, active.values)
        evidence = np.asarray(log_softmax(logits.mean(axis=0), axis=1))
        settings, stride = self.card.settings, active.stride
        classes = decode(evidence, self.surprise, settings, stride=stride, online=True, current=past.current)

        read = slice(-past.recurrence.steps % stride, None, stride)
        notes = np.column_stack([stride * (active.end - active.start), active.activity, dissent(logits)])
        readings = np.vstack([past.readings, active.values[read]])[-JUDGED:]
        notes = np.vstack([past.notes, notes[read]])[-JUDGED:]
        objection = self._object_to(readings, notes)
        now = Labelling(recurrence, readings, notes, int(classes[-1]), past.segment, past.segment_steps, objection)
        over = []
        for segment in [] if objection else to_segments(active, classes, np.exp(evidence), self.card.labels):
            steps = int(np.count_nonzero((active.start >= segment.start) & (active.start < segment.end)))
            if now.segment and (now.segment.label, now.segment.end) == (segment.label, segment.start):
                now = _extended(now, segment, steps)
            else:
                over += [now.segment] if now.segment else []
                now = replace(now, segment=segment, segment_steps=steps)
        return now, over

    def _object_to(self, readings: Values, notes: Floats) -> Objection | None:
        seconds, activity, shares = notes.T
        end = np.cumsum(seconds)
        recent = Features(end - seconds, end, readings, activity)
        if objection := self.familiarity.object_to(recent, float(end[-1])):
            return objection
        return "another task" if self.habits.are_broken_by(recent, lambda: float(shares.mean())) else None


def _extended(labelling: Labelling, more: Segment, steps: int) -> Labelling:
    segment, total = labelling.segment, labelling.segment_steps + steps
    assert segment
    confidence = ((segment.confidence or 0) * labelling.segment_steps + (more.confidence or 0) * steps) / total
    return replace(labelling, segment=replace(segment, end=more.end, confidence=confidence), segment_steps=total)
