"""A trained model, and how it labels features."""

import numpy as np
import torch
from torch import Tensor, nn

from ml.segmentation.card import Card
from ml.segmentation.decoding import change_costs, decode_offline, decode_online
from ml.segmentation.network import ConvolutionalLSTM
from ml.segmentation.peephole import PaperNetwork
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Features, Values, to_segments

ARCHITECTURES = {"convolutional_lstm": ConvolutionalLSTM, "peephole_lstm": PaperNetwork}


def best_device() -> torch.device:
    """Asked only when work starts: a process that has touched CUDA can't fork workers that use it."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Model(nn.Module):
    """The card, the networks and all else that training learns. The last class is "no activity"."""

    mean: Tensor
    scale: Tensor
    surprise: Tensor

    def __init__(self, card: Card) -> None:
        super().__init__()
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

    def segment(self, features: Features) -> list[Segment]:
        if not len(features.values):
            return []
        evidence = self.log_probabilities(features.values)
        costs = change_costs(self.surprise.cpu().double().numpy(), self.card.settings)
        decode = decode_online if self.card.online else decode_offline
        return to_segments(features, decode(evidence, costs), np.exp(evidence), self.card.labels)

    @torch.inference_mode()
    def log_probabilities(self, values: Values) -> Values:
        """(steps, channels) to (steps, classes), averaged over the networks."""
        standard = (torch.from_numpy(values).to(self.mean.device) - self.mean) / self.scale
        logits = torch.stack([network(standard[None])[0] for network in self.networks])
        return logits.mean(dim=0).log_softmax(dim=1).cpu().numpy()
