"""The network of DiPietro et al., "Recognizing Surgical Activities with Recurrent Neural Networks"."""

import torch
from torch import Tensor, nn

from ml.segmentation.dropout import dropout
from ml.segmentation.recipes import Recipe

INITIAL_WEIGHT = 0.1


class PeepholeLSTM(nn.Module):
    """Equations 4 to 9. Rows of the weights are in the order candidate, input, forget, output."""

    def __init__(self, channels: int, units: int) -> None:
        super().__init__()
        self.from_input = nn.Linear(channels, 4 * units)
        self.from_output = nn.Linear(units, 4 * units, bias=False)
        self.peepholes = nn.Parameter(torch.empty(3, units))  # the diagonals of W_ic, W_fc and W_oc
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -INITIAL_WEIGHT, INITIAL_WEIGHT)

    def forward(self, inputs: Tensor) -> Tensor:
        """(batch, steps, channels) to (batch, steps, units)."""
        input_peephole, forget_peephole, output_peephole = self.peepholes
        cell = output = inputs.new_zeros(len(inputs), len(input_peephole))
        outputs = []
        for driven in self.from_input(inputs).unbind(dim=1):
            candidate, write, keep, read = (driven + self.from_output(output)).chunk(4, dim=1)
            input_gate = torch.sigmoid(write + input_peephole * cell)
            forget_gate = torch.sigmoid(keep + forget_peephole * cell)
            cell = input_gate * torch.tanh(candidate) + forget_gate * cell
            output = torch.sigmoid(read + output_peephole * cell) * torch.tanh(cell)
            outputs.append(output)
        return torch.stack(outputs, dim=1)


class PaperNetwork(nn.Module):
    def __init__(self, recipe: Recipe, *, channels: int, classes: int, online: bool) -> None:
        super().__init__()
        self.recipe = recipe
        self.forwards = PeepholeLSTM(channels, recipe.units)
        self.backwards = None if online else PeepholeLSTM(channels, recipe.units)
        self.head = nn.Linear(recipe.units * (1 if online else 2), classes)

    def forward(self, values: Tensor, lengths: Tensor | None = None, noise: torch.Generator | None = None) -> Tensor:
        """Logits. `lengths` says where each row's padding begins; `noise` turns dropout on."""
        values = dropout(values, self.recipe.input_dropout, noise, whole_channels=False)
        hidden = self.forwards(values)
        if self.backwards is not None:
            from_the_end = _reverse(self.backwards(_reverse(values, lengths)), lengths)
            hidden = torch.cat([hidden, from_the_end], dim=2)
        logits: Tensor = self.head(dropout(hidden, self.recipe.dropout, noise, whole_channels=False))
        return logits


def _reverse(rows: Tensor, lengths: Tensor | None) -> Tensor:
    """Each row back to front, with its padding still at the end."""
    if lengths is None:
        return rows.flip(1)
    order = (lengths[:, None] - 1 - torch.arange(rows.shape[1], device=rows.device)) % rows.shape[1]
    return rows.gather(1, order[:, :, None].expand_as(rows))
