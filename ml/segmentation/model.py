"""A trained model, and how it labels features."""

from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import log_softmax
from torch import Tensor, nn

from ml.errors import BadInputError
from ml.segmentation.card import Card
from ml.segmentation.cores import map_on_cores
from ml.segmentation.decoding import decode
from ml.segmentation.familiarity import Familiarity, Objection
from ml.segmentation.habits import Habits, dissent
from ml.segmentation.network import ConvolutionalLSTM
from ml.segmentation.peephole import PaperNetwork
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import BLOCK, CONTEXT, Features, Values, to_segments
from ml.segmentation.stillness import LEAST_ACTIVITY, find_idle

ARCHITECTURES = {"convolutional_lstm": ConvolutionalLSTM, "peephole_lstm": PaperNetwork}

Guard = TypeVar("Guard", Familiarity, Habits)


def best_device() -> torch.device:
    """Asked only when work starts: a process that has touched CUDA can't fork workers that use it."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Stored(nn.Module, Generic[Guard]):
    """A guard's arrays among a model's weights. The guards themselves need no torch."""

    def __init__(self, kind: type[Guard], **shapes: tuple[int, ...]) -> None:
        super().__init__()
        self.kind: type[Guard] = kind
        for name, shape in shapes.items():
            self.register_buffer(name, torch.zeros(shape))

    def read(self) -> Guard:
        return self.kind(**{name: tensor.cpu().numpy() for name, tensor in self.named_buffers()})

    def write(self, guard: Guard) -> None:
        for name, tensor in self.named_buffers():
            tensor.copy_(torch.from_numpy(getattr(guard, name)))


class Model(nn.Module):
    """The card, the networks and all else that training learns. The last class is "no activity"."""

    mean: Tensor
    scale: Tensor
    surprise: Tensor
    stillness: Tensor

    def __init__(self, card: Card, *, guarded: bool = True) -> None:
        """Only a `guarded` model can object to a recording."""
        super().__init__()
        if card.video is not None:
            raise BadInputError("This is a model of video, and a model of kinematics is needed.")
        self.card = card
        classes = len(card.labels) + 1
        build = ARCHITECTURES[card.settings.architecture]
        self.networks = nn.ModuleList(
            build(card.settings, channels=card.channels, classes=classes, online=card.online)
            for _ in range(card.settings.networks)
        )
        self.register_buffer("mean", torch.zeros(card.channels))
        self.register_buffer("scale", torch.ones(card.channels))
        self.register_buffer("surprise", torch.zeros(classes, classes))
        self.register_buffer("stillness", torch.zeros(2))
        if guarded:
            centres = (classes, card.channels)
            self.familiarity = Stored(Familiarity, centres=centres, whitening=(*centres, card.channels), limits=(4,))
            self.habits = Stored(Habits, usual=(card.channels * (card.channels - 1) // 2,), limit=(), disagreement=())

    def prepare(self, features: Features) -> Features:
        """Standardised, and without the long standstills."""
        return self.standardise(features.select(self.find_active(features)))

    def find_active(self, features: Features) -> NDArray[np.bool_]:
        level, longest = self.stillness.tolist()
        return ~find_idle(features, level, longest, online=self.card.online)

    def standardise(self, features: Features) -> Features:
        return replace(features, values=(features.values - self.mean.cpu().numpy()) / self.scale.cpu().numpy())

    def object_to(self, features: Features) -> Objection | None:
        """Why this model should not label `features`, if there is a reason. They must have a step."""
        level, longest = self.stillness.tolist()
        idle = find_idle(features, level, longest, online=False)
        seconds = features.end - features.start
        if idle.any() and seconds[~idle].sum() < LEAST_ACTIVITY:
            return "still"
        active = self.prepare(features.select(~idle))
        if objection := self.familiarity.read().object_to(active, float(seconds.sum())):
            return objection
        return "another task" if self.habits.read().are_broken_by(active, lambda: self.disagreement(active)) else None

    def segment(self, features: Features) -> list[Segment]:
        features = self.prepare(features)
        return self.read_timeline(features, self.log_probabilities(features)) if len(features.values) else []

    def read_timeline(self, features: Features, evidence: Values) -> list[Segment]:
        """From the log-probabilities of those steps."""
        surprise = self.surprise.cpu().double().numpy()
        classes = decode(evidence, surprise, self.card.settings, stride=features.stride, online=self.card.online)
        return to_segments(features, classes, np.exp(evidence), self.card.labels)

    def log_probabilities(self, features: Features) -> Values:
        """(steps, classes), averaged over the networks. `features` are prepared."""
        return np.asarray(log_softmax(self._each_networks_logits(features).mean(axis=0), axis=1))

    def disagreement(self, features: Features) -> float:
        """How often a network's own choice differs from the ensemble's."""
        return float(dissent(self._each_networks_logits(features)).mean())

    def _each_networks_logits(self, features: Features) -> Values:
        each_in_turn = self.card.settings.architecture == "peephole_lstm"  # it is large enough to use every core
        work, indices = partial(self._logits, features), range(len(self.networks))
        return np.stack(list(map(work, indices)) if each_in_turn else map_on_cores(work, indices))

    @torch.inference_mode()
    def _logits(self, features: Features, index: int) -> Values:
        """A network reads every `stride`-th step, so there are `stride` ways to read a recording."""
        steps, stride = len(features.values), features.stride
        if self.card.online:
            # All of them, interleaved, so that no label waits for the next reading.
            rows = np.arange(stride)[:, None] + np.arange(0, steps, stride)
            nearest = np.arange(steps)
        else:
            # One for each network, and each step takes the nearest reading.
            rows = index % stride + np.arange(0, steps, stride)[None]
            nearest = (np.arange(steps) - index % stride + stride // 2) // stride
        blocks = []
        for first in range(0, rows.shape[1], BLOCK):
            before = min(first, CONTEXT)
            values = features.values.take(rows[:, first - before : first + BLOCK + CONTEXT], axis=0, mode="clip")
            blocks.append(self.networks[index](torch.from_numpy(values).to(self.mean.device))[:, before:][:, :BLOCK])
        logits: Values = torch.cat(blocks, dim=1).transpose(0, 1).flatten(0, 1).cpu().numpy()
        return logits.take(nearest, axis=0, mode="clip")
