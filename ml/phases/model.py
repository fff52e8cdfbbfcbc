"""A trained model of video, and how it labels footage."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from scipy.special import log_softmax
from torch import nn

from ml.errors import BadInputError
from ml.kinematics.motion import Motion
from ml.kinematics.steps import inputs_of
from ml.phases.features import describe, describe_motion
from ml.phases.footage import KINDS, Footage, Kind
from ml.phases.palettes import Palettes
from ml.phases.paper import Network, segment_by_clips
from ml.phases.streams import Stream
from ml.progress import Progress, ignore_progress
from ml.segmentation.card import Card
from ml.segmentation.model import Model
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Features
from ml.video.card import VideoCard

WEIGHTS = {"streams": 1.0, "grids": 1.0, "kinematics": 2.0}  # of each sequence model's evidence


class PhaseModel(nn.Module):
    def __init__(self, card: Card) -> None:
        super().__init__()
        if card.video is None:
            raise BadInputError("This is a model of kinematics, and a model of video is needed.")
        self.card = card
        classes = len(card.labels) + 1
        self.rgb = Stream(self.video.streams, channels=3, classes=classes)
        self.flow = Stream(self.video.streams, channels=self.video.sampling.flow_channels, classes=classes)
        self.sequences = nn.ModuleDict()
        for name, channels in self.video.channels.items():
            self.sequences[name] = Model(replace(card, channels=channels, video=None), guarded=name == "kinematics")
        self.palettes = Palettes(len(card.training_cases))
        self.eval()

    @property
    def video(self) -> VideoCard:
        assert self.card.video is not None
        return self.card.video

    @property
    def streams(self) -> dict[Kind, Stream]:
        return {"rgb": self.rgb, "flow": self.flow}

    def segment(self, footage: Footage, motion: Motion | None, progress: Progress = ignore_progress) -> list[Segment]:
        """`footage` must have a sample."""
        if not self.video.streams.along_time:
            return segment_by_clips(footage, self.streams, self._compiled, self.card.labels, progress)
        (described,) = describe(footage, self.streams, self.video.samples_per_step, progress=progress)
        lead = self._sequence("grids")
        active = lead.find_active(described["grids"])
        described = {name: features.select(active) for name, features in described.items()}
        steps = described["grids"]
        if motion is not None and self.video.kinematics and set(self.video.kinematics) <= set(inputs_of(motion)):
            described |= self._familiar_motion(motion, steps)
        evidence = np.zeros((len(steps.start), len(self.card.labels) + 1), np.float32)
        weights = np.zeros((len(evidence), 1), np.float32)
        for name, features in described.items():
            if len(features.start):
                sequence = self._sequence(name)
                own = np.searchsorted(steps.start, features.start)
                evidence[own] += WEIGHTS[name] * sequence.log_probabilities(sequence.standardise(features))
                weights[own] += WEIGHTS[name]
        return lead.read_timeline(steps, np.asarray(log_softmax(evidence / weights, axis=1))) if active.any() else []

    def _familiar_motion(self, motion: Motion, steps: Features) -> dict[str, Features]:
        """Kinematics in other units or from another robot would outvote good video, so they are left out."""
        features = describe_motion(motion, self.video.kinematics, steps)
        usable = len(features.start) and self._sequence("kinematics").object_to(features) is None
        return {"kinematics": features} if usable else {}

    def _sequence(self, name: str) -> Model:
        sequence = self.sequences[name]
        assert isinstance(sequence, Model)
        return sequence

    @cached_property
    def _compiled(self) -> dict[Kind, Network]:
        from ml.runtime.compiling import compile_network  # OpenVINO is slow to import, and only X3D-M gains from it

        recipe = self.video.streams
        channels = {"rgb": 3, "flow": self.video.sampling.flow_channels}
        examples = {kind: torch.zeros(1, channels[kind], recipe.clip, recipe.height, recipe.width) for kind in KINDS}
        return {kind: compile_network(stream, examples[kind]) for kind, stream in self.streams.items()}
