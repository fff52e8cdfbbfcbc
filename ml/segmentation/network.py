"""The default network: a short convolution, then LSTM layers."""

import torch
from torch import Tensor, nn

from ml.segmentation.dropout import dropout
from ml.segmentation.recipes import Recipe

WIDTH = 5  # steps that the convolution sees


class ConvolutionalLSTM(nn.Module):
    def __init__(self, recipe: Recipe, *, channels: int, classes: int, online: bool) -> None:
        super().__init__()
        self.recipe = recipe
        self.look_ahead = 0 if online else WIDTH // 2
        hidden = recipe.units * (1 if online else 2)
        self.convolution = nn.Conv1d(channels, recipe.units, WIDTH)
        self.layers = nn.ModuleList(
            nn.LSTM(hidden if layer else recipe.units, recipe.units, batch_first=True, bidirectional=not online)
            for layer in range(recipe.layers)
        )
        self.head = nn.Linear(hidden, classes)

    def forward(self, values: Tensor, lengths: Tensor | None = None, noise: torch.Generator | None = None) -> Tensor:
        """(batch, steps, channels) to logits, (batch, steps, classes). `noise` turns dropout on.

        Padding repeats a short recording's last step, which does no harm, so `lengths` goes unused.
        """
        values = dropout(values, self.recipe.input_dropout, noise)
        padded = nn.functional.pad(values, (0, 0, WIDTH - 1 - self.look_ahead, self.look_ahead))
        hidden = self.convolution(padded.transpose(1, 2)).transpose(1, 2).relu()
        for layer in self.layers:
            hidden, _ = layer(dropout(hidden, self.recipe.dropout, noise))
        logits: Tensor = self.head(dropout(hidden, self.recipe.dropout, noise))
        return logits
